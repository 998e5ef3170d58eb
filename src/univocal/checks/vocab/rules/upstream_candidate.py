from collections.abc import Iterator

from univocal.checks.vocab.comparison import Comparison
from univocal.checks.vocab.rules.examples import ACCEPT, SETTINGS, config, release
from univocal.core.findings import Finding, Rule
from univocal.core.wording import quoted

RULE = Rule(
    __name__,
    severity="info",
    summary="a local Vale entry is not in the pinned upstream release",
    explanation=(
        "If other projects use the word too, propose it upstream, and delete it here once you pin"
        " a release that has it. The suggested vocabulary is a guess: the one named like the local"
        " folder, else the upstream's general one."
    ),
    example=SETTINGS
    | config("v1.0.0")
    | release("v1.0.0", "webhook\n")
    | {ACCEPT: "sidecar\n", "guide.md": "Add a sidecar.\n"},
    mended=config("v1.1.0") | release("v1.1.0", "sidecar\nwebhook\n") | {ACCEPT: ""},
)


def check(comparison: Comparison) -> Iterator[Finding]:
    names = sorted(comparison.release.vocabularies, key=lambda name: name not in comparison.general)
    for entry in (entry for entry, covers in comparison.covers.items() if not covers):
        name = max(names, key=lambda each: each.lower() == entry.vocabulary.lower())
        message = f"{quoted(entry.text, 60)} is not upstream"
        remedy = f"If other projects use it, propose it for upstream {name}."
        data = {"entry": entry.text, "suggested_vocabulary": name}
        yield RULE.finding(message, remedy, [entry.location], entry.text, data=data)

"""A local entry that the pinned upstream release already has."""

from collections.abc import Iterator

from univocal.checks.vocab.comparison import Comparison
from univocal.checks.vocab.entries import Entry
from univocal.checks.vocab.rules.examples import ACCEPT, SETTINGS, config, release
from univocal.checks.vocab.safety import Safety, has_all_of
from univocal.core.findings import Finding, Rule
from univocal.core.wording import listed, quoted

RULE = Rule(
    __name__,
    severity="warning",
    summary="a local Vale entry is already in the pinned upstream release",
    explanation=(
        "A local copy of an upstream entry hides later changes to it. Not every duplicate can go:"
        " its case may differ, it may accept more, or the upstream vocabulary may not be active."
        " The finding says which. `univocal fix` deletes those that are safe to remove."
    ),
    example=SETTINGS | config("v1.0.0") | release("v1.0.0", "[Hh]ook\n") | {ACCEPT: "hook\n"},
    mended={ACCEPT: ""},
)


def check(comparison: Comparison) -> Iterator[Finding]:
    safety = Safety(comparison)
    for file, entry in ((f, entry) for f in comparison.files for entry in f.entries):
        if not (covers := comparison.covers[entry]):
            continue
        match, names = _match(entry, comparison), sorted({other.vocabulary for other in covers})
        safe = "", "Safe to remove: delete this line."
        obstacle, remedy = next(safety.obstacles(file, entry, match, covers), safe)
        message = f"{quoted(entry.text, 60)} is already in upstream {listed(names)}"
        if match != "exact":
            written_as = dict.fromkeys(other.text for other in covers)
            message += f" as {listed((quoted(text, 60) for text in written_as), 2)}"
        yield Finding(
            RULE,
            RULE.severity,
            f"{message}, but {obstacle}" if obstacle else message,
            remedy,
            (entry.location,),
            subject=entry.text,
            data={
                "entry": entry.text,
                "upstream_vocabularies": names,
                "match": match,
                "safe_to_remove": not obstacle,
            },
            obstacle_to_deleting=obstacle,
        )


def _match(entry: Entry, comparison: Comparison) -> str:
    closest, pattern = comparison.covers[entry][0].text, entry.pattern
    if closest == entry.text:
        return "exact"
    words = [word for spellings in pattern.spellings.values() for word in spellings]
    if len(words) == 1 and not pattern.any_case:
        return "pattern" if comparison.upstream.accepting(words[0], pattern) else "case"
    is_alike = closest.lower() == entry.text.lower()
    return "case" if is_alike and not has_all_of(entry, comparison.upstream) else "pattern"

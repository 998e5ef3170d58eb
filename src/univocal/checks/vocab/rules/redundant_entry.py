from collections.abc import Iterator

from univocal.checks.vocab.rules.examples import ACCEPT, UNPINNED
from univocal.checks.vocab.verdicts import Verdicts
from univocal.core.findings import Finding, Rule
from univocal.core.wording import listed, quoted

RULE = Rule(
    __name__,
    severity="warning",
    summary="a Vale entry is repeated, or covered by another",
    explanation=(
        "The same entry is loaded twice, or a longer pattern accepts all its words. You can delete"
        " these entries singly or all together. Entries that differ in case are not reported,"
        " because deleting one can change what Vale flags."
    ),
    example=UNPINNED | {ACCEPT: "[Ww]ebhooks?\nwebhook\n"},
    mended={ACCEPT: "[Ww]ebhooks?\n"},
)


def check(verdicts: Verdicts) -> Iterator[Finding]:
    for entry, others in verdicts.redundant.items():
        covers = (f"{quoted(other.text, 60)} ({other.place_from(entry)})" for other in others)
        problem = f"is covered by {listed(covers, 2)}"
        yield verdicts.finding(RULE, entry, problem, "Delete this line.")

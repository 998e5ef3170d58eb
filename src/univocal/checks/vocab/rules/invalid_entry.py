from collections.abc import Iterator

from univocal.checks.vocab.rules.examples import ACCEPT, UNPINNED
from univocal.checks.vocab.verdicts import Verdicts
from univocal.core.findings import Finding, Rule

RULE = Rule(
    __name__,
    severity="warning",
    summary="a Vale entry stops Vale, or is a mistyped pattern",
    explanation=(
        "Each line of an `accept.txt` is a regular expression, and an invalid one, such as `C++`,"
        " stops Vale. Plain slips count too: a word inside `[ ]`, `(i?)` for `(?i)`, `(Aa)` for"
        " `[Aa]`, a comment after the entry, or a `|` with nothing on one side."
    ),
    example=UNPINNED | {ACCEPT: "[wWebhook]\n"},
    mended={ACCEPT: "[wW]ebhook\n"},
)


def check(verdicts: Verdicts) -> Iterator[Finding]:
    for entry, (problem, remedy) in verdicts.invalid.items():
        yield verdicts.finding(RULE, entry, problem, remedy)

from collections.abc import Iterator

from univocal.checks.vocab.comparison import Comparison
from univocal.checks.vocab.rules.examples import SETTINGS, config, release
from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.findings import Finding, Rule

RULE = Rule(
    __name__,
    severity="info",
    summary="the Vale config pins an older release than the upstream's latest",
    explanation=(
        "A newer release may have entries that you still keep locally. Change the tag in the"
        " Packages line and run 'vale sync'. GitHub is asked at most once a day."
    ),
    example=SETTINGS | config("v1.0.0") | release("v1.0.0", "a\n") | release("v1.1.0", "b\n"),
    mended=config("v1.1.0"),
)


def check(comparison: Comparison) -> Iterator[Finding]:
    vale, latest = comparison.config, comparison.release.latest
    upstream = comparison.project.settings.vocab.upstream
    if is_behind(vale.tag, latest):
        message = f"{upstream} is pinned at {vale.tag}; the latest release is {latest}"
        remedy, subject = f"Pin {latest} and run 'vale sync'.", f"{upstream} {vale.tag}"
        data = {"pinned": vale.tag, "latest": latest}
        yield RULE.finding(message, remedy, [vale.pin], subject, data=data)

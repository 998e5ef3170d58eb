"""A pin that is behind the upstream's latest release."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.vocab.comparing.comparison import Comparison
from univocal.checks.vocab.rules.examples import SETTINGS, config, release
from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.findings import Finding, Rule

RULE = Rule(
    __name__,
    severity="info",
    summary="the Vale config pins an older release than the upstream's latest",
    explanation=(
        "A newer release may have entries that you still keep locally. Change the tag in the"
        " Packages line and run 'vale sync'. Tags are compared as versions, so v1.10.0 is newer"
        " than v1.9.0. GitHub is asked for the latest release at most once a day."
    ),
    example=(
        SETTINGS
        | config("v1.0.0")
        | release("v1.0.0", "webhook\n")
        | release("v1.1.0", "sidecar\n")
    ),
    mended=config("v1.1.0"),
)


def check(comparison: Comparison) -> Iterator[Finding]:
    vale, latest = comparison.config, comparison.latest
    upstream = comparison.project.settings.vocab.upstream
    if is_behind(vale.tag, latest):
        yield Finding(
            RULE,
            RULE.severity,
            f"{upstream} is pinned at {vale.tag}; the latest release is {latest}",
            f"Pin {latest} and run 'vale sync'.",
            (vale.pin,),
            subject=f"{upstream} {vale.tag}",
            data={"pinned": vale.tag, "latest": latest},
        )

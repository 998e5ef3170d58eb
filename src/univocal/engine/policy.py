"""From findings to an exit code. Nothing else decides one."""

from typing import NamedTuple

from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.findings import Finding, Outcome, Severity

PASSED, BLOCKED, NOT_CHECKED = 0, 1, 2

_FAILING: dict[str, tuple[Severity, ...]] = {
    "critical": ("critical",),
    "warning": ("critical", "warning"),
    "never": (),
}


class Verdict(NamedTuple):
    exit_code: int
    blocking: tuple[Severity, ...]
    """The severities that fail this run."""
    fatal: tuple[CheckName, ...]
    """The checks whose failure to run fails it."""


def blocks(fail_on: str, finding: Finding) -> bool:
    return finding.severity in _FAILING[fail_on]


def judge(outcome: Outcome, fail_on: str, strict: bool) -> Verdict:
    blocking = _FAILING[fail_on]
    fatal = tuple(
        name
        for name, result in outcome.checks.items()
        if result.status == "error" and (strict or (CHECKS[name].must_run and not result.unrelated))
    )
    if fatal:
        return Verdict(NOT_CHECKED, blocking, fatal)
    blocked = any(blocks(fail_on, finding) for finding in outcome.findings)
    return Verdict(BLOCKED if blocked else PASSED, blocking, fatal)

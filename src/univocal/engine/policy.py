"""From findings to an exit code. Nothing else decides one."""

from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.findings import Finding, Outcome

PASSED, BLOCKED, NOT_CHECKED = 0, 1, 2


def blocks(fail_on: str, finding: Finding) -> bool:
    return fail_on != "never" and finding.severity in ("critical", fail_on)


def fatal_checks(outcome: Outcome) -> list[CheckName]:
    """Those whose failure to run fails the run."""
    needed = [n for n, own in outcome.checks.items() if CHECKS[n].must_run and not own.unrelated]
    return [name for name in outcome.errors if outcome.strict or name in needed]


def exit_code(outcome: Outcome) -> int:
    if fatal_checks(outcome):
        return NOT_CHECKED
    return BLOCKED if any(blocks(outcome.fail_on, f) for f in outcome.findings) else PASSED

"""Running one check, on today's project or on an earlier one."""

from __future__ import annotations

from importlib import import_module

from univocal.core.catalogue import CheckName
from univocal.core.errors import CheckError, UnivocalError, describe_bug
from univocal.core.findings import CheckResult, Finding
from univocal.engine.accepting.matching import Entry, entries_of, faults_of
from univocal.engine.accepting.sifting import sift, without_ignored
from univocal.engine.accepting.waivers import Waivers
from univocal.project.project import Project


def run_check(project: Project, name: CheckName, part: str = "run") -> CheckResult:
    """All that one check, or that function of it, finds, accepted or not."""
    try:
        # Imported by name, so that a hook loads its own check alone.
        result: CheckResult = getattr(import_module(f"univocal.checks.{name}.check"), part)(project)
    except CheckError as error:
        return CheckResult("error", message=str(error))
    except UnivocalError:
        raise
    except Exception as error:
        # A bug in an advisory check must not block a commit, nor hide the other checks.
        return CheckResult("error", message=describe_bug(error))
    if result.crashes:
        causes = dict.fromkeys(filter(None, (result.message, *result.crashes)))
        return result._replace(status="error", message="; ".join(causes), unrelated=False)
    return result


def counted_then(past: Project, name: CheckName, baseline: list[Entry] | None) -> list[Finding]:
    """What the check found and nobody had accepted. If it cannot run there, nothing."""
    found = list(without_ignored(past, run_check(past, name).findings))
    sifted = sift(past, found, Waivers(past), {"baselined": baseline} if baseline else {})
    return [rest for _, rest, _ in sifted if rest]


def as_entries(project: Project, findings: list[Finding]) -> list[Entry]:
    return entries_of(fault for finding in findings for fault in faults_of(project, finding))

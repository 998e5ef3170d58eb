"""Running one check, so that its failure spares the others."""

from __future__ import annotations

from importlib import import_module

from univocal.core.catalogue import CheckName
from univocal.core.errors import CheckError, UnivocalError, describe_bug
from univocal.core.findings import CheckResult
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

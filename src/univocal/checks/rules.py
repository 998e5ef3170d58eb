"""Running the checks and their rules, so that a bug in one spares the others."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from univocal.core.catalogue import CHECK_OF, CheckName
from univocal.core.errors import CheckError, UnivocalError, describe_bug
from univocal.core.findings import CheckResult, Finding, Rule
from univocal.project.project import Project


def load(rule_id: str) -> ModuleType:
    """It has a `RULE`, and a `check` that makes findings of what its check has read."""
    return import_module(f"univocal.checks.{CHECK_OF[rule_id]}.rules.{rule_id.replace('-', '_')}")


def all_rules() -> dict[str, Rule]:
    return {rule_id: load(rule_id).RULE for rule_id in CHECK_OF}


def run_rules(rule_ids: Iterable[str], subject: object) -> tuple[list[Finding], list[str]]:
    """The findings, and a line for each rule that a bug of ours stopped."""
    findings: list[Finding] = []
    crashes: list[str] = []
    for rule_id in rule_ids:
        try:
            findings += list(load(rule_id).check(subject))
        except (CheckError, UnivocalError):
            raise
        except Exception as error:
            crashes.append(f"{rule_id} could not run: {describe_bug(error)}")
    return findings, crashes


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

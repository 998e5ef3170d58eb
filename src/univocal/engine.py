"""Runs the checks on one project, and narrows what they find to the named files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module

from univocal.cache import digest
from univocal.errors import CheckError, UnivocalError, describe_bug
from univocal.findings import CheckName, CheckResult, Finding, Notice, Outcome
from univocal.project import Project


def run_checks(project: Project, names: Iterable[CheckName]) -> Outcome:
    whole = {name: _fingerprinted(_run_check(project, name)) for name in names}
    shown = {}
    for name, result in whole.items():
        findings = [f for f in result.findings if _is_wanted(f.concerns, project)]
        kept = tuple(findings[: result.limit(findings)] if result.limit else findings)
        shown[name] = replace(result, findings=kept, left_out=len(findings) - len(kept))
    return Outcome(shown, whole, _notices(project, whole.values()))


def _run_check(project: Project, name: CheckName) -> CheckResult:
    try:
        # Imported by name, so that a hook loads its own check alone.
        result: CheckResult = import_module(f"univocal.checks.{name}.check").run(project)
    except CheckError as error:
        return CheckResult("error", message=str(error))
    except UnivocalError:
        raise
    except Exception as error:
        # A bug in an advisory check must not block a commit, nor hide the other checks.
        return CheckResult("error", message=describe_bug(error))
    return result


def _fingerprinted(result: CheckResult) -> CheckResult:
    copies: Counter[str] = Counter()

    def with_fingerprint(finding: Finding) -> Finding:
        identity = f"{finding.rule.id}\n{finding.subject or sorted(finding.members)}"
        copies[identity] += 1
        unique = f"{identity}\n{copies[identity]}".encode(errors="surrogatepass")
        return replace(finding, fingerprint=digest(unique).hex()[:16])

    return replace(result, findings=tuple(map(with_fingerprint, result.findings)))


def _is_wanted(paths: Iterable[str], project: Project) -> bool:
    named = project.options.named
    return named is None or not named.isdisjoint(paths)


def _notices(project: Project, results: Iterable[CheckResult]) -> tuple[Notice, ...]:
    notices = {*project.notices(), *(notice for result in results for notice in result.notices)}
    # Whoever asks by hand should hear of every file that the analysis had to go without.
    always = () if project.options.hook else project.unreadable
    return tuple(sorted(n for n in notices if n.path in always or _is_wanted([n.path], project)))

"""Runs the audit's rules, and settles each finding's severity."""

from __future__ import annotations

import datetime
from typing import NamedTuple, cast

from univocal.checks.rules import run_rules
from univocal.core.catalogue import CHECKS
from univocal.core.findings import SEVERITIES, CheckResult, Crash, Finding, Severity
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.scopes import SPECS, find_scopes


class Audited(NamedTuple):
    today: datetime.date
    has_specs: bool


def run(project: Project) -> CheckResult:
    scopes = find_scopes(project)
    if not scopes:
        return CheckResult("skipped", message="no Markdown in kb/ or specs/")
    # Imported here, so that a project with nothing to audit never pays for the rules.
    from univocal.kb.knowledge_base import KnowledgeBase

    settings = project.settings.audit
    rules = [rule for rule in CHECKS["audit"].rules if settings.severity.get(rule) != "off"]
    kbs: list[KnowledgeBase] = []
    findings: list[Finding] = []
    crashes: list[Crash] = []
    for scope in scopes:
        kbs.append(kb := KnowledgeBase(project, scope, kbs))
        found, crashed = run_rules(rules, kb, KnowledgeBase.without)
        findings += (_with_severity(finding, project) for finding in found)
        crashes += crashed
    paths = sorted({path for kb in kbs for path in kb.paths})
    specs = [path for path in paths if "spec" in project.roles(path)]
    gone = (path for path in project.changed if any(kb.depends_on(path) for kb in kbs))
    result = CheckResult(
        "ran",
        tuple(sorted(findings, key=_order)),
        summary={"files": len(set(paths) - project.unreadable.keys())},
        detail=Audited(
            project.options.today, len(specs) > 1 or any(p.startswith(SPECS) for p in paths)
        ),
        crashes=tuple(crashes),
        depends_on=frozenset(filter(project.is_markdown, (*paths, *gone))),
    )
    return _with_unread_files(result, project, paths)


def _with_severity(finding: Finding, project: Project) -> Finding:
    settings = project.settings.audit
    if finding.blocks_if_pedantic and settings.pedantic:
        finding = finding._replace(severity="critical", doubt="", blocks_if_pedantic=False)
    elif settings.pedantic and finding.severity == "info" and finding.rule.severity != "info":
        finding = finding._replace(severity="warning")
    if chosen := cast("Severity | None", settings.severity.get(finding.rule.id)):
        # A setting moves the rule's sure findings, and only ever lowers its doubtful ones.
        doubtful = bool(finding.doubt)
        severity = max(chosen, finding.severity, key=SEVERITIES.index) if doubtful else chosen
        blocks = finding.blocks_if_pedantic and chosen == "critical" != severity
        finding = finding._replace(severity=severity, blocks_if_pedantic=blocks)
    if project.standing(finding.locations[0].path) == "record" and not finding.rule.is_about_scope:
        if finding.severity == "critical":
            return finding._replace(severity="warning", doubt="the file is historical")
        return finding._replace(blocks_if_pedantic=False)
    return finding


def _order(finding: Finding) -> tuple[object, ...]:
    first = finding.rule.is_about_scope
    return SEVERITIES.index(finding.severity), not first, finding.locations, finding.message


def _with_unread_files(result: CheckResult, project: Project, paths: list[str]) -> CheckResult:
    unread = [
        f"{path} ({project.unreadable[path]})" for path in paths if path in project.unreadable
    ]
    if not unread:
        return result
    named = project.options.named or frozenset()
    touched = not named.isdisjoint(result.depends_on)
    return result._replace(
        status="error",
        message=f"could not read {listed(unread, 3)}",
        unrelated=project.options.hook and not touched,
    )

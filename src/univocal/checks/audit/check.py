"""Runs the audit's rules, and settles each finding's severity."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING, NamedTuple, cast

from univocal.checks.rules import run_rules
from univocal.core.catalogue import CHECKS
from univocal.core.findings import SEVERITIES, CheckResult, Finding, Severity
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.scopes import audited_paths
from univocal.project.settings import AuditSettings

if TYPE_CHECKING:
    from univocal.kb.knowledge_base import KnowledgeBase


class Audited(NamedTuple):
    today: datetime.date
    has_specs: bool


def run(project: Project) -> CheckResult:
    paths = audited_paths(project)
    if not paths:
        return CheckResult("skipped", message="no Markdown in kb/ or specs/")
    # Imported here, so that a project with no knowledge base never pays for the rules.
    from univocal.kb.knowledge_base import KnowledgeBase

    settings = project.settings.audit
    kb = KnowledgeBase(project, paths)
    historical = {page.path for page in kb.pages if page.is_historical}
    rules = [rule for rule in CHECKS["audit"].rules if settings.severity.get(rule) != "off"]
    findings, crashes = run_rules(rules, kb, KnowledgeBase.without)
    findings = [_with_severity(finding, settings, historical) for finding in findings]
    findings.sort(key=_order)
    result = CheckResult(
        "ran",
        tuple(findings),
        summary={"files": len(kb.pages)},
        detail=Audited(project.options.today, kb.has_specs),
        crashes=tuple(crashes),
        depends_on=frozenset((*kb.paths, *filter(kb.depends_on, project.changed))),
    )
    return _with_unread_files(result, kb)


def _with_severity(finding: Finding, settings: AuditSettings, historical: set[str]) -> Finding:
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
    if finding.locations[0].path in historical and not finding.rule.is_about_scope:
        if finding.severity == "critical":
            return finding._replace(severity="warning", doubt="the file is historical")
        return finding._replace(blocks_if_pedantic=False)
    return finding


def _order(finding: Finding) -> tuple[object, ...]:
    first = finding.rule.is_about_scope
    return SEVERITIES.index(finding.severity), not first, finding.locations, finding.message


def _with_unread_files(result: CheckResult, kb: KnowledgeBase) -> CheckResult:
    project = kb.project
    unread = [
        f"{path} ({project.unreadable[path]})" for path in kb.paths if path in project.unreadable
    ]
    if not unread:
        return result
    named = project.options.named or frozenset()
    touched = any(map(kb.covers, named))
    return result._replace(
        status="error",
        message=f"could not read {listed(unread, 3)}",
        unrelated=project.options.hook and not touched,
    )

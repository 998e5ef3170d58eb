"""Runs the audit's rules, and settles each finding's severity."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from univocal.core.findings import SEVERITIES, CheckResult, Finding, Severity
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.scopes import audited_paths
from univocal.project.settings import AuditSettings

if TYPE_CHECKING:
    from univocal.checks.audit.registry import RuleModule
    from univocal.kb.knowledge_base import KnowledgeBase


def run(project: Project) -> CheckResult:
    paths = audited_paths(project)
    if not paths:
        return CheckResult("skipped", message="no Markdown in kb/ or specs/")
    # Imported here, so that a project with no knowledge base never pays for the rules.
    from univocal.kb.knowledge_base import KnowledgeBase

    settings = project.settings.audit
    kb = KnowledgeBase(project, paths)
    historical = {page.path for page in kb.pages if page.is_historical}
    findings = [
        _with_severity(finding, settings, historical)
        for module in _rules_to_run(kb)
        if settings.severity.get(module.RULE.id) != "off"
        for finding in module.check(kb)
    ]
    findings.sort(key=_order)
    result = CheckResult(
        "ran",
        tuple(findings),
        summary={"files": len(kb.pages)},
        detail={"today": project.options.today, "has_specs": kb.has_specs},
        depends_on=kb.depends_on,
    )
    return _with_unread_files(result, kb)


def _rules_to_run(kb: KnowledgeBase) -> tuple[RuleModule, ...]:
    """A file that exists outside the knowledge base can only break a link to it."""
    named, whole = kb.project.options.named, kb.project.options.whole_audit
    if named is not None and not whole and all(_is_outside(kb, path) for path in named):
        from univocal.checks.audit.rules import broken_link

        return (broken_link,)
    from univocal.checks.audit.registry import RULE_MODULES

    return RULE_MODULES


def _is_outside(kb: KnowledgeBase, path: str) -> bool:
    return path in kb.project.tree.files and not kb.covers(path) and kb.role(path) != "glossary"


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
    if finding.locations[0].path in historical and finding.rule.id != "missing-glossary":
        if finding.severity == "critical":
            return finding._replace(severity="warning", doubt="the file is historical")
        return finding._replace(blocks_if_pedantic=False)
    return finding


def _order(finding: Finding) -> tuple[object, ...]:
    first = finding.rule.id == "missing-glossary"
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

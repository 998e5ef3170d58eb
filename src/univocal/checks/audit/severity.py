"""A finding's severity: from its evidence, then from the settings, then from where it stands."""

from typing import cast

from univocal.checks.audit.evidence import GRADE_OF
from univocal.core.catalogue import SPLIT_FROM
from univocal.core.findings import SEVERITIES, Finding, Severity
from univocal.project.project import Project
from univocal.project.settings import AuditSettings


def settled(finding: Finding, project: Project) -> Finding:
    finding = _by_settings(_by_evidence(finding), project.settings.audit)
    if finding.rule.is_about_scope or project.status(finding.locations[0].path) != "record":
        return finding
    return _not_blocking(finding, "the file is historical")


def chosen_level(rule: str, settings: AuditSettings) -> str | None:
    """A rule that was split from another is lowered with it, but never raised: it finds more."""
    inherited = settings.severity.get(SPLIT_FROM.get(rule, rule))
    return settings.severity.get(rule, inherited if inherited in ("off", "info") else None)


def _by_evidence(finding: Finding) -> Finding:
    if not finding.evidence:
        return finding
    severity, why = GRADE_OF[finding.evidence]
    if severity == "critical":
        return finding._replace(severity=severity, why=why, blocks_if_pedantic=False)
    return finding._replace(severity=severity, doubt=why)


def _by_settings(finding: Finding, settings: AuditSettings) -> Finding:
    if settings.pedantic and finding.blocks_if_pedantic:
        why = "the audit is pedantic"
        finding = finding._replace(severity="critical", why=why, doubt="", blocks_if_pedantic=False)
    elif settings.pedantic and finding.is_hint:
        finding = finding._replace(severity="warning")
    chosen = cast("Severity | None", chosen_level(finding.rule.id, settings))
    if chosen is None:
        return finding
    # A setting moves the rule's sure findings, and only ever lowers its doubtful ones.
    is_doubtful = finding.doubt or finding.is_hint
    severity = max(chosen, finding.severity, key=SEVERITIES.index) if is_doubtful else chosen
    return finding._replace(
        severity=severity,
        why=(finding.why or "audit.severity says so") if severity == "critical" else "",
        blocks_if_pedantic=finding.blocks_if_pedantic and chosen == "critical" != severity,
    )


def _not_blocking(finding: Finding, doubt: str) -> Finding:
    if finding.severity == "critical":
        return finding._replace(severity="warning", why="", doubt=doubt)
    return finding._replace(blocks_if_pedantic=False)

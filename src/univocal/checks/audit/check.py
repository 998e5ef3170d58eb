"""Runs the audit's rules on each scope, and holds all current pages to the repository."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, cast

from univocal.checks.audit.affected import affected_pages, affected_scopes
from univocal.checks.rules import run_rules
from univocal.core.catalogue import ABOUT_REFERENCES, CHECKS, OPINIONS
from univocal.core.findings import SEVERITIES, CheckResult, Finding, Notice, Severity
from univocal.core.wording import counted, listed
from univocal.project import scopes as layouts
from univocal.project.project import Project
from univocal.project.scopes import SPECS, Scope
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

if TYPE_CHECKING:
    from univocal.checks.audit.kb.knowledge_base import KnowledgeBase

_NOT_CHECKED = "not checked: "


class Audited(NamedTuple):
    today: datetime.date
    has_specs: bool


def run(project: Project) -> CheckResult:
    scopes = layouts.find_scopes(project)
    if not (scopes or project.markdown):
        notices = tuple(_notices(project, [], []))
        return CheckResult("skipped", message="no Markdown files to check", notices=notices)
    levels = project.settings.audit.severity
    rules = [rule for rule in CHECKS["audit"].rules if levels.get(rule) != "off"]
    kbs: list[KnowledgeBase] = []
    runs, unparsed = [], []
    if affected := set(affected_scopes(project, scopes)):
        # Imported here, so that an edit which affects no scope never pays for the rules.
        from univocal.checks.audit.kb.knowledge_base import read_scopes

        kbs = [kb for kb in read_scopes(project, scopes) if kb.scope in affected]
        runs = [run_rules([r for r in rules if r not in ABOUT_REFERENCES], kb) for kb in kbs]
    if affected_paths := affected_pages(project):
        from univocal.facts.pages import Pages

        pages = Pages(project, affected_paths)
        runs.append(run_rules([rule for rule in rules if rule in ABOUT_REFERENCES], pages))
        unparsed = pages.code.notices()
    if levels.get("model-opinion") != "off" and project.tree.holds(OPINIONS):
        runs.append(run_rules(["model-opinion"], project))
    findings = [_with_final_severity(finding, project) for found, _ in runs for finding in found]
    paths = {path for kb in kbs for path in kb.paths}.union(*(scope.paths for scope in scopes))
    specs = [path for path in paths if "spec" in project.roles(path)]
    gone = (path for path in project.changed if any(_depends_on(kb, path) for kb in kbs))
    has_specs = len(specs) > 1 or any(path.startswith(SPECS) for path in paths)
    result = CheckResult(
        "ran",
        tuple(sorted(findings, key=_order)),
        remark=_left_out(project, scopes),
        summary={"files": len(paths.union(project.markdown) - project.unreadable.keys())},
        detail=Audited(project.options.today, has_specs),
        crashes=tuple(crash for _, crashes in runs for crash in crashes),
        notices=(*_notices(project, kbs, findings), *unparsed),
        depends_on=frozenset(filter(project.is_markdown, (*paths, *gone))),
    )
    return _with_unread(result, project, kbs)


def _with_final_severity(finding: Finding, project: Project) -> Finding:
    """A doubt keeps a finding from blocking. A setting can only lower a doubtful one."""
    if finding.doubt and finding.severity == "critical":
        lowered = finding._replace(severity="warning", why="")
        insisted = finding._replace(why="the audit is pedantic", doubt="")
        finding = insisted if project.settings.audit.pedantic else lowered
    if chosen := cast("Severity | None", project.settings.audit.severity.get(finding.rule.id)):
        is_doubtful = finding.doubt or finding.severity == "info" != finding.rule.severity
        severity = max(chosen, finding.severity, key=SEVERITIES.index) if is_doubtful else chosen
        why = (finding.why or "audit.severity says so") if severity == "critical" else ""
        finding = finding._replace(severity=severity, why=why)
    is_record = project.status(finding.locations[0].path) == "record"
    if finding.severity == "critical" and is_record and not finding.rule.is_about_scope:
        return finding._replace(severity="warning", why="", doubt="the file is historical")
    return finding


def _order(own: Finding) -> tuple[object, ...]:
    return SEVERITIES.index(own.severity), not own.rule.is_about_scope, own.locations, own.message


def _depends_on(kb: KnowledgeBase, path: str) -> bool:
    return kb.covers(path) or (path.startswith(SPECS) and path not in kb.project.tree.files)


def _left_out(project: Project, scopes: list[Scope]) -> str:
    """A layout that the settings leave out must not look checked."""
    chosen = project.settings.audit.layouts
    found = layouts.layouts_found(project) if chosen is not None else ()
    others = sorted({*found}.difference(chosen or (), (scope.layout for scope in scopes)))
    return f"not audited: {listed(others)}, which audit.layouts does not name" if others else ""


def _notices(project: Project, kbs: list[KnowledgeBase], found: list[Finding]) -> Iterator[Notice]:
    """What was not checked."""
    is_about_a_change = project.options.hook or project.options.since
    if project.settings.audit.layouts is not None and is_about_a_change:
        changed = (project.changed | project.changed_on_disk) & project.tree.files
        for path, layout in layouts.left_out_by_layouts(project, changed).items():
            yield Notice(path, 1, f"not checked: audit.layouts does not name {layout}")
    for page in (page for kb in kbs for page in kb.current_pages if page.foreign_blocks):
        line = page.document.locate(page.document.blocks[min(page.foreign_blocks)], 0, 1).line
        passages = counted(len(page.foreign_blocks), "passage")
        yield Notice(page.path, line, f"not checked: the wording of {passages} not in English")
    linked = (path for kb in kbs for path in kb.listed if "glossary" in project.roles(path))
    for path, why in layouts.unread_folders(project, linked).items():
        yield Notice(path, 1, f"not checked: {why}")
    for link, to in project.aliases.items():
        if link in project.placements and not to.lower().endswith(MARKDOWN_SUFFIXES):
            yield Notice(link, 1, f"not checked: it is a symlink to {to}, which is not Markdown")
    if kbs:  # Drift tells of it too, but its hook does not start for the registry alone.
        from univocal.decisions.registry import PATH, RegistryError, read_registry

        try:
            if project.changes_content(PATH) or any(f.rule.id == "undefined-term" for f in found):
                read_registry(project.tree)
        except RegistryError as error:
            yield Notice(PATH, 1, f"not read, so its decisions do not apply: {error.cause}")


def _with_unread(result: CheckResult, project: Project, kbs: list[KnowledgeBase]) -> CheckResult:
    """What was not read may hold a block, so it cannot pass. A hook answers for its own scopes."""
    causes = {path: why for kb in kbs for path in kb.paths if (why := _unread(project, path))}
    if not causes:
        return result
    touched = project.changed.union(project.options.named or ())
    changed = [kb for kb in kbs if any(_depends_on(kb, path) for path in touched)]
    related = {path for kb in changed for own in (kb, kb.parent or kb) for path in own.paths}
    related.update(path for kb in kbs if kb.parent in changed for path in kb.paths)
    return result._replace(
        status="error",
        message=f"could not read {listed((causes[path] for path in sorted(causes)), 3)}",
        unrelated=project.options.hook and related.isdisjoint(causes),
    )


def _unread(project: Project, path: str) -> str | None:
    document = project.document(path)
    if document is None:
        return f"{path} ({project.unreadable[path]})"
    for _, line, message in document.notices:
        if message.startswith(_NOT_CHECKED) and project.status(path) != "record":
            return f"all of {path}:{line} ({message.removeprefix(_NOT_CHECKED)})"
    return None

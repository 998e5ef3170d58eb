"""Runs the audit's rules on each scope."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from univocal.checks.audit.severity import chosen_level, settled
from univocal.checks.rules import run_rules
from univocal.core.catalogue import CHECKS
from univocal.core.findings import SEVERITIES, CheckResult, Finding, Notice
from univocal.core.wording import counted, listed
from univocal.project.project import Project
from univocal.project.scopes import (
    SPECS,
    Scope,
    find_scopes,
    layouts_found,
    left_out_by_layouts,
    unread_folders,
)
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

if TYPE_CHECKING:
    from univocal.checks.audit.kb.knowledge_base import KnowledgeBase


_NOT_CHECKED = "not checked: "
_ABOUT_REFERENCES = ("broken-link", "dead-reference")


class Audited(NamedTuple):
    today: datetime.date
    has_specs: bool


def run(project: Project) -> CheckResult:
    scopes = find_scopes(project)
    if not scopes:
        why = _left_out(project) or "no Markdown in kb/, specs/ or another known layout"
        notices = (*_changed_but_left_out(project), *_unread_folders(project, []))
        return CheckResult("skipped", message=why, notices=notices)
    # Imported here, so that a project with nothing to audit never pays for the rules.
    from univocal.checks.audit.kb.knowledge_base import read_scopes
    from univocal.checks.audit.reach import is_out_of_reach

    settings = project.settings.audit
    rules = [rule for rule in CHECKS["audit"].rules if chosen_level(rule, settings) != "off"]
    kbs = read_scopes(project, scopes)
    findings: list[Finding] = []
    crashes: list[str] = []
    paths = sorted({path for kb in kbs for path in kb.paths})
    for own, subject in () if is_out_of_reach(project, kbs) else _runs(project, rules, kbs, paths):
        found, crashed = run_rules(own, subject)
        findings += (settled(finding, project) for finding in found)
        crashes += crashed
    specs = [path for path in paths if "spec" in project.roles(path)]
    gone = (path for path in project.changed if any(kb.depends_on(path) for kb in kbs))
    has_specs = len(specs) > 1 or any(path.startswith(SPECS) for path in paths)
    result = CheckResult(
        "ran",
        tuple(sorted(findings, key=_order)),
        remark=_left_out(project, scopes),
        summary={"files": len(set(paths) - project.unreadable.keys())},
        detail=Audited(project.options.today, has_specs),
        crashes=tuple(crashes),
        notices=(
            *_changed_but_left_out(project),
            *_foreign_passages(kbs),
            *_unread_folders(project, kbs),
            *_unread_registry(project, findings),
        ),
        depends_on=frozenset(filter(project.is_markdown, (*paths, *gone))),
    )
    return _with_unread_text(result, project, kbs)


def _runs(
    project: Project, rules: list[str], kbs: list[KnowledgeBase], paths: list[str]
) -> Iterator[tuple[list[str], object]]:
    """The rules about references run once, on all the audited pages; the others on each scope."""
    from univocal.facts.pages import Pages

    yield from (([rule for rule in rules if rule not in _ABOUT_REFERENCES], kb) for kb in kbs)
    yield [rule for rule in rules if rule in _ABOUT_REFERENCES], Pages(project, paths)


def _order(finding: Finding) -> tuple[object, ...]:
    first = finding.rule.is_about_scope
    return SEVERITIES.index(finding.severity), not first, finding.locations, finding.message


def _left_out(project: Project, scopes: Sequence[Scope] = ()) -> str:
    """A layout that the settings leave out must not look checked."""
    chosen = project.settings.audit.layouts
    if chosen is None:
        return ""
    others = sorted({*layouts_found(project)} - {*chosen} - {scope.layout for scope in scopes})
    return f"not audited: {listed(others)}, which audit.layouts does not name" if others else ""


def _changed_but_left_out(project: Project) -> Iterator[Notice]:
    if project.settings.audit.layouts is not None and (
        project.options.hook or project.options.since
    ):
        changed = (project.changed | project.changed_on_disk) & project.tree.files
        for path, layout in left_out_by_layouts(project, changed).items():
            yield Notice(path, 1, f"not checked: audit.layouts does not name {layout}")


def _unread_folders(project: Project, kbs: list[KnowledgeBase]) -> tuple[Notice, ...]:
    linked = (path for kb in kbs for path in kb.listed if "glossary" in project.roles(path))
    unread = [*unread_folders(project, linked).items()]
    unread += (
        (link, f"it is a symlink to {target}, which is not Markdown")
        for link, target in project.aliases.items()
        if link in project.placements and not target.lower().endswith(MARKDOWN_SUFFIXES)
    )
    return tuple(Notice(path, 1, f"not checked: {why}") for path, why in unread)


def _unread_registry(project: Project, findings: list[Finding]) -> Iterator[Notice]:
    """Drift reports it too, but its hook does not start for a change to the registry alone."""
    from univocal.decisions.registry import PATH, RegistryError, read_registry

    if project.changes_content(PATH) or any(f.rule.id == "undefined-term" for f in findings):
        try:
            read_registry(project.tree)
        except RegistryError as error:
            yield Notice(PATH, 1, f"not read, so its decisions do not apply: {error.cause}")


def _foreign_passages(kbs: list[KnowledgeBase]) -> Iterator[Notice]:
    for page in (page for kb in kbs for page in kb.current_pages if page.foreign_blocks):
        first = page.document.locate(page.document.blocks[min(page.foreign_blocks)], 0, 1)
        passages = counted(len(page.foreign_blocks), "passage")
        yield Notice(
            page.path, first.line, f"not checked: the wording of {passages} not in English"
        )


def _with_unread_text(
    result: CheckResult, project: Project, kbs: list[KnowledgeBase]
) -> CheckResult:
    """What was not read may hold a block, so it cannot pass. A hook answers for its own scopes."""
    causes = {path: why for kb in kbs for path in kb.paths if (why := _unread(project, path))}
    if not causes:
        return result
    touched = project.changed.union(project.options.named or ())
    changed = [kb for kb in kbs if any(map(kb.depends_on, touched))]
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

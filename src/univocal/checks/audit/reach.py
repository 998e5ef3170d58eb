"""Whether the named files can have anything to do with the audit's findings."""

from __future__ import annotations

from functools import partial

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.facts.files import is_source
from univocal.markdown.model import Document
from univocal.project.links import Links
from univocal.project.project import Project


def is_out_of_reach(project: Project, kbs: list[KnowledgeBase]) -> bool:
    """True for an edit of a guide or of code. No rule need run, as nothing would be shown."""
    named = project.options.named
    if named is None or project.options.wants_every_finding:
        return False
    touched = named | project.changed if project.options.hook else named
    audited = {path for kb in kbs for path in kb.paths}
    if not touched.isdisjoint(audited) or not all(_is_bystander(project, p) for p in touched):
        return False
    links, remember = project.shared(Links), project.cache.remember
    targets = (
        links.resolve_with_urls(document.path, link)
        for document in project.documents(sorted(audited))
        for link in remember("anchored links", document.digest, partial(_anchored_links, document))
    )
    return touched.isdisjoint(links.page_at(target.path) for target in targets if target)


def _is_bystander(project: Project, path: str) -> bool:
    """A file that left, a symlink and any kind of settings can change how other files are read."""
    if path not in project.tree.files or project.tree.real(path) != path:
        return False
    if project.is_markdown(path):
        return project.roles(path).isdisjoint(("glossary", "architecture"))
    is_strict = project.settings.audit.severity.get("dead-reference") in ("critical", "warning")
    return is_source(path) and ".config." not in path and not is_strict


def _anchored_links(document: Document) -> list[str]:
    targets = (mark.target for block in document.blocks for mark in block.marks)
    return sorted({target for target in targets if "#" in target[1:]})

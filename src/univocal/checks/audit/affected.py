"""Where the named files can have to do with a finding, so that a hook reads little else."""

import os
import re
from pathlib import PurePosixPath

from univocal.markdown.links import anchors
from univocal.project.project import Project
from univocal.project.scopes import Scope
from univocal.repo.suffixes import may_be_settings


def affected_scopes(project: Project, scopes: list[Scope]) -> list[Scope]:
    touched = _touched(project)
    if touched is None or not all(_is_plain(project, path) for path in touched):
        return scopes
    edited = {scope for scope in scopes if not touched.isdisjoint(scope.paths)}
    # A parent compares its features, and a delta depends on the spec that it changes.
    parents = {scope.parent for scope in edited}
    above = edited | {parent for parent in parents if parent and parent.layout == "openspec"}
    return [s for s in scopes if s in edited or s in parents or s.parent in above]


def affected_pages(project: Project) -> list[str]:
    """Those whose links and facts to check. Code or a deletion can affect any."""
    touched, pages = _touched(project), [*project.markdown, *project.configs]
    if touched is None or not touched.issubset(pages):
        return pages
    # A hook answers only for the headings that its change takes away.
    targets = [p for p in touched if not project.options.hook or _lost_a_heading(project, p)]
    stems = (re.escape(os.fsencode(PurePosixPath(path).stem)) for path in targets)
    # It may name the page, its folder, or either in escapes. UTF-16 cannot be searched.
    link = re.compile(rb"(?:%b|[/.]|%%\w+)(?:\.\w+)?\Z" % b"|".join(stems))
    texts = project.tree.read_many(pages if targets else ())
    return sorted(touched.union(path for path, text in texts if 0 in text or _links(link, text)))


def _links(address: re.Pattern[bytes], text: bytes) -> bool:
    marks = re.finditer(rb"#(?<=[^\s#(]#)[^\s#]", text)
    return any(address.search(text[max(0, at.start() - 200) : at.start()]) for at in marks)


def _lost_a_heading(project: Project, path: str) -> bool:
    before = project.before_change(path) if path in project.changed else None
    if not (before and (now := project.document(path))):
        return False
    return now.may_lack_anchors_of(before) and bool(anchors(before) - anchors(now))


def _touched(project: Project) -> frozenset[str] | None:
    named = project.options.named
    if named is None or project.options.wants_every_finding:
        return None
    return named | project.changed if project.options.hook else named


def _is_plain(project: Project, path: str) -> bool:
    """A file that left, a symlink, a glossary and settings change how other files are read."""
    if path not in project.tree.files or project.tree.real(path) != path:
        return False
    if project.is_markdown(path):
        return project.roles(path).isdisjoint(("glossary", "architecture"))
    return not may_be_settings(path)

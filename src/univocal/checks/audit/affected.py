"""The scopes in which the named files can have to do with a finding. No page is parsed."""

import posixpath
import re
from urllib.parse import unquote

from univocal.facts.files import is_source
from univocal.project.project import Project
from univocal.project.scopes import Scope
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_BEFORE_AN_ANCHOR = rb"(?:\]\(|\]: (?=\S*#)|href=[\"']?|\[\[)([^#\n)\]\"]{1,300})#"


def affected_scopes(project: Project, scopes: list[Scope]) -> list[Scope]:
    named = project.options.named
    if named is None or project.options.wants_every_finding:
        return scopes
    touched = named | project.changed if project.options.hook else named
    if not all(_is_plain(project, path) for path in touched):
        return scopes
    edited = {scope for scope in scopes if not touched.isdisjoint(scope.paths)}
    # A parent compares its features, and a delta depends on the spec that it changes.
    parents = {scope.parent for scope in edited}
    above = edited | {parent for parent in parents if parent and parent.layout == "openspec"}
    names = {posixpath.basename(path) for path in touched if project.is_markdown(path)}
    near = edited | parents | {scope for scope in scopes if scope.parent in above}
    return [s for s in scopes if s in near or (names and _may_link_into(project, s, names))]


def _is_plain(project: Project, path: str) -> bool:
    """A file that left, a symlink, a glossary and settings change how other files are read."""
    if path not in project.tree.files or project.tree.real(path) != path:
        return False
    if project.is_markdown(path):
        return project.roles(path).isdisjoint(("glossary", "architecture"))
    is_strict = project.settings.audit.severity.get("dead-reference") in ("critical", "warning")
    return is_source(path) and ".config." not in path and not is_strict


def _may_link_into(project: Project, scope: Scope, names: set[str]) -> bool:
    """Whether a link with an anchor may lead to such a file. A folder or a URL may lead to any."""
    for _, content in project.tree.read_many(scope.paths):
        for target in re.findall(_BEFORE_AN_ANCHOR, content.replace(b"\0", b"")):
            name = posixpath.basename(unquote(target))
            if name in names or not name.endswith(MARKDOWN_SUFFIXES):
                return True
    return False

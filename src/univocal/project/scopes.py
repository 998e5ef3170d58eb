"""Which files the audit reads together."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from univocal.core.errors import CheckError, UnivocalError
from univocal.project.layouts import LAYOUTS, Files
from univocal.project.placement import KB, Placement
from univocal.project.project import Project
from univocal.project.roles import role_patterns
from univocal.project.settings import suggestion
from univocal.repo.globs import matches

SPECS = "specs/"


class Scope(NamedTuple):
    """Files that must agree with each other and with their parent's, and share a glossary."""

    layout: str
    folder: str
    """With its `/`; empty for the whole project."""
    paths: tuple[str, ...] = ()
    parent: "Scope | None" = None
    is_kb: bool = False
    """Whether its folder is a knowledge base, which needs a glossary and an index."""


def find_scopes(project: Project) -> list[Scope]:
    """A parent comes before its children."""
    _check_settings(project)
    groups: dict[tuple[str, str], dict[str, dict[str, str]]] = {}
    for path in _candidates(project):
        for name in project.names_of(path):
            if (placed := _placement(project, name)) and _is_chosen(project, name, placed):
                features = groups.setdefault((placed.layout, placed.home), {"": {}})
                features.setdefault(placed.feature, {})[path] = name
                break
    scopes = []
    for (layout, home), features in sorted(groups.items()):
        shared = features.pop("")
        folder = home if layout != KB else f"{home}kb/" if home else project.settings.kb_folder
        is_kb = layout == KB and any(name.startswith(folder) for name in shared.values())
        parent = Scope(layout, folder, tuple(shared), None, is_kb)
        scopes.append(parent)
        scopes += (
            Scope(layout, f"{home}{feature}/", tuple(own), parent)
            for feature, own in sorted(features.items())
        )
    return scopes


def _candidates(project: Project) -> list[str]:
    """Most files of a large repository are in no layout, and are ruled out at a glance."""
    if any(_patterns(project)):
        return project.markdown
    placed, kb = {*project.placements, *project.aliases.values()}, project.settings.kb_folder
    return [path for path in project.markdown if path in placed or path.startswith(kb)]


def layouts_found(project: Project) -> list[str]:
    """Whether or not the settings name them."""
    found = {placed.layout for placed in project.placements.values() if placed.files.is_read}
    if any(path.startswith(project.settings.kb_folder) for path in project.markdown):
        found.add(KB)
    return sorted(found)


def left_out_by_layouts(project: Project, paths: Iterable[str]) -> dict[str, str]:
    """Those that the audit would read but for `audit.layouts`, each with its layout."""
    placed = ((path, _placement(project, path)) for path in filter(project.is_markdown, paths))
    return {p: own.layout for p, own in placed if own and not _is_chosen(project, p, own)}


def unread_folders(project: Project, linked: Iterable[str] = ()) -> dict[str, str]:
    """The submodules and symlinks that may hide files of the audit or `linked` ones, and why."""
    tree, settings = project.tree, project.settings
    if not tree.closed:
        return {}
    patterns = (pattern for own in _patterns(project) for pattern in own)
    named = (pattern.removeprefix("./").lstrip("/") for pattern in patterns)
    above = set(map(tree.closed_above, (*linked, *named, settings.kb_folder)))
    return {
        path: why
        for path, why in sorted(tree.closed.items())
        if path in above or _may_hold_audited_files(project, path)
        if not matches(path, settings.exclude)
    }


def _may_hold_audited_files(project: Project, path: str) -> bool:
    is_folder = path in project.tree.submodules or not posixpath.splitext(path)[1]
    page = f"{path}/spec.md"
    in_a_home = page.startswith((project.settings.kb_folder, SPECS))
    is_audited = in_a_home or _is_named_by_settings(project, page)
    return is_folder and is_audited and project.is_markdown(page)


def _check_settings(project: Project) -> None:
    settings = project.settings
    if name := next((own for own in settings.audit.layouts or () if own not in LAYOUTS), None):
        raise UnivocalError(f"audit.layouts: unknown layout '{name}'; {suggestion(name, LAYOUTS)}")
    names = (name for path in project.markdown for name in project.names_of(path))
    if settings.kb and not any(name.startswith(settings.kb_folder) for name in names):
        for folder, why in project.tree.closed.items():
            if settings.kb_folder.startswith(f"{folder}/"):
                raise CheckError(f"the knowledge base is not read, because of {folder}: {why}")
        exists = settings.kb in project.tree.folders or (project.root / settings.kb).is_dir()
        cause = "holds no Markdown" if exists else "does not exist"
        raise CheckError(f"the knowledge base '{settings.kb}' {cause}; check 'kb' or --kb")


def _placement(project: Project, name: str) -> Placement | None:
    """None for a file that is in no layout, and that no setting names."""
    settings, placed = project.settings, project.placements.get(name)
    in_kb = name.startswith(settings.kb_folder)
    is_named = _is_named_by_settings(project, name)
    if placed and (not placed.files.is_read or (settings.kb and name.startswith("kb/"))):
        placed = None
    # A knowledge base keeps its decision records and the like, but a feature speaks for itself.
    if (in_kb and not (placed and placed.feature)) or (is_named and not placed):
        placed = Placement(KB, "", "", Files(name))
    return placed


def _is_chosen(project: Project, name: str, placed: Placement) -> bool:
    chosen = project.settings.audit.layouts
    return chosen is None or placed.layout in chosen or _is_named_by_settings(project, name)


def _is_named_by_settings(project: Project, name: str) -> bool:
    settings = project.settings
    in_chosen_kb = bool(settings.kb) and name.startswith(settings.kb_folder)
    return in_chosen_kb or any(matches(name, own) for own in _patterns(project))


def _patterns(project: Project) -> tuple[tuple[str, ...], ...]:
    return project.settings.audit.include, *role_patterns(project.settings.audit).values()

"""Says so when a change takes specs out of the audit's reach. Later runs have nothing to miss."""

import posixpath
from collections.abc import Iterator

from univocal.core.errors import UnivocalError
from univocal.core.findings import Notice
from univocal.engine.earlier import before_change, changes_settings
from univocal.project.placement import KB
from univocal.project.project import Project
from univocal.project.scopes import SPECS, find_scopes
from univocal.project.status import stated_status, status_by_name
from univocal.repo.history import moves_against


def gates_turned_off(project: Project) -> Iterator[Notice]:
    change, git = project.options.change, project.git
    if not (git and change and (project.options.hook or project.options.since)):
        return
    yield from _retired(project)
    gone = project.changed - project.tree.files
    # A path with no suffix may be a symlink to the folder, or a submodule.
    may_hold_text = (project.is_markdown(p) or not posixpath.splitext(p)[1] for p in gone)
    if not (changes_settings(project) or any(may_hold_text)):
        return
    past, now = before_change(project), project.shared(gates)
    moves, still_gated = moves_against(git, change.span), set().union(*now.values())
    for (layout, folder), paths in sorted(gates(past).items()) if past else ():
        out = {path for path in paths if moves.get(path, path) not in still_gated}
        if out == paths and (layout, folder) not in now:
            why = _why(project, layout, folder, paths, moves)
            yield Notice(folder or min(out), 1, f"not checked any more, so its gate is off: {why}")
            continue
        # To delete or archive one spec among others is everyday work.
        for path in sorted(path for path in out if moves.get(path)):
            if not (project.is_markdown(to := moves[path]) and project.status(to) == "record"):
                yield Notice(path, 1, f"not checked any more: this change moves it to {to}")


def _retired(project: Project) -> Iterator[Notice]:
    changed = set(filter(project.is_markdown, project.changed))
    for path in sorted(changed and changed & set().union(*project.shared(gates).values())):
        before = project.before_change(path) if project.status(path) == "record" else None
        if before and "record" not in (status_by_name(path), stated_status(before)):
            yield Notice(path, 1, "not checked any more: its status now makes it a record")


def gates(project: Project) -> dict[tuple[str, str], set[str]]:
    """The files that can fail a run, by layout and folder."""
    found: dict[tuple[str, str], set[str]] = {}
    try:
        scopes = project.shared(find_scopes)
    except UnivocalError:
        return {}
    for scope in scopes:
        for path in scope.paths:
            is_flat_spec = scope.layout == KB and path.startswith(SPECS)
            folder = SPECS if is_flat_spec else (scope.parent or scope).folder
            found.setdefault((scope.layout, folder), set()).add(path)
    return found


def _why(project: Project, layout: str, folder: str, paths: set[str], moves: dict[str, str]) -> str:
    if moves.keys().isdisjoint(paths):
        if changes_settings(project):
            return "the settings now leave it out"
        return "this change removes the symlink or the file that brought it into the audit"
    homes = [posixpath.dirname(moves[path]) for path in paths if moves.get(path)]
    if not homes:
        return "this change deletes it"
    home = posixpath.commonpath(homes) or "."
    setting = f'kb = "{home}"' if layout == KB and folder != SPECS else "audit.include"
    return f"this change moves it to {home}/; to audit it there, set {setting} in the settings"

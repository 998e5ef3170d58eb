"""From the command line's paths and flags to a Project."""

import datetime
import os
import posixpath
from argparse import Namespace
from pathlib import Path

from univocal.core.errors import UnivocalError
from univocal.decisions.registry import PATH as REGISTRY
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.project.project import Options, Project
from univocal.project.settings import OWN_FILE, Settings, load_settings, settings_file, with_real_kb
from univocal.repo.cache import Cache, default_folder
from univocal.repo.change import STAGED, change_of_hook, change_since
from univocal.repo.git import Git, find_repository, is_left_out
from univocal.repo.history import changed_paths, merge_base
from univocal.repo.tree import CommitTree, Overlay, Tree, WorkTree


def open_project(flags: Namespace) -> Project:
    paths: list[str] = getattr(flags, "paths", [])
    root, git = find_root(flags.root, [] if flags.hook else paths)
    if flags.hook and flags.root is None and root != Path.cwd().resolve() and _is_a_project_here():
        root, git = find_root(".", [])
    change = change_of_hook(git) if git and flags.hook else STAGED
    since = None if flags.since is None else merge_base(git, flags.since, change.tip)
    if since:
        change = change_since(since, change.tip)
    options = Options(
        flags.today or datetime.date.today(),
        show_all=flags.all,
        hook=flags.hook,
        since=since,
        change=change,
        revision=change.tip,
        with_flags=lambda settings: _with_flags(settings, flags, root),
        root_flag=flags.root,
        use_baseline=not flags.no_baseline,
        wants_every_finding=flags.write_report,
    )
    if flags.hook:
        # pre-commit passes every staged file, also those outside `--root`.
        files = [name for path in paths if (name := relative_path(path, root))]
        deleted = list(changed_paths(git, change.span, kinds="D")) if git else []
        staged = [name for name in files if (root / name).is_file()]
        tree: Tree = WorkTree(root, git, staged=staged, deleted=deleted)
        if git and change.tip:
            tree = _pushed(tree, git, change.tip)
        options = options._replace(named=frozenset(files + deleted))
    else:
        tree = WorkTree(root, git)
        options = _narrowed(options, paths, tree, git)
    settings = with_real_kb(options.with_flags(load_settings(tree)), tree)
    cache = Cache(None if flags.no_cache else default_folder())
    return Project(tree, git, settings, options, cache)


def _is_a_project_here() -> bool:
    """prek starts a package's hooks in the package's folder, whose own settings then apply."""
    tree = WorkTree(*find_root(".", []))
    return bool(settings_file(tree)) or tree.holds(BASELINE) or tree.holds(REGISTRY)


def _pushed(on_disk: Tree, git: Git, commit: str) -> Tree:
    """The commit's files. Our own apply before they are added, as they did to that commit."""
    tree = CommitTree(on_disk, git, commit)
    unknown = {OWN_FILE, BASELINE, REGISTRY} - on_disk.tracked - tree.files
    return Overlay(tree, dict(on_disk.read_many(filter(on_disk.holds, unknown))))


def find_root(chosen: str | None, paths: list[str]) -> tuple[Path, Git | None]:
    if chosen is not None:
        if not os.path.isdir(chosen) and not is_left_out(chosen):
            raise UnivocalError(f"--root {chosen}: no such folder")
        return Path(os.path.realpath(chosen)), find_repository(chosen, as_root=True)
    folder = Path(os.path.abspath(paths[0] if paths else "."))
    while not folder.is_dir():
        folder = folder.parent
    if git := find_repository(str(folder)):
        return Path(git.top), git
    # Outside git, `univocal audit kb/spec.md` still means the project that we stand in.
    folder, here = folder.resolve(), Path.cwd().resolve()
    return (here if folder.is_relative_to(here) else folder), None


def _with_flags(settings: Settings, flags: Namespace, root: Path) -> Settings:
    kb = settings.kb
    if flags.kb is not None:
        kb = os.path.abspath(flags.kb) if os.path.isdir(flags.kb) else flags.kb
    if kb:
        inside = relative_path(str(root / kb.replace("\\", "/")), root)
        if inside is None:
            raise UnivocalError(f"the knowledge base {kb} is outside the project at {root}")
        kb = posixpath.normpath(inside)
    return settings._replace(
        kb=kb,
        fail_on=flags.fail_on or settings.fail_on,
        strict=flags.strict or settings.strict,
        audit=settings.audit._replace(pedantic=flags.pedantic or settings.audit.pedantic),
    )


def _narrowed(options: Options, paths: list[str], tree: Tree, git: Git | None) -> Options:
    bounds = []
    for path in paths:
        name = relative_path(path, tree.root)
        if name is None:
            raise UnivocalError(f"{path} is outside the project at {tree.root}")
        name = tree.spelled(name) or name
        is_known = name in tree.files or name in tree.folders
        if is_known or (os.path.isdir(path) and not (git and name and git.ignored([f"{name}/"]))):
            bounds.append(f"{name}/" if os.path.isdir(path) else tree.target_of(name) or name)
        elif git and name in changed_paths(git, kinds="D"):
            bounds.append(name)
        else:
            cause = "git ignores it" if os.path.lexists(path) else "no such file or folder"
            raise UnivocalError(f"{path}: {cause}")
    if not bounds or "/" in bounds:
        return options
    folders = tuple(bound for bound in bounds if bound.endswith("/"))
    named = frozenset(bounds).union(path for path in tree.paths if path.startswith(folders))
    return options._replace(named=named, bounds=tuple(bounds) if folders else ())


def relative_path(path: str, root: Path) -> str | None:
    """`path` from the root, which itself is "". A symlinked file keeps its own name."""
    absolute = Path(os.path.abspath(path))
    real = absolute.resolve() if absolute.is_dir() else absolute.parent.resolve() / absolute.name
    return "/".join(real.relative_to(root).parts) if real.is_relative_to(root) else None

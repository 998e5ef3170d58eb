"""Where each file stands in a layout."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from univocal.core.digest import digest
from univocal.core.errors import CheckError, explaining
from univocal.core.patterns import lazy
from univocal.project.layouts import LAYOUTS, Files, Layout
from univocal.project.names import own_paths
from univocal.repo.cache import Cache
from univocal.repo.tree import Tree

KB = "kb"
_SPEC_KIT_HOME = lazy(r"((?:.*/)?)\.specify/")
_ACTIVE_FEATURE = ".specify/feature.json"
_POINTERS = (_ACTIVE_FEATURE, ".adr-dir")


class Placement(NamedTuple):
    layout: str
    home: str
    feature: str
    files: Files


def place_files(paths: list[str], tree: Tree, cache: Cache) -> dict[str, Placement]:
    """Cached, because it tries every layout on every path."""
    hidden = [path for path in tree.paths if path.startswith(".") or "/." in path]
    pointers = (tree.content_id(path) for path in hidden if path.endswith(_POINTERS))
    key = digest(repr((str(tree.root), paths, hidden, *pointers)).encode(errors="surrogatepass"))

    def plain() -> dict[str, tuple[str, str, str, tuple[Any, ...]]]:
        return {p: (*own[:3], tuple(own.files)) for p, own in _placements(paths, tree).items()}

    stored = cache.remember("placements", key, plain)
    return {path: Placement(*own[:3], Files._make(own[3])) for path, own in stored.items()}


def _placements(paths: list[str], tree: Tree) -> dict[str, Placement]:
    """The outermost home that claims a file has it, so `.kiro/specs/` is no `specs/`."""
    homes: dict[str, list[str]] = {}
    for name, layout in LAYOUTS.items():
        for home in {*_homes(layout, paths, tree), *([""] if name == KB else [])}:
            homes.setdefault(home, []).append(name)
    placed = {}
    for path in paths:
        above = ["", *(path[: slash.end()] for slash in re.finditer("/", path))]
        claims = (_place(path, home, name) for home in above for name in homes.get(home, ()))
        if placement := next(filter(None, claims), None):
            placed[path] = placement
    return dict(_features_elsewhere(paths, tree)) | placed


def _features_elsewhere(paths: list[str], tree: Tree) -> Iterator[tuple[str, Placement]]:
    """Git usually ignores the pointer to the active feature, so a plan or checklist counts."""
    homes = {found[1] for p in tree.paths if ".specify/" in p if (found := _SPEC_KIT_HOME.match(p))}
    specs = own_paths(posixpath.dirname(path) + "/" for path in paths if path.endswith("/spec.md"))
    signs = ("plan.md", "tasks.md", "checklists/requirements.md")
    planned = [own for own in specs if any(own + sign in tree.files for sign in signs)]
    for home in own_paths(sorted(homes)):
        for folder in sorted({*planned, *_active_feature(tree, home)}):
            for path in (p for p in paths if p.startswith(folder) and folder.startswith(home)):
                if own := _place(f"specs/feature/{path[len(folder) :]}", "", "spec-kit"):
                    yield path, own._replace(home=home, feature=folder[len(home) : -1])


def _active_feature(tree: Tree, home: str) -> Iterator[str]:
    for pointer, content in tree.read_many(tree.files & {home + _ACTIVE_FEATURE}):
        unreadable = f"{pointer}: cannot read 'feature_directory'"
        with explaining((ValueError, AttributeError), unreadable, CheckError):
            named = json.loads(content).get("feature_directory", "").replace("\\", "/")
        if named:
            yield os.path.relpath(tree.root / home / named, tree.root).replace(os.sep, "/") + "/"


def _homes(layout: Layout, paths: list[str], tree: Tree) -> Iterator[str]:
    """Not those among samples or other people's work."""
    sign = re.compile(rf"(?<![^/]){layout.sign}", re.I)
    for found in filter(None, map(sign.search, paths)):
        end = found.end("home") if "home" in sign.groupindex else found.start()
        yield from own_paths([found.string[:end]])
    for _, content in tree.read_many(tree.files & {layout.pointer}):
        yield posixpath.normpath(os.fsdecode(content).strip()) + "/"


def _place(path: str, home: str, name: str) -> Placement | None:
    below = path[len(home) :].rpartition(".")[0]
    for files in LAYOUTS[name].files:
        if found := re.fullmatch(files.pattern, below, re.I):
            return Placement(name, home, found.groupdict().get("feature") or "", files)
    return None

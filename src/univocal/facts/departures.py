"""The files and folders that are gone, and where each went."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

from univocal.project.project import Project
from univocal.repo.git import GitError
from univocal.repo.history import moves_against, moves_before
from univocal.repo.tree import Tree

_MOST_MOVES = 20
_MOST_COMMITS = 300


class Departures:
    def __init__(self, tree: Tree, moves: Mapping[str, str]) -> None:
        self._tree, self._moves = tree, moves
        self.files_in: dict[str, list[str]] = {}
        """For each such path, the files that it was or held."""
        self._by_name: dict[str, list[str]] = {}
        for file in moves:
            for path in _up_from(file):
                if tree.exists(path):
                    break
                self.files_in.setdefault(path, []).append(file)
        for path in sorted(self.files_in):
            self._by_name.setdefault(posixpath.basename(path), []).append(path)

    def ending_in(self, ending: str) -> list[str]:
        named = self._by_name.get(posixpath.basename(ending), ())
        return [path for path in named if f"/{path}".endswith(f"/{ending}")]

    def topmost(self, path: str) -> str:
        """The largest folder that left with it, or the path itself."""
        return [above for above in _up_from(path) if above in self.files_in][-1]

    def successor(self, path: str) -> str | None:
        """A folder's is the one that most of its files went to."""
        if path in self._moves:
            return self._followed(path) or None
        files = self.files_in[path]
        folders = Counter(
            new.removesuffix(below)
            for file in files
            if (new := self._followed(file)).endswith(below := file[len(path) :])
        )
        return next((f for f, count in folders.items() if count > len(files) / 2), None)

    def _followed(self, file: str) -> str:
        for _ in range(_MOST_MOVES):
            file = self._moves.get(file, "")
            if not file or file in self._tree.files:
                return file
        return ""


def recent_departures(project: Project) -> Departures:
    """Those of the index and of recent commits together."""
    moves = {}
    with suppress(GitError):
        if git := project.git:
            moves = {} if project.revision else moves_against(git, "--cached")
            moves = moves_before(git, project.revision or "HEAD", _MOST_COMMITS) | moves
    return Departures(project.tree, moves)


def _up_from(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition("/")[0]

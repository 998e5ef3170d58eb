"""The files and folders that are gone, and where each went."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile

from univocal.facts.model import by_key
from univocal.project.names import folders_above
from univocal.project.project import Project
from univocal.repo.git import Git, GitError
from univocal.repo.history import moves_against, touches_by_commit
from univocal.repo.recent import recent_commits
from univocal.repo.tree import Tree

_MOST_MOVES = 20
_MOST_COMMITS = 300


class Moves:
    def __init__(self, tree: Tree, moves: Mapping[str, str]) -> None:
        self._tree, self._moves = tree, moves
        self.files_in: dict[str, list[str]] = {}
        """For each path that is gone, the files that it was or held."""
        for file in moves:
            for path in takewhile(lambda p: not tree.exists(p), [file, *folders_above(file)[::-1]]):
                self.files_in.setdefault(path, []).append(file)
        self._by_name = by_key(sorted(self.files_in), posixpath.basename)

    def ending_in(self, ending: str) -> list[str]:
        named = self._by_name.get(posixpath.basename(ending), ())
        return [path for path in named if f"/{path}".endswith(f"/{ending}")]

    def topmost(self, path: str) -> str:
        """The largest folder that left with it, or the path itself."""
        return next((above for above in folders_above(path) if above in self.files_in), path)

    def successor(self, path: str) -> str | None:
        """A folder's is the one that most of its files went to."""
        if path in self._moves:
            return self._followed(path) or None
        files = self.files_in[path]
        ends = ((self._followed(file), file[len(path) :]) for file in files)
        folders = Counter(new.removesuffix(below) for new, below in ends if new.endswith(below))
        return next((f for f, count in folders.items() if count > len(files) / 2), None)

    def _followed(self, file: str) -> str:
        for _ in range(_MOST_MOVES):
            file = self._moves.get(file, "")
            if not file or file in self._tree.files:
                return file
        return ""


def recent_moves(project: Project) -> Moves:
    """Those of the index and of recent commits together. The newest move of a path counts."""
    moves: dict[str, str] = {}
    with suppress(GitError):
        if git := project.git:
            moves = {} if project.revision else moves_against(git, "--cached")
            read, start = partial(_read_moves, git), project.revision or "HEAD"
            for _, own in recent_commits(git, project.cache, "moves", read, start, _MOST_COMMITS):
                moves = own | moves
    return Moves(project.tree, moves)


def _read_moves(git: Git, commits: list[str]) -> dict[str, tuple[int, dict[str, str]]]:
    touched = touches_by_commit(git, commits).items()
    return {c: (0, {old: new for old, new, _ in own if old != new}) for c, own in touched}

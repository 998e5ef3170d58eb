"""The project without the files that must not leave the machine."""

from __future__ import annotations

from collections.abc import Iterable

from univocal.project.project import Project
from univocal.repo.tree import Tree


def sendable(project: Project, named: Iterable[str]) -> Project:
    """With only the files that git tracks, or that are named. So no doubt can quote another."""
    tree = _Part(project.tree, project.tree.tracked.union(named))
    return Project(tree, project.git, project.settings, project.options, project.cache)


class _Part(Tree):
    def __init__(self, base: Tree, allowed: frozenset[str]) -> None:
        files = (p for p in base.files & allowed if (base.target_of(p) or p) in allowed)
        super().__init__(base.root, frozenset(files), base.tracked)
        self._base, self.links, self.submodules = base, base.links, base.submodules

    def target_of(self, path: str) -> str | None:
        target = self._base.target_of(path)
        return target if target in self.files else None

    def holds(self, path: str) -> bool:
        return self._base.holds(path)

    def read(self, path: str) -> bytes:
        return self._base.read(path)

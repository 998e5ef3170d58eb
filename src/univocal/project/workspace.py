"""What outlives a run: the repository, the caches, and the text that an editor has not saved."""

from collections.abc import Iterable
from pathlib import Path

from univocal.project.project import Options, Project
from univocal.project.settings import Settings, with_real_kb
from univocal.repo.cache import Cache
from univocal.repo.git import Git
from univocal.repo.tree import Overlay, Tree, WorkTree


class Workspace:
    def __init__(self, root: Path, git: Git | None, cache_folder: Path | None = None) -> None:
        self.root = root
        self.git = git
        self.cache = Cache(cache_folder)
        self.unsaved: dict[str, bytes] = {}
        """Content that counts in place of what is on the disk, by path."""

    def tree(self, *, staged: Iterable[str] | None = None, deleted: Iterable[str] = ()) -> Tree:
        """The files as they are now."""
        on_disk = WorkTree(self.root, self.git, staged=staged, deleted=deleted)
        return Overlay(on_disk, self.unsaved) if self.unsaved else on_disk

    def project(self, settings: Settings, options: Options, tree: Tree | None = None) -> Project:
        """A snapshot for one run. After an edit, take another: only the caches carry over."""
        tree = tree or self.tree()
        return Project(tree, self.git, with_real_kb(settings, tree), options, self.cache)

"""One project as the editor has it: its open files, and what the checks last found."""

import datetime
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from univocal.core.catalogue import CheckName
from univocal.core.findings import Outcome
from univocal.editor.places import Places, offset_in
from univocal.engine.run import gathered, run_checks
from univocal.project.project import Options, Project
from univocal.project.settings import load_settings
from univocal.repo.cache import Cache
from univocal.repo.git import Git
from univocal.repo.tree import Overlay, Tree, WorkTree


class Session:
    def __init__(self, root: Path, git: Git | None, cache: Cache, encoding: str) -> None:
        self._root, self._git, self._cache, self._encoding = root, git, cache, encoding
        self._unsaved: dict[str, bytes] = {}
        self.uris: dict[str, str] = {}
        """The editor's name for each open file, by path."""
        self._outcomes: dict[CheckName, Outcome] = {}
        self._up_to_date: set[CheckName] = set()
        self._on_disk = self._disk()

    def open(self, path: str, uri: str, text: str) -> None:
        """A file that git ignores does not join the project by being opened."""
        if not (self._git and self._git.ignored([path])):
            self.uris[path] = uri
            self.edit(path, text)

    def edit(self, path: str, text: str, at: types.Range | None = None) -> None:
        """Some editors send a range though we ask for whole texts."""
        if path in self.uris:
            if at:
                old = self._unsaved[path].decode()
                start, end = (offset_in(old, edge, self._encoding) for edge in (at.start, at.end))
                text = old[:start] + text + old[end:]
            self._unsaved[path] = text.encode(errors="replace")
            self._outdate()

    def close(self, path: str) -> None:
        self.uris.pop(path, None)
        self._unsaved.pop(path, None)
        self._outdate()

    def has_disk_changed(self) -> bool:
        before, self._on_disk = self._on_disk, self._disk()
        if before != self._on_disk:
            self._outdate()
        return before != self._on_disk

    @cached_property
    def places(self) -> Places:
        """With the project as it is now. Raises UnivocalError."""
        tree, options = self._tree(), Options(datetime.date.today())
        project = Project(tree, self._git, load_settings(tree), options, self._cache)
        return Places(project, self._encoding, self.uris)

    def check(self, *names: CheckName) -> Outcome:
        """What these checks find now, and what the others last found."""
        for name in (name for name in names if name not in self._up_to_date):
            self._outcomes[name] = run_checks(self.places.project, [name])
            self._up_to_date.add(name)
        results = {name: own.checks[name] for name, own in self._outcomes.items()}
        notices = {notice for own in self._outcomes.values() for notice in own.notices}
        return gathered(self.places.project, results, {}, sorted(notices))

    def _tree(self) -> Tree:
        on_disk = WorkTree(self._root, self._git)
        return Overlay(on_disk, self._unsaved) if self._unsaved else on_disk

    def _outdate(self) -> None:
        vars(self).pop("places", None)
        self._up_to_date.clear()

    def _disk(self) -> int:
        git, stamps = self._git, []
        for path in self._tree().paths:
            with suppress(OSError):
                status = os.stat(f"{self._root}/{path}")
                stamps.append((path, status.st_size, status.st_mtime_ns))
        return hash((git and git.commit("HEAD"), *stamps))

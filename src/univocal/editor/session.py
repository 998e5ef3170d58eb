"""One project as the editor has it: its open files, and what the checks last found."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterator
from contextlib import suppress

from univocal.core.catalogue import CheckName
from univocal.core.findings import CheckResult, Notice, Outcome
from univocal.engine.repeats import shown_once
from univocal.engine.run import run_checks
from univocal.project.project import Options, Project
from univocal.project.settings import load_settings
from univocal.project.workspace import Workspace


class Session:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.uris: dict[str, str] = {}
        """The editor's name for each open file, by path."""
        self._results: dict[CheckName, CheckResult] = {}
        self._notices: dict[CheckName, tuple[Notice, ...]] = {}
        self._project: Project | None = None
        self._done: set[CheckName] = set()
        self._on_disk = self._disk()

    def open(self, path: str, uri: str, text: str) -> None:
        """A file that git ignores does not join the project by being opened."""
        git = self._workspace.git
        if not (git and git.ignored([path])):
            self.uris[path] = uri
            self.edit(path, text)

    def edit(self, path: str, text: str) -> None:
        if path in self.uris:
            self._workspace.unsaved[path] = text.encode(errors="replace")
            self._outdate()

    def text(self, path: str) -> str:
        return self._workspace.unsaved.get(path, b"").decode()

    def close(self, path: str) -> None:
        self.uris.pop(path, None)
        self._workspace.unsaved.pop(path, None)
        self._outdate()

    def notice_disk(self) -> bool:
        """Whether a file has changed there since the last look."""
        before, self._on_disk = self._on_disk, self._disk()
        if before != self._on_disk:
            self._outdate()
        return before != self._on_disk

    @property
    def project(self) -> Project:
        """Raises UnivocalError."""
        if self._project is None:
            tree, options = self._workspace.tree(), Options(datetime.date.today())
            self._project = self._workspace.project(load_settings(tree), options, tree)
        return self._project

    def check(self, *names: CheckName) -> None:
        for name in (name for name in names if name not in self._done):
            outcome = run_checks(self.project, [name]).without_hints()
            self._results[name], self._notices[name] = outcome.checks[name], outcome.notices
            self._done.add(name)

    def catch_up(self) -> None:
        """An edit must never be worked out from the findings of an older text."""
        self.check("audit", "drift")

    @property
    def outcome(self) -> Outcome:
        notices = {notice for own in self._notices.values() for notice in own}
        return Outcome(shown_once(self._results), {}, tuple(sorted(notices)))

    def _outdate(self) -> None:
        self._project, self._done = None, set()

    def _disk(self) -> int:
        git = self._workspace.git
        return hash((git and git.commit("HEAD"), *self._stamps()))

    def _stamps(self) -> Iterator[tuple[str, int, int]]:
        tree = self._workspace.tree()
        for path in tree.paths:
            with suppress(OSError):
                status = os.stat(f"{tree.root}/{path}")
                yield path, status.st_size, status.st_mtime_ns

"""The answers of one review. Each is on the disk before the next question, and can be undone."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from univocal.cli.interruption import held_signals
from univocal.core.errors import UnivocalError
from univocal.core.wording import counted, listed
from univocal.decisions.deciding import differences
from univocal.decisions.registry import PATH, RegistryError, read_registry
from univocal.decisions.spelling_setting import settings_path, write_spelling
from univocal.decisions.writing import write_registry
from univocal.english.varieties import label
from univocal.output.review import Decision
from univocal.repo.files import write_inside
from univocal.repo.git import Git
from univocal.repo.lock import sole_writer
from univocal.repo.tree import WorkTree


class _Saved(NamedTuple):
    path: str
    before: bytes | None
    after: bytes | None


class Sitting:
    def __init__(self, root: Path, git: Git | None) -> None:
        self._root, self._git = root, git
        self._answers: list[_Saved | None] = []
        """None for one that changed nothing."""

    @property
    def answered(self) -> int:
        return len(self._answers)

    def skip(self) -> None:
        self._answers.append(None)

    def decide(self, decision: Decision) -> list[str]:
        """Returns what was recorded. The file is read afresh, as it may be open in an editor."""
        tree = WorkTree(self._root, self._git)
        path = settings_path(tree) if isinstance(decision, str) else PATH
        with sole_writer(self._root, self._git), held_signals() as signals:
            before = self._content(path)
            if isinstance(decision, str):
                write_spelling(tree, decision)
                lines = [f"Recorded: {label(decision)}"]
            else:
                registry = read_registry(tree)
                try:
                    decisions = decision(registry.decisions)
                except ValueError as error:
                    raise RegistryError(f"not changed: {error}") from error
                if lines := list(differences(registry.decisions, decisions)):
                    write_registry(self._root, registry, decisions)
            self._answers.append(_Saved(path, before, self._content(path)) if lines else None)
        if signals:
            raise KeyboardInterrupt
        return lines or [f"{PATH} already says so."]

    def undo(self) -> str:
        if saved := self._answers[-1]:
            with sole_writer(self._root, self._git):
                self._restore(saved)
        self._answers.pop()
        return "Undone." if saved else "Back."

    def summary(self) -> str:
        paths = [saved.path for saved in self._answers if saved]
        if not paths:
            return "Nothing was decided."
        text = f"{counted(len(paths), 'decision')} saved in {listed(sorted(set(paths)))}."
        if ignored := set(paths) - WorkTree(self._root, self._git).files:
            text += f" git ignores {listed(sorted(ignored))}, so nobody else will see that."
        return text

    def _restore(self, saved: _Saved) -> None:
        if self._content(saved.path) != saved.after:
            raise UnivocalError(f"{saved.path}: not undone, because it was edited meanwhile")
        if saved.before is None:
            (self._root / saved.path).unlink()
        else:
            write_inside(self._root, saved.path, saved.before)

    def _content(self, path: str) -> bytes | None:
        try:
            return (self._root / path).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnivocalError(f"{path}: cannot be read: {error.strerror}") from error

"""The `prefer` and `distinct` commands. Each decision is on the disk before the next."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from univocal.cli.console import say_lines
from univocal.cli.opening import find_root
from univocal.core.errors import UnivocalError, explaining
from univocal.core.interruption import held_signals
from univocal.core.wording import counted, listed
from univocal.decisions.commands import refuse_mangled
from univocal.decisions.deciding import Decision, differences, distinguish, prefer
from univocal.decisions.registry import PATH, RegistryError, read_registry
from univocal.decisions.writing import registry_with, settings_with_spelling
from univocal.english.varieties import label
from univocal.project.settings import OWN_FILE, load_settings, settings_file
from univocal.repo.files import write_inside
from univocal.repo.git import Git
from univocal.repo.lock import sole_writer
from univocal.repo.tree import WorkTree


def run(flags: Namespace) -> None:
    decision: Decision
    next_step = "'univocal fix --diff' shows what follows from it."
    if "other" in flags:
        terms, next_step = [flags.one, flags.other], "Drift will not raise this pair again."
        decision = partial(distinguish, one=flags.one, other=flags.other)
    elif flags.spelling and flags.new is None:
        terms, decision = [], flags.spelling
    elif flags.old and not flags.spelling:
        terms, decision = [flags.new, *flags.old], partial(prefer, new=flags.new, olds=flags.old)
    else:
        raise UnivocalError("give either NEW and OLD, or --spelling; see 'univocal prefer --help'")
    recorder = Recorder(*find_root(flags.root, []))
    say_lines(recorder.decide(decision, terms))
    if saved := recorder.answers[0]:
        say_lines([f"Wrote {saved[0]}. {next_step}{recorder.warning()}"])


class Recorder:
    def __init__(self, root: Path, git: Git | None) -> None:
        self._root, self._git = root, git
        self.answers: list[tuple[str, bytes | None, bytes] | None] = []
        """The file of each, with its content before and after. None if it changed nothing."""

    def decide(self, decision: Decision, typed: Sequence[str] = ()) -> list[str]:
        """Returns what was recorded. The file is read afresh, as it may be open in an editor."""
        with sole_writer(self._root, self._git), held_signals() as signals:
            tree = WorkTree(self._root, self._git)
            if isinstance(decision, str):
                load_settings(tree)  # Damaged settings are reported, and not added to.
                path, lines = settings_file(tree) or OWN_FILE, [f"Recorded: {label(decision)}"]
                after = settings_with_spelling(path, self._content(path) or b"", decision)
            else:
                path, registry = PATH, read_registry(tree)
                with explaining(ValueError, "not changed", RegistryError):
                    refuse_mangled(typed)
                    decisions = decision(registry.decisions)
                lines = list(differences(registry.decisions, decisions))
                after = registry_with(registry, decisions) if lines else b""
            saved = (path, self._content(path), after) if lines else None
            if saved:
                write_inside(self._root, path, after)
            self.answers.append(saved)
        if signals:
            raise KeyboardInterrupt
        return lines or [f"{PATH} already says so."]

    def undo(self) -> str:
        if saved := self.answers[-1]:
            path, before, after = saved
            with sole_writer(self._root, self._git):
                if self._content(path) != after:
                    raise UnivocalError(f"{path}: not undone, because it was edited meanwhile")
                if before is None:
                    (self._root / path).unlink()
                else:
                    write_inside(self._root, path, before)
        return "Undone." if self.answers.pop() else "Back."

    def summary(self) -> str:
        paths = [saved[0] for saved in self.answers if saved]
        text = f"{counted(len(paths), 'decision')} saved in {listed(sorted(set(paths)))}."
        return text + self.warning() if paths else "Nothing was decided."

    def warning(self) -> str:
        files = WorkTree(self._root, self._git).files
        ignored = sorted({saved[0] for saved in self.answers if saved} - files)
        return f" git ignores {listed(ignored)}, so nobody else will see that." if ignored else ""

    def _content(self, path: str) -> bytes | None:
        tree = WorkTree(self._root, self._git)
        return tree.read(path) if tree.holds(path) else None

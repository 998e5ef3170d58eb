"""The `fix` command."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from univocal.cli.console import emit_bytes, say_lines, tell
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.core.interruption import held_signals
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import BLOCKED, NOT_CHECKED, PASSED
from univocal.fix.files import FilePlan, patch, write_plan
from univocal.fix.plan import Plan, make_plan
from univocal.project.project import Project
from univocal.repo.lock import sole_writer


def run(flags: Namespace) -> int:
    project = open_project(flags)
    plan = make_plan(project, unsafe=flags.unsafe)
    if not (flags.diff or flags.check):
        return carry_out(project, plan)
    changed = plan.changed
    if flags.diff:
        emit_bytes(b"".join(patch(file, project.prefix) for file in changed))
        say_lines([*_skips(plan), *summary(plan)], sys.stderr)
    else:
        # Skips fail nothing, and would bury the lines that do.
        lines = [line for file in changed for line in _changes(file, "would remove")]
        advice = ["Run 'univocal fix' to make these changes."] if changed else []
        say_lines([*lines, *_skips(plan, files_only=True), *summary(plan), *advice])
    return BLOCKED if flags.check and changed else PASSED


def carry_out(project: Project, plan: Plan) -> int:
    """Each file's changes are told at once, as the run may be killed."""
    changed = plan.changed
    written: list[FilePlan] = []
    with sole_writer(project.root, project.git), held_signals() as signals:
        for at, file in enumerate(changed):
            if signals:
                left = counted(len(changed) - at, "file")
                stopped = f"Interrupted with {left} to go; run 'univocal fix' again."
                say_lines([*summary(plan, written), stopped])
                return 128 + signals[0]  # As a shell reports it.
            try:
                write_plan(project.root, file)
            except UnivocalError as error:
                tell(f"error: {error}")
                continue
            written.append(file)
            try:
                say_lines(_changes(file, "removed"))
            except UnivocalError as error:
                raise UnivocalError(f"{error}; stopped after changing {file.path}") from error
    say_lines([*_skips(plan), *summary(plan, written)])
    return PASSED if written == changed else NOT_CHECKED


def _changes(file: FilePlan, removed: str) -> Iterator[str]:
    for at, new in sorted(file.changes, key=lambda change: change.location):
        old = quoted(at.text)
        yield f"{at}: {removed} {old}" if new is None else f"{at}: {old} -> {quoted(new)}"


def _skips(plan: Plan, *, files_only: bool = False) -> Iterator[str]:
    for file in plan.files:
        for at, reason, is_unsafe in file.skips:
            if not (files_only and at.text):
                what = quoted(at.text) if at.text else "the file"
                yield f"{at}: skipped {what}{' (unsafe)' * is_unsafe}: {reason}"


def summary(plan: Plan, written: list[FilePlan] | None = None) -> list[str]:
    """Without `written`, what the plan would do."""
    files, preview = (plan.changed, True) if written is None else (written, False)
    changes = [change for file in files for change in file.changes]
    removed = sum(change.new is None for change in changes)
    deeds = []
    if replaced := len(changes) - removed:
        deeds.append(f"{'replace' if preview else 'replaced'} {counted(replaced, 'use')}")
    if removed:
        entries = counted(removed, "duplicate entry", "duplicate entries")
        deeds.append(f"{'remove' if preview else 'removed'} {entries}")
    line = f"{'would ' if preview else ''}{listed(deeds)} in {counted(len(files), 'file')}"
    line = line.capitalize() if deeds else "Nothing changed"
    if skipped := sum(len(file.skips) for file in plan.files):
        line += f"; {skipped} skipped"
    if unsafe := sum(skip.is_unsafe for file in plan.files for skip in file.skips):
        line += f", of which 'univocal fix --unsafe' replaces {unsafe}"
    if not deeds and not plan.has_decisions:
        line += ". No term is deprecated; 'univocal prefer NEW OLD' records one"
    return [f"vocab: NOT CHECKED: {plan.vocab_error}"] * bool(plan.vocab_error) + [f"{line}."]

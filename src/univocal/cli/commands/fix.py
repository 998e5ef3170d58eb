"""The `fix` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from univocal.cli.console import emit_bytes, say_lines
from univocal.cli.interruption import exit_code, held_signals
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import BLOCKED, NOT_CHECKED, PASSED
from univocal.fix.disk import write_plan
from univocal.fix.model import FilePlan
from univocal.fix.patch import patch
from univocal.fix.plan import Plan, make_plan
from univocal.project.project import Project
from univocal.repo.lock import sole_writer


def run(flags: Namespace) -> int:
    project = open_project(flags)
    plan = make_plan(project, unsafe=flags.unsafe)
    changed = plan.changed
    verdict = BLOCKED if flags.check and changed else PASSED
    if flags.diff:
        prefix = project.git.prefix if project.git else ""
        emit_bytes(b"".join(patch(file, prefix) for file in changed))
        say_lines([*_remarks(plan), _summary(plan, changed, preview=True)], sys.stderr)
        return verdict
    if flags.check:
        # Skips fail nothing, and would bury the lines that do.
        unread = _remarks(plan, whole_files_only=True)
        lines = [*(line for file in changed for line in _changes(file, preview=True)), *unread]
        advice = ["Run 'univocal fix' to make these changes."] if changed else []
        say_lines([*lines, _summary(plan, changed, preview=True), *advice], sys.stdout)
        return verdict
    return carry_out(project, plan)


def outlook(plan: Plan) -> list[str]:
    """What the plan would do, without the list of skips."""
    unchecked = [f"vocab: NOT CHECKED: {plan.vocab_error}"] if plan.vocab_error else []
    return [*unchecked, _summary(plan, plan.changed, preview=True)]


def carry_out(project: Project, plan: Plan) -> int:
    changed = plan.changed
    with sole_writer(project.root, project.git), held_signals() as signals:
        written, failed = _write(project.root, takewhile(lambda _: not signals, changed))
        if signals and (left := len(changed) - len(written) - failed):
            stopped = f"Interrupted with {counted(left, 'file')} to go; run 'univocal fix' again."
            say_lines([_summary(plan, written, preview=False), stopped], sys.stdout)
            return exit_code(signals[0])
    say_lines([*_remarks(plan), _summary(plan, written, preview=False)], sys.stdout)
    return NOT_CHECKED if failed else PASSED


def _write(root: Path, files: Iterable[FilePlan]) -> tuple[list[FilePlan], int]:
    """The files written, and how many failed. Each is told at once, as the run may be killed."""
    written, failed = [], 0
    for file in files:
        try:
            write_plan(root, file)
        except UnivocalError as error:
            failed += 1
            say_lines([f"univocal: error: {error}"], sys.stderr)
            continue
        written.append(file)
        try:
            say_lines(_changes(file), sys.stdout)
        except UnivocalError as error:
            raise UnivocalError(f"{error}; stopped after changing {file.path}") from error
    return written, failed


def _changes(file: FilePlan, *, preview: bool = False) -> Iterator[str]:
    removed = "would remove" if preview else "removed"
    for at, new in sorted(file.changes, key=lambda change: change.location):
        old = quoted(at.text)
        yield f"{at}: {removed} {old}" if new is None else f"{at}: {old} -> {quoted(new)}"


def _remarks(plan: Plan, *, whole_files_only: bool = False) -> Iterator[str]:
    for file in plan.files:
        for at, reason, is_unsafe in file.skips:
            if not (whole_files_only and at.text):
                what = quoted(at.text) if at.text else "the file"
                yield f"{at}: skipped {what}{' (unsafe)' * is_unsafe}: {reason}"
    if plan.vocab_error:
        yield f"vocab: NOT CHECKED: {plan.vocab_error}"


def _summary(plan: Plan, files: list[FilePlan], *, preview: bool) -> str:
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
    return f"{line}."

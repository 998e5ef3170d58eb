"""The `fix` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import TextIO

from univocal.cli.console import emit_bytes, say
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import NOT_CHECKED, PASSED
from univocal.fix.disk import write_plan
from univocal.fix.model import FilePlan
from univocal.fix.patch import patch
from univocal.fix.plan import Plan, make_plan
from univocal.output.escaping import printable


def run(flags: Namespace) -> int:
    project = open_project(flags)
    plan = make_plan(project)
    changed = [file for file in plan.files if file.changes]
    if flags.diff:
        prefix = project.git.prefix if project.git else ""
        emit_bytes(b"".join(patch(file, prefix) for file in changed))
        _tell([*_remarks(plan), _summary(plan, changed, preview=True)], sys.stderr)
        return PASSED
    written, failures = [], []
    for file in changed:
        try:
            write_plan(project.root, file)
            written.append(file)
        except UnivocalError as error:
            failures.append(f"univocal: error: {error}")
    _tell([*_changes(written), *_remarks(plan), _summary(plan, written, preview=False)], sys.stdout)
    _tell(failures, sys.stderr)
    return NOT_CHECKED if failures else PASSED


def _changes(files: list[FilePlan]) -> Iterator[str]:
    for file in files:
        for at, new in sorted(file.changes, key=lambda change: change.location):
            old = quoted(at.text)
            yield f"{at}: removed {old}" if new is None else f"{at}: {old} -> {quoted(new)}"


def _remarks(plan: Plan) -> Iterator[str]:
    for file in plan.files:
        for at, reason in file.skips:
            yield f"{at}: skipped {quoted(at.text) if at.text else 'the file'}: {reason}"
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
    if not deeds and not plan.has_decisions:
        line += ". No term is deprecated; 'univocal prefer NEW OLD' records one"
    return f"{line}."


def _tell(lines: Iterable[str], stream: TextIO) -> None:
    say("".join(f"{printable(line)}\n" for line in lines), stream)

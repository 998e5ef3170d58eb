"""All that one run of `fix` would do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Location
from univocal.fix.disk import real_path
from univocal.fix.model import FilePlan, Skip
from univocal.fix.terms import TermFixer
from univocal.fix.vocabulary import plan_removals
from univocal.project.decisions.model import Decisions
from univocal.project.decisions.registry import read_registry
from univocal.project.project import Project


class Plan(NamedTuple):
    files: list[FilePlan]
    has_decisions: bool
    vocab_error: str | None


def make_plan(project: Project) -> Plan:
    decisions = read_registry(project.tree).decisions
    named = project.options.named
    real = {real_path(project.root, path) for path in named or ()}

    def is_wanted(path: str) -> bool:
        return named is None or path in real

    files = list(_plan_terms(project, decisions, is_wanted))
    vocab_error = None
    if named is None or any(path.endswith("accept.txt") for path in named):
        try:
            files += plan_removals(project, is_wanted)
        except CheckError as error:
            vocab_error = str(error)
    return Plan(sorted(files), bool(decisions.preferred), vocab_error)


def _plan_terms(
    project: Project, decisions: Decisions, is_wanted: Callable[[str], bool]
) -> Iterator[FilePlan]:
    if not decisions.preferred:
        return
    fixer = TermFixer(project, decisions)
    for path in project.markdown:
        if not is_wanted(real := real_path(project.root, path)):
            continue
        try:
            yield fixer.plan(path, project.tree.read(path))._replace(path=real)
        except UnreadableError as error:
            yield FilePlan(path, b"", b"", [], [Skip(Location(path), str(error))])

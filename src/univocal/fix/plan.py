"""All that one run of `fix` would do."""

from typing import NamedTuple

from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Location
from univocal.decisions.registry import read_registry
from univocal.fix.files import FilePlan, Skip, real_path
from univocal.fix.paths import plan_paths
from univocal.fix.terms import TermFixer
from univocal.fix.vocabulary import plan_removals
from univocal.project.project import Project


class Plan(NamedTuple):
    files: list[FilePlan]
    has_decisions: bool
    vocab_error: str | None

    @property
    def changed(self) -> list[FilePlan]:
        return [file for file in self.files if file.changes]


def make_plan(project: Project, *, unsafe: bool = False) -> Plan:
    decisions = read_registry(project.tree).decisions
    named = project.options.named
    real = {real_path(project.root, path) for path in named or ()}

    def is_wanted(path: str) -> bool:
        return named is None or path in real

    files = {plan.path: plan for plan in plan_paths(project, is_wanted, unsafe=unsafe)}
    # Terms are replaced in the text as the new paths leave it.
    repathed = project.with_contents({path: plan.after for path, plan in files.items()})
    fixer = TermFixer(repathed, decisions, unsafe=unsafe)
    has_decisions = bool(decisions.preferred or project.settings.drift.spelling)
    for path in project.markdown if has_decisions else ():
        if not is_wanted(name := real_path(project.root, path)):
            continue
        try:
            plan = fixer.plan(path, repathed.tree.read(path))
        except UnreadableError as error:
            plan = FilePlan(path, b"", b"", [], [Skip(Location(path), str(error))])
        first = files.get(name) or plan._replace(changes=[], skips=[])
        after = plan.after if plan.changes else first.after
        changes, skips = first.changes + plan.changes, sorted(first.skips + plan.skips)
        files[name] = FilePlan(name, first.before, after, changes, skips)
    vocab_error = None
    if named is None or any(path.endswith("accept.txt") for path in named):
        try:
            files |= {plan.path: plan for plan in plan_removals(project, is_wanted)}
        except CheckError as error:
            vocab_error = str(error)
    return Plan(sorted(files.values()), has_decisions, vocab_error)

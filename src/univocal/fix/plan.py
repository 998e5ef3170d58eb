"""All that one run of `fix` would do: paths, then terms, then safe vocabulary duplicates."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from univocal.checks.rules import run_check
from univocal.core.catalogue import STALE_REFERENCE
from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Location
from univocal.decisions.registry import read_registry
from univocal.engine.accepting.waivers import Waivers
from univocal.facts.model import Leftover
from univocal.facts.stale import leftovers
from univocal.fix.files import Change, FilePlan, Skip, Splice, real_path, with_splices
from univocal.fix.terms import TermFixer
from univocal.project.project import Project
from univocal.repo.encoding import decode

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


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
            files |= {plan.path: plan for plan in _plan_removals(project, is_wanted)}
        except CheckError as error:
            vocab_error = str(error)
    return Plan(sorted(files.values()), has_decisions, vocab_error)


def plan_paths(
    project: Project, is_wanted: Callable[[str], bool], *, unsafe: bool = False
) -> Iterator[FilePlan]:
    """For paths whose file git saw moved; with `unsafe`, for values that changed too."""
    waivers = Waivers(project)
    by_path: dict[str, list[Leftover]] = {}
    for left in leftovers(project, list(filter(is_wanted, project.markdown))):
        is_moved = left.gone.kind == "path" and (left.gone.now or left.mended)
        is_carried = unsafe and left.gone.kind in ("value", "url")
        if (is_moved or is_carried) and not waivers.accepts(STALE_REFERENCE, left.mention.place):
            by_path.setdefault(left.mention.document.path, []).append(left)
    return map(_path_plan, by_path.values())


def _why_it_stays(left: Leftover) -> str:
    return "the units differ" if left.gone.kind == "value" else "another file could be meant"


def _path_plan(found: list[Leftover]) -> FilePlan:
    first = found[0].mention
    path, content = first.document.path, first.document.content
    mended = [(left.mention, left.mended) for left in found if left.mended]
    skips = [Skip(f.mention.place, _why_it_stays(f)) for f in found if not f.mended]
    try:
        after = with_splices(content, [Splice(*mention.span, new) for mention, new in mended])
    except UnreadableError as error:
        return FilePlan(path, content, content, [], [Skip(first.place, str(error))])
    return FilePlan(path, content, after, [Change(m.place, new) for m, new in mended], skips)


def _plan_removals(project: Project, is_wanted: Callable[[str], bool]) -> list[FilePlan]:
    """Raises CheckError. A deletion can make another entry safe, so the check is asked again."""
    waivers = Waivers(project)
    removed: dict[str, list[Location]] = {}
    while True:
        # Blank lines stand in for the removed ones, so that the others keep their numbers.
        drafts = {p: _replaced(project.tree.read(p), gone, "\n") for p, gone in removed.items()}
        result = run_check(project.with_contents(drafts), "vocab", "compare_with_upstream")
        if result.status == "error":
            raise CheckError(result.message)
        obstacles: dict[Location, str] = {}
        for finding in result.findings:
            at, why = finding.locations[0], finding.obstacle_to_deleting
            at = at._replace(path=real_path(project.root, at.path))
            if why is not None and is_wanted(at.path) and not waivers.accepts(finding.rule.id, at):
                # A symlink gives a file two names, and an entry must be safe under both.
                obstacles[at] = obstacles.get(at) or why
        for at, why in obstacles.items():
            removed.setdefault(at.path, []).extend([] if why else [at])
        if all(obstacles.values()):
            break
    plans = []
    for path, gone in removed.items():
        content, changes = project.tree.read(path), [Change(at, None) for at in gone]
        skips = [Skip(at, why) for at, why in obstacles.items() if at.path == path]
        plans.append(FilePlan(path, content, _replaced(content, gone, ""), changes, skips))
    return plans


def _replaced(content: bytes, places: list[Location], by: str) -> bytes:
    file, numbers = decode(content), {at.line for at in places}
    lines = (by if n in numbers else line for n, line in enumerate(_LINE.findall(file.saved), 1))
    return file.mark + "".join(lines).encode(file.encoding)

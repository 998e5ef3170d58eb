"""Planning the removal of the vocabulary duplicates that are safe to remove."""

import re
from collections.abc import Callable

from univocal.checks.rules import run_check
from univocal.core.errors import CheckError
from univocal.core.findings import Location
from univocal.engine.accepting.waivers import Waivers
from univocal.fix.files import Change, FilePlan, Skip, real_path
from univocal.project.project import Project
from univocal.repo.encoding import decode

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def plan_removals(project: Project, is_wanted: Callable[[str], bool]) -> list[FilePlan]:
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

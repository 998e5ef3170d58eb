"""Planning the removal of the vocabulary duplicates that are safe to remove."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from univocal.core.errors import CheckError
from univocal.core.findings import Finding, Location
from univocal.engine.accepting.waivers import Waivers
from univocal.engine.checking import run_check
from univocal.fix.disk import real_path
from univocal.fix.model import Change, FilePlan, Skip
from univocal.project.project import Project
from univocal.repo.encoding import decode

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class _Draft:
    """A vocabulary less some of its lines."""

    def __init__(self, content: bytes) -> None:
        self.before = content
        self._file = decode(content)
        self.lines = dict(enumerate(_LINE.findall(self._file.saved), 1))
        """By their numbers in the original."""
        self.changes: list[Change] = []

    @property
    def content(self) -> bytes:
        return self._file.mark + "".join(self.lines.values()).encode(self._file.encoding)


def plan_removals(project: Project, is_wanted: Callable[[str], bool]) -> list[FilePlan]:
    """Raises CheckError when the vocab check cannot run.

    The check's verdicts hold for any set of deletions. But a deletion can make another entry safe,
    so it is asked again until it offers nothing that a second run would remove.
    """
    drafts: dict[str, _Draft] = {}
    waivers = Waivers(project)
    while True:
        drafted = project.with_contents({path: draft.content for path, draft in drafts.items()})
        found = list(_duplicates(drafted, drafts, is_wanted))
        waived = {at for at, finding in found if waivers.accepts(finding.rule.id, at)}
        # A symlink gives a file two names, and an entry must be safe under both.
        unsafe = {at: why for at, finding in found if (why := finding.obstacle_to_deleting)}
        safe = sorted({at for at, _ in found} - unsafe.keys() - waived)
        if not safe:
            break
        for at in safe:
            del drafts[at.path].lines[at.line]
            drafts[at.path].changes.append(Change(at, None))
    skips = [Skip(at, reason) for at, reason in unsafe.items() if at not in waived]
    return [
        FilePlan(
            path, d.before, d.content, d.changes, [s for s in skips if s.location.path == path]
        )
        for path, d in drafts.items()
    ]


def _duplicates(
    project: Project, drafts: dict[str, _Draft], is_wanted: Callable[[str], bool]
) -> Iterator[tuple[Location, Finding]]:
    """Each with its place in the real file as it was."""
    numbers: dict[str, list[int]] = {}
    # What the rules without an upstream report is left to people.
    result = run_check(project, "vocab", "compare_with_upstream")
    if result.status == "error":
        raise CheckError(result.message)
    for finding in result.findings:
        at = finding.locations[0]
        if finding.obstacle_to_deleting is not None and is_wanted(
            path := real_path(project.root, at.path)
        ):
            if path not in drafts:
                drafts[path] = _Draft(project.tree.read(path))
            if path not in numbers:
                numbers[path] = list(drafts[path].lines)
            yield at._replace(path=path, line=numbers[path][at.line - 1]), finding

"""Which task of a feature cites which of its requirements."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.ids import (
    CRITERION,
    TRACED,
    cited_ids,
    covers,
    declared_ids,
    named_requirements,
)
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Location
from univocal.core.grouping import grouped
from univocal.core.wording import clipped, listed
from univocal.markdown.model import Block

_TASK_NUMBER = r"\W*(?:Task )?((?:Phase |[A-Z]{1,5}-?)?\d+(?:\.\d+)*[a-z]?)\b"


class Task(NamedTuple):
    path: str
    line: int
    name: str
    text: str


class Row(NamedTuple):
    name: str
    text: str
    place: Location
    tasks: frozenset[Task]
    state: Literal["covered", "gap", "untraced", "dangling"]
    """Tasks need not cite every series. When they cite none of one, it is untraced, and no gap."""


class Matrix(NamedTuple):
    feature: str
    rows: list[Row]
    """Those that need work come first."""
    tasks: list[Task]
    """Those that cite something."""
    has_tasks: bool


def matrix(kb: KnowledgeBase, dangling: Mapping[Location, str]) -> Matrix:
    """`dangling` has the id that each place cites in vain."""
    specs = [page for page in kb.current_pages if "spec" in page.roles]
    plans = [_Plan(page) for page in kb.current_pages if page.roles & {"tasks", "story"}]
    rows = [row for spec in specs for row in _numbered(spec, plans)]
    rows += (row for spec in specs for row in _named(spec, plans)) if plans else ()
    citing = {own.locate(plan.page): task for plan in plans for own, task in plan.citations}
    missing = grouped((name, place) for place, name in dangling.items() if place.path in kb.paths)
    for name, places in missing.items():
        tasks = frozenset(citing[place] for place in places if place in citing)
        rows.append(Row(name, "", places[0], tasks, "dangling"))
    rows.sort(key=lambda row: row.state not in ("gap", "dangling"))
    feature = kb.scope.folder.rstrip("/") or listed(spec.path for spec in specs)
    return Matrix(feature, rows, sorted({t for row in rows for t in row.tasks}), bool(plans))


class _Plan:
    """A page of tasks."""

    def __init__(self, page: Page) -> None:
        self.page, blocks = page, page.document.blocks
        markers = ((b, page.list_marker(b)) for b in blocks if b.kind == "item" and not b.column)
        self._boxed = {block.number for block, marker in markers if marker and marker["box"]}
        self._phases = {heading for n in self._boxed for heading in blocks[n].section[-2:]}
        # A story declares its criteria beside its tasks.
        declared = declared_ids(page) if "spec" in page.roles else ()
        own = {own.block for own in declared if own.family in TRACED}
        self.tasks = {b.number: t for b in blocks if b.number not in own and (t := self._task(b))}
        """The task that each block is a part of."""
        in_tasks = (own for own in cited_ids(page) if own.block in self.tasks)
        self.citations = [(own, self.tasks[own.block]) for own in in_tasks]

    def _task(self, block: Block) -> Task | None:
        if not (head := self._head(block)):
            return None
        text = " ".join(own.text for own in self.page.row(head))
        line, found = self.page.document.locate(head, 0, 1).line, re.match(_TASK_NUMBER, text)
        return Task(self.page.path, line, found[1] if found else f"line {line}", clipped(text, 160))

    def _head(self, block: Block) -> Block | None:
        """Where there are checkboxes, other prose counts only under a heading that has some."""
        first, blocks = self.page.row(block)[0], self.page.document.blocks
        if first.kind == "cell" or first.number in self._boxed:
            return first
        if first.kind == "item" and first.depth > 1 and 0 <= first.parent < first.number:
            return self._head(blocks[first.parent])
        heading = blocks[first.section[-1]] if first.section and first.kind != "heading" else first
        if self._boxed:
            return heading if heading.number in self._phases and heading.depth > 1 else None
        return next((own for own in (first, heading) if re.match(_TASK_NUMBER, own.text)), first)


def _numbered(spec: Page, plans: list[_Plan]) -> Iterator[Row]:
    declared = {own.key: own for own in reversed(declared_ids(spec)) if own.family in TRACED}
    # Where a requirement has numbered criteria, those are the rows.
    split = {number.partition(".")[0] for family, number in declared if family == CRITERION}
    tasks = {
        own: frozenset(task for plan in plans for by, task in plan.citations if covers(by, own))
        for own in sorted(declared.values(), key=lambda own: (own.block, own.start))
        if own.family != "Requirement" or own.number not in split
    }
    # A success criterion is an outcome, which no task need build.
    traced = {own.family for own, found in tasks.items() if found} - {"SC"}
    for own, found in tasks.items():
        cells = spec.row(spec.document.blocks[own.block])
        text = " ".join(cell.text for cell in cells).removeprefix(own.name)
        state = _state(found, own.family in traced)
        yield Row(own.name, clipped(text.lstrip(" :.-–—"), 200), own.locate(spec), found, state)


def _named(spec: Page, plans: list[_Plan]) -> Iterator[Row]:
    """A requirement that has no id is cited by its name."""
    texts = [(p.page.document.blocks[n].text.lower(), t) for p in plans for n, t in p.tasks.items()]
    tasks = {
        own: frozenset(task for text, task in texts if own.name in text)
        for own in named_requirements(spec)
        if own.operation != "from"
    }
    # A name may stand in a task by chance, so one such task does not make gaps of the rest.
    is_traced = sum(map(bool, tasks.values())) > len(tasks) / 2
    for own, found in tasks.items():
        place = own.locate(spec)
        yield Row(place.text, "", place, found, _state(found, is_traced))


def _state(tasks: frozenset[Task], is_traced: bool) -> Literal["covered", "gap", "untraced"]:
    return "covered" if tasks else "gap" if is_traced else "untraced"

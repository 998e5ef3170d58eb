"""Where a page refers to the code, and what the words around say about it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from univocal.core.findings import Location
from univocal.documents.model import Block, Mark
from univocal.kb.outline import WIDEST_ROW
from univocal.kb.page import Page
from univocal.language.lists import word_set

Kind = Literal["path", "name", "call"]
"""A call is a symbol written with brackets or as a signature; a name is any other."""

_LONGEST = 200
_PATH = re.compile(
    r"(?:\./)?((?:[\w.@-]+/)*[\w.-]*\w\.[A-Za-z]\w{0,9}|(?:[\w.-]+/)+)(?::[\d,–-]+|#L\d+|::.*)?"
)
_SYMBOL = re.compile(r"(?:[\w./]+::)*(?:[\w./]+\.)?([A-Za-z_]\w{2,80})(\(.*\)| : .+)?", re.A)
_COMPOUND_NAME = re.compile(r"[a-z\d]_[a-z]|[a-z][A-Z]|[A-Z]_[A-Z]")
_BEFORE_STATUS = re.compile(r"\W{1,4}(?:is |are |status\W+)?(?:still )?", re.I)
_NOT_YET = re.compile(
    r"\b(?:planned|not (?:yet )?(?:started|implemented|written|generated)"
    r"|to be (?:added|written|implemented))\b",
    re.I,
)
_NOT_IN_CODE = re.compile(
    r"\b(?:no|not|never|without|instead|rather|former(?:ly)?|old|was|were|removed?|deleted?"
    r"|renamed?|replace[sd]?|new|will|would|future|proposed|planned|add|creates?|created"
    r"|generate[sd]?|emits?|writes?|written|outputs?|e\.g|example|such as|external|upstream)\b",
    re.I,
)


class Reference(NamedTuple):
    page: Page
    block: Block
    mark: Mark
    name: str
    kind: Kind

    def locate(self) -> Location:
        return self.page.document.locate_bytes(self.mark.source)

    @property
    def is_excused(self) -> bool:
        """Whether the words around it say that it is not in the code."""
        prose = self.block.prose
        before = prose[max(0, self.mark.start - 60) : self.mark.start].rpartition(". ")[2]
        after = prose[self.mark.end : self.mark.end + 30].partition(". ")[0]
        parts = {*re.split(r"[\W_]+", self.name.lower())[:-1], self.name}
        placeholder = parts & word_set("code", "placeholders")
        return bool(placeholder or _NOT_IN_CODE.search(f"{before} {after}") or self.planned_at)

    @property
    def planned_at(self) -> Location | None:
        """A status such as `(planned)` after the reference, in its row, or in the next bullet."""
        block, mark = self.block, self.mark
        gap = _BEFORE_STATUS.match(block.text, mark.end)
        found = _NOT_YET.match(block.text, gap.end()) if gap else None
        if found and not re.match(r" \w", block.text[found.end() : found.end() + 2]):
            return self.page.document.locate(block, *found.span())
        leads_block = mark is block.marks[0] or mark.start <= 40
        return _status_beside(self.page, block) if block.group and leads_block else None


def code_references(page: Page) -> Iterator[Reference]:
    for number, at, name, kind in page.cached("references", _as_rows):
        block = page.document.blocks[number]
        yield Reference(page, block, block.marks[at], name, kind)


def speaks_of_plans(page: Page) -> bool:
    return page.cached("plans", lambda p: any(_NOT_YET.search(b.text) for b in p.document.blocks))


def _as_rows(page: Page) -> list[tuple[int, int, str, Kind]]:
    rows = []
    for block in page.document.blocks:
        struck_until = 0
        for at, mark in enumerate(block.marks):
            if mark.kind == "struck":
                struck_until = max(struck_until, mark.end)
            elif mark.kind == "code" and mark.start >= struck_until:
                readings = _readings(block.text[mark.start : mark.end])
                rows += [(block.number, at, name, kind) for name, kind in readings]
    return rows


def _readings(written: str) -> Iterator[tuple[str, Kind]]:
    """`src/moor.py::tie_up` is a path and a symbol."""
    if len(written) > _LONGEST:
        return
    if path := _PATH.fullmatch(written):
        yield path[1].rstrip("/"), "path"
        if "::" not in written and ("/" in written or len(written.rpartition(".")[2]) <= 5):
            return
    symbol = _SYMBOL.fullmatch(written)
    if symbol and (symbol[2] or _COMPOUND_NAME.search(symbol[1])):
        yield symbol[1], "call" if symbol[2] else "name"


def _status_beside(page: Page, block: Block) -> Location | None:
    if block.kind == "cell":
        others, label = page.row(block), r"\W*(?:status\W+)?"
    else:
        others, label = page.rows.get((block.group, block.row + 1), []), r"\W*status\W+"
    for other in others[:WIDEST_ROW]:
        gap = re.match(label, other.text, re.I)
        if gap and (found := _NOT_YET.match(other.text, gap.end())):
            return page.document.locate(other, *found.span())
    return None

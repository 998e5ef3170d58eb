"""Where a page refers to the code, and what the words around say about it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.outline import WIDEST_ROW
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Location
from univocal.english.lists import word_set
from univocal.facts.mentions import Mention, Mentions
from univocal.markdown.model import Block, Mark, Span

Kind = Literal["path", "import", "name", "call", "script", "command"]
"""A call is a symbol written with brackets or as a signature; a name is any other.

A command may be a script, or else the runner's own.
"""
_Row = tuple[int, Span, Span, str, Kind, str]

_LONGEST = 200
_FILE_NAME = re.compile(r"(?:(?!::).)*(?:/(?:(?!::).)*|\w\.[A-Za-z]\w{0,4})")
_SYMBOL = re.compile(r"(?:[\w./]+::)*(?:[\w./]+\.)?([A-Za-z_]\w{2,80})(\(.*\)| : .+)?", re.A)
_COMPOUND_NAME = re.compile(r"[a-z\d]_[a-z]|[a-z][A-Z]|[A-Z]_[A-Z]")
_BEFORE_STATUS = re.compile(r"\W{1,4}(?:is |are |status\W+)?(?:still )?", re.I)
_NOT_YET = re.compile(
    r"\b(?:planned|not (?:yet )?(?:started|implemented|written|generated)"
    r"|to be (?:added|written|implemented))\b",
    re.I,
)
_GONE = re.compile(
    r"\b(?:no|not|never|without|instead|rather|former(?:ly)?|old|was|were|removed?|deleted?"
    r"|renamed?|replace[sd]?|creates?|generate[sd]?|external|upstream)\b",
    re.I,
)
_NOT_HERE_YET = re.compile(
    r"\b(?:new|will|would|future|proposed|planned|add|created|emits?|writes?|written|outputs?"
    r"|e\.g|example|such as)\b",
    re.I,
)


class Reference(NamedTuple):
    page: Page
    block: Block
    """The one that it stands in, or that leads into its code block."""
    within: Span
    span: Span
    name: str
    kind: Kind
    runner: str = ""

    def locate(self) -> Location:
        return self.page.document.locate_span(self.span)

    @property
    def is_said_to_be_gone(self) -> bool:
        return bool(_GONE.search(self._words_around))

    @property
    def is_excused(self) -> bool:
        """Whether the words around it say that it is not in the code."""
        parts = {*re.split(r"[\W_]+", self.name.lower())[:-1], self.name}
        placeholder = parts & word_set("code", "placeholders")
        is_absent = self.is_said_to_be_gone or _NOT_HERE_YET.search(self._words_around)
        return bool(placeholder or is_absent or self.planned_at)

    @property
    def _words_around(self) -> str:
        prose, (start, end) = self.block.prose, self.within
        before = prose[max(0, start - 60) : start].rpartition(". ")[2]
        return f"{before} {prose[end : end + 30].partition('. ')[0]}"

    @property
    def planned_at(self) -> Location | None:
        """A status such as `(planned)` after the reference, in its row, or in the next bullet."""
        block, (start, end) = self.block, self.within
        if start == end:
            return None
        gap = _BEFORE_STATUS.match(block.text, end)
        found = _NOT_YET.match(block.text, gap.end()) if gap else None
        if found and not re.match(r" \w", block.text[found.end() : found.end() + 2]):
            return self.page.document.locate(block, *found.span())
        leads_block = start <= max([40, *(mark.start for mark in block.marks[:1])])
        return _status_beside(self.page, block) if block.group and leads_block else None


def code_references(page: Page) -> Iterator[Reference]:
    for number, within, span, name, kind, runner in page.cached("references", _as_rows):
        yield Reference(page, page.document.blocks[number], within, span, name, kind, runner)


def speaks_of_plans(page: Page) -> bool:
    return page.cached("plans", lambda p: any(_NOT_YET.search(b.text) for b in p.document.blocks))


def _as_rows(page: Page) -> list[_Row]:
    mentions = Mentions(page.document)
    found: list[tuple[Mention, str, Kind, str]] = []
    for mention in mentions.paths():
        if path := _as_path(mention):
            found.append((mention, path, "import" if mention.form == "import" else "path", ""))
    for mention in mentions.spans():
        symbol = _SYMBOL.fullmatch(mention.text[:_LONGEST])
        is_symbol = symbol and (symbol[2] or _COMPOUND_NAME.search(symbol[1]))
        if symbol and is_symbol and (symbol[2] or not _FILE_NAME.fullmatch(mention.text)):
            found.append((mention, symbol[1], "call" if symbol[2] else "name", ""))
    for call, mention in mentions.scripts():
        kind: Kind = "script" if call.is_surely_a_script else "command"
        found.append((mention, call.name, kind, call.runner))
    return [
        (block.number, m.within or (len(block.text),) * 2, _shown(page, m), name, kind, runner)
        for m, name, kind, runner in sorted(found, key=lambda entry: entry[0].span)
        if (block := m.block)
    ]


def _as_path(mention: Mention) -> str:
    """A folder ends with a slash, a file has an extension, and in prose it has a folder."""
    path = mention.text.removeprefix("./")
    is_path = path.endswith("/") or re.search(r"\w\.[A-Za-z]\w{0,9}$", path)
    is_word = mention.form in ("prose", "command") and "/" not in mention.text.rstrip("/")
    return path.rstrip("/") if is_path and not is_word and not path.startswith("/") else ""


def _shown(page: Page, mention: Mention) -> Span:
    """A whole code span is shown with its backticks."""
    if mention.form == "span" and mention.block and mention.within:
        marks: list[Mark] = page.document.marks_over(mention.block, *mention.within)
        return page.document.characters(next(m.source for m in marks if m.kind == "code"))
    return mention.span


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

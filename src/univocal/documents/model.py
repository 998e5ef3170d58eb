"""The parsed form of a Markdown file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from univocal.findings import Location, Notice

HIDDEN = "\0"
"""Stands in `Block.prose` for each character that is not prose."""

BlockKind = Literal["heading", "paragraph", "item", "cell", "description"]
MarkKind = Literal["code", "strong", "emphasis", "link", "image", "wikilink", "struck"]
Span = tuple[int, int]

_CONTEXT_WIDTH = 160
_WIDE = re.compile(r"[^\x00-\x7f]")


class Mark(NamedTuple):
    """Inline markup over `Block.text[start:end]`."""

    kind: MarkKind
    start: int
    end: int
    target: str
    source: Span
    """The bytes of the whole markup."""


class Block(NamedTuple):
    """A heading, a paragraph, the text of a list item, a table cell, or the `description`."""

    number: int
    """Its index in `Document.blocks`."""
    kind: BlockKind
    text: str
    """As a reader sees it: one line, no markup, code included, straight quotes, plain spaces."""
    prose: str
    """`text` with HIDDEN over code, URLs, math, template tags and struck-out words."""
    marks: tuple[Mark, ...]
    pieces: tuple[int, ...]
    """For each piece of `text`: its offset there, then its first and end byte in the source."""
    section: tuple[int, ...]
    """The numbers of the headings above it, outermost first."""
    depth: int
    """A heading's level; how deep an item is nested, from 1; else 0."""
    group: int
    """Tells the document's lists and tables apart; 0 outside them."""
    row: int
    """An item's place in its list, from 1; a cell's row, with the header as 0."""
    column: int
    """A cell's column, or which of an item's paragraphs this is, from 0."""
    parent: int
    """The number of the block that leads into its list or table, or -1."""
    quoted: bool
    """Whether it stands in a block quote other than an alert."""

    def marked(self, *kinds: MarkKind) -> Iterator[Mark]:
        return (mark for mark in self.marks if mark.kind in kinds)


class Field(NamedTuple):
    """A frontmatter value, as a string, and its characters in the source."""

    value: str
    span: Span


class Comment(NamedTuple):
    """An HTML comment, with the bytes of the comment and of the block it stands in or before."""

    text: str
    source: Span
    covers: Span


class Document:
    def __init__(
        self,
        path: str,
        source: str,
        blocks: list[Block],
        metadata: dict[str, Field],
        comments: list[Comment],
        html_ids: list[str],
        notices: list[Notice],
    ) -> None:
        self.path = path
        self.source = source
        """The file's text with `\\n` line ends, for quoting. Rules read `blocks`."""
        self.blocks = blocks
        self.metadata = metadata
        """The frontmatter's top-level scalars, by lower-case key."""
        self.comments = comments
        self.html_ids = html_ids
        self.notices = notices

    @cached_property
    def title(self) -> str:
        """The first heading, if the file opens with a top-level one."""
        first = next((block for block in self.blocks if block.kind == "heading"), None)
        if first and first.depth == 1:
            return first.text.strip()
        return self.metadata["title"].value if "title" in self.metadata else ""

    def headings(self, block: Block) -> list[Block]:
        return [self.blocks[number] for number in block.section]

    def locate(self, block: Block, start: int, end: int, label: str = "") -> Location:
        """Where `block.text[start:end]` stands in the file."""
        return self.locate_span(self.span(block, start, end), label)

    def locate_bytes(self, source: Span, label: str = "") -> Location:
        return self.locate_span((self._character(source[0]), self._character(source[1])), label)

    def locate_span(self, span: Span, label: str = "") -> Location:
        """Where the characters `source[start:end]` stand."""
        start, end = span
        line = bisect_right(self._line_starts, start)
        line_start = self._line_starts[line - 1]
        before = self.source[max(line_start, start - _CONTEXT_WIDTH) : start]
        after = self.source[end : end + _CONTEXT_WIDTH].partition("\n")[0]
        column = start - line_start + 1
        return Location(self.path, line, column, self.source[start:end], label, before, after)

    def offset(self, place: Location) -> int:
        """Where in `source` a location starts."""
        return self._line_starts[place.line - 1] + place.column - 1

    def span(self, block: Block, start: int, end: int) -> Span:
        """The characters of the source that `block.text[start:end]` comes from."""
        return self._source_offset(block, start, 0), self._source_offset(block, end - 1, 1)

    def _source_offset(self, block: Block, offset: int, past: int) -> int:
        pieces = block.pieces
        at = bisect_right(range(0, len(pieces), 3), offset, key=pieces.__getitem__) * 3 - 3
        text_end = pieces[at + 3] if at + 3 < len(pieces) else len(block.text)
        first, last = self._character(pieces[at + 1]), self._character(pieces[at + 2])
        if last - first == text_end - pieces[at]:
            return first + offset - pieces[at] + past
        # A code span, an entity or a composed accent is one unit in the source.
        return last if past else first

    def _character(self, byte: int) -> int:
        ends, surplus = self._wide_characters
        return byte - surplus[bisect_right(ends, byte)]

    @cached_property
    def _wide_characters(self) -> tuple[list[int], list[int]]:
        """The end byte of each multi-byte character, and the surplus bytes up to each."""
        ends, surplus = [], [0]
        for wide in _WIDE.finditer(self.source):
            surplus.append(surplus[-1] + len(wide[0].encode()) - 1)
            ends.append(wide.end() + surplus[-1])
        return ends, surplus

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.source.split("\n"))]

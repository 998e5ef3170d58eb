"""The parsed form of a Markdown file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, NamedTuple, TypedDict
from unicodedata import normalize

from univocal.core.findings import Location, Notice
from univocal.core.grouping import grouped
from univocal.repo.encoding import Decoded

HIDDEN = "\0"
"""Stands in `Block.prose` for each character that is not prose."""

MAX_NESTING = 100

BlockKind = Literal["heading", "paragraph", "item", "cell", "description"]
MarkKind = Literal["code", "strong", "emphasis", "link", "image", "wikilink", "struck"]
Span = tuple[int, int]
_Blocks = Callable[[], list["Block"]]

_CONTEXT_WIDTH = 160
_STEP = 512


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
    pieces: bytes
    """An array: each piece's offset in `text`, then its first and end byte in the source."""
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
    variant: str
    """The tab or template branch that it stands in. What one says need not hold in the next."""
    title: str = ""
    """Of the `<details>`, table, admonition or quote that it is in; nested ones are joined."""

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


class Parsed(TypedDict):
    """A file's parse but for its blocks, as plain data, which `marshal` can store."""

    encoding: str
    fences: list[Span]
    fields: dict[str, tuple[str, Span]]
    comments: list[tuple[str, Span, Span]]
    html_ids: list[str]
    body_start: int
    code_blocks: list[tuple[str, Span]]
    includes_text: bool
    """Whether it includes text from elsewhere."""
    notices: list[tuple[int, str]]
    """A byte and a message for each."""


def unpack(packed: Any) -> Block:
    """`marshal` stores plain tuples only."""
    if marks := packed[4]:
        packed = (*packed[:4], tuple([tuple.__new__(Mark, mark) for mark in marks]), *packed[5:])
    return tuple.__new__(Block, packed)


class Document:
    """Unpacks each part of the parse on first use: a warm run needs few of them."""

    __slots__ = ("__dict__", "path")

    def __init__(
        self,
        path: str,
        content: bytes,
        digest: bytes,
        parsed: Parsed,
        blocks: _Blocks,
    ) -> None:
        self._blocks = blocks
        self.path = path
        self.content = content
        self.digest = digest
        self._parsed = parsed
        self.encoding = parsed["encoding"]
        self.html_ids = parsed["html_ids"]
        self.includes_text = parsed["includes_text"]
        self.comments = [Comment(*comment) for comment in parsed["comments"]]

    def copy_at(self, path: str) -> "Document":
        """The same content under another path. The two share all that is derived from it."""
        copy = Document.__new__(Document)
        copy.path, copy.__dict__ = path, self.__dict__
        return copy

    @property
    def notices(self) -> list[Notice]:
        places = self._parsed["notices"]
        return [Notice(self.path, self.locate_bytes((at, at)).line, why) for at, why in places]

    @cached_property
    def source(self) -> str:
        """The file's text with `\\n` line ends, for quoting. Rules read `blocks`."""
        saved = self.content.decode(self.encoding).removeprefix("\ufeff")
        return Decoded(saved, self.encoding, b"").text

    @cached_property
    def metadata(self) -> dict[str, Field]:
        """The frontmatter's top-level scalars, by lower-case key."""
        fields = self._parsed["fields"].items()
        return {key: Field(normalize("NFC", value), span) for key, (value, span) in fields}

    @cached_property
    def blocks(self) -> list[Block]:
        return self._blocks()

    @cached_property
    def rows(self) -> dict[tuple[int, int], list[Block]]:
        """The blocks of each table row and list item, by group and row."""
        return grouped(((block.group, block.row), block) for block in self.blocks if block.group)

    @cached_property
    def fences(self) -> list[Span]:
        """The characters of each code block, fenced or indented."""
        return list(map(self.characters, self._parsed["fences"]))

    @cached_property
    def code_blocks(self) -> list[tuple[str, Span]]:
        """Of each fence that holds anything: its lower-case language, and the characters in it."""
        return [(language, self.characters(at)) for language, at in self._parsed["code_blocks"]]

    @cached_property
    def github_anchors(self) -> list[str]:
        from univocal.markdown.anchors import github_anchors  # It renders the page.

        return github_anchors(self.source[self._parsed["body_start"] :])

    @cached_property
    def undefined_labels(self) -> list[tuple[str, Span]]:
        """The label and characters of each `[text][label]` that leads nowhere."""
        return [
            (block.text[slice(*found.span(1))], (start, end))
            for block in self.blocks
            if "][" in block.prose
            for found in re.finditer(r"(?<![\w\]])\[[^][]+\]\[([^][^\0][^][]*)\]", block.prose)
            for start, end in [self.span(block, *found.span())]
            if "\\" not in self.source[max(start - 1, 0) : end]
        ]

    @cached_property
    def defines_labels(self) -> bool:
        """Whether it has a line such as `[label]: target` outside code."""
        lines = re.finditer(r"(?m)^[ >]*+\[[^][^\n][^][\n]*+\]:", self.source)
        return any(all(not a <= line.end() < b for a, b in self.fences) for line in lines)

    @cached_property
    def title(self) -> str:
        """The first heading, if the file opens with a top-level one."""
        first = next((block for block in self.blocks if block.kind == "heading"), None)
        if first and first.depth == 1:
            return first.text.strip()
        return self.metadata["title"].value if "title" in self.metadata else ""

    def may_lack_anchors_of(self, before: "Document") -> bool:
        """Not if all that makes anchors is the same. To list them, the page must be rendered."""
        return self._anchor_makers() != before._anchor_makers()

    def _anchor_makers(self) -> list[str]:
        headings = [block.text for block in self.blocks if block.kind == "heading"]
        markup = r"(?mi)<h\d[^<]*|^.*(?:[#<]|-->|```|~~~|\]:).*|^.*\n[ >]*[=-]+\s*$"
        return [*headings, *self.html_ids, *re.findall(markup, self.source)]

    def block_at(self, offset: int) -> Block | None:
        """The last one that starts at or before this character of the source."""
        step = min(offset, len(self.source)) // _STEP
        byte = self._bytes_by_step[step] + len(self.source[step * _STEP : offset].encode())
        at = bisect_right(self.blocks, byte, key=lambda b: memoryview(b.pieces).cast("I")[1])
        return self.blocks[at - 1] if at else None

    def headings(self, block: Block) -> list[Block]:
        return [self.blocks[number] for number in block.section]

    def marks_over(self, block: Block, start: int, end: int) -> list[Mark]:
        """Those that overlap `block.text[start:end]`."""
        return [mark for mark in block.marks if mark.start < end and start < mark.end]

    def locate(self, block: Block, start: int, end: int, label: str = "") -> Location:
        """Where `block.text[start:end]` stands in the file."""
        return self.locate_span(self.span(block, start, end), label)

    def locate_bytes(self, source: Span, label: str = "") -> Location:
        return self.locate_span(self.characters(source), label)

    def characters(self, source: Span) -> Span:
        """The characters that these bytes of the source are."""
        return self._character(source[0]), self._character(source[1])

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
        pieces = memoryview(block.pieces).cast("I")
        at = bisect_right(pieces[::3], offset) * 3 - 3
        text_end = pieces[at + 3] if at + 3 < len(pieces) else len(block.text)
        first, length = self._character(pieces[at + 1]), text_end - pieces[at]
        if pieces[at + 2] - pieces[at + 1] != length:
            last = self._character(pieces[at + 2])
            if last - first != length:  # A code span, an entity or a composed accent is one unit.
                return last if past else first
        return first + offset - pieces[at] + past

    def _character(self, byte: int) -> int:
        """How many characters come before this byte of the source."""
        if self.source.isascii():
            return byte
        step = bisect_right(steps := self._bytes_by_step, byte) - 1
        return step * _STEP + len(self._encoded[steps[step] : byte].decode("utf-8", "ignore"))

    @cached_property
    def _encoded(self) -> bytes:
        return self.content if (encoded := self.source.encode()) == self.content else encoded

    @cached_property
    def _bytes_by_step(self) -> list[int]:
        steps = (self.source[at - _STEP : at] for at in range(_STEP, len(self.source) + 1, _STEP))
        return list(accumulate(map(len, map(str.encode, steps)), initial=0))

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.source.split("\n")], initial=0))

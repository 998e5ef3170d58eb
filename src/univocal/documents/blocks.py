"""Turning the Markdown parser's events into blocks."""

from __future__ import annotations

import re
from typing import Any

import pyromark

from univocal.documents.inline import Inline
from univocal.documents.model import HIDDEN, Block, BlockKind, Comment, MarkKind, Span
from univocal.errors import UnreadableError

MAX_NESTING = 100

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)
_STYLES: dict[str, MarkKind] = {
    "Strong": "strong",
    "Emphasis": "emphasis",
    "Strikethrough": "struck",
}
_HTML_STYLES: dict[str, MarkKind] = {
    **dict.fromkeys(("code", "kbd", "samp", "tt", "var", "pre", "script", "style"), "code"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "dfn"), "emphasis"),
}
_HIDING = ("code", "struck", "image")
_TRANSPARENT_TAGS = frozenset(("a", "abbr", "ins", "mark", "small", "span", "u", "wbr"))
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_HTML_ID = re.compile(r"""\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_COMMENT = re.compile(rb"<!--(.*?)(?:-->|\Z)", re.S)
_OPENING_COMMENT = re.compile(
    rb"^([ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(<!--(?:(?!-->).)*+-->)(?=[ \t]*+[^\s<])", re.M
)


def _as_inline_tag(found: re.Match[bytes]) -> bytes:
    """A comment that opens a line makes all of the line HTML, though a reader sees its words."""
    return found[1] + b"<wbr".ljust(len(found[2]) - 1) + b">"


class _Container:
    """An open list or table."""

    __slots__ = ("column", "group", "parent", "row")

    def __init__(self, group: int, parent: int) -> None:
        self.group, self.parent = group, parent
        self.row = self.column = 0


class BlockReader:
    """Reads stretches of Markdown into `blocks`, `comments` and `html_ids`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.comments: list[Comment] = []
        self.html_ids: list[str] = []
        self._inline = Inline()
        self._kind: BlockKind | None = None
        self._level = 0
        self._section: tuple[int, ...] = ()
        self._containers: list[_Container] = []
        self._quotes: list[bool] = []
        self._groups = 0
        self._unplaced: list[tuple[str, Span]] = []
        """Comments that wait for the block which they stand in or before."""
        self._row: Span = (0, 0)
        self._label_is_target = False
        self._markdown = b""
        self._offset = 0

    def read(self, markdown: str, offset: int, kind: BlockKind | None = None) -> None:
        """Read `markdown`, which starts at byte `offset`; with `kind`, all of it is that kind."""
        self._markdown, self._offset, self._kind = markdown.encode(), offset, kind
        if "<!--" in markdown:
            markdown = _OPENING_COMMENT.sub(_as_inline_tag, self._markdown).decode()
        in_code = False
        events: Any = pyromark.events_with_range(markdown, options=_OPTIONS)
        for event, place in events:
            start, end = place["start"] + offset, place["end"] + offset
            if type(event) is str:
                if event == "Rule":
                    self._finish_block()
                elif not self._inline.parts or not self._inline.parts[-1].endswith(" "):
                    self._inline.add(" ", start, end)
                continue
            name, value = event.popitem()
            if name == "Text":
                if not in_code:
                    self._inline.add_text(value, start, end)
            elif name == "Start":
                tag, attributes = (value, None) if type(value) is str else value.popitem()
                in_code = tag == "CodeBlock"
                self._start(tag, attributes, start, end)
            elif name == "End":
                in_code = False
                self._end(value if type(value) is str else next(iter(value)), end)
            elif name == "Code":
                self._inline.add_code(value, start, end)
            elif name == "InlineHtml":
                self._inline_html(value, start, end)
            elif name in ("InlineMath", "DisplayMath"):
                self._inline.add_hidden(value or HIDDEN, start, end)
        self._finish_block()
        self._place_comments((0, 0))

    def _start(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag in _STYLES:
            self._inline.open(_STYLES[tag], "", start)
        elif tag in ("Link", "Image"):
            self._start_link(tag, attributes, start)
        else:
            if self._inline.parts:
                self._finish_block()
            self._start_block(tag, attributes, start, end)

    def _start_link(self, tag: str, link: Any, start: int) -> None:
        style, target = link["link_type"], link["dest_url"]
        kind: MarkKind = "image" if tag == "Image" else "link"
        if tag == "Link" and not isinstance(style, str):
            kind = "wikilink"
        self._inline.open(kind, f"mailto:{target}" if style == "Email" else target, start)
        # Where the label is the target itself, it is no prose.
        self._label_is_target = style in ("Autolink", "Email", {"WikiLink": {"has_pothole": False}})

    def _start_block(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag == "HtmlBlock":
            self._html(start, end)
            return
        if self._unplaced:
            self._place_comments((start, end))
        if tag == "Item":
            self._containers[-1].row += 1
            self._containers[-1].column = 0
        elif tag == "Heading":
            self._level = int(attributes["level"][1])
        elif tag in ("TableHead", "TableRow"):
            self._containers[-1].row += tag == "TableRow"
            self._containers[-1].column = 0
            self._row = (start, end)
        elif tag in ("List", "Table"):
            self._groups += 1
            self._containers.append(_Container(self._groups, len(self.blocks) - 1))
        elif tag == "BlockQuote":
            self._quotes.append(attributes is None)
        if len(self._containers) + len(self._quotes) > MAX_NESTING:
            raise UnreadableError(f"its lists or quotes are nested over {MAX_NESTING} levels deep")

    def _end(self, tag: str, end: int) -> None:
        if tag in _STYLES:
            self._inline.close(_STYLES[tag], end, hide=tag == "Strikethrough")
        elif tag == "Link":
            self._inline.close("link", end, hide=self._label_is_target)
        elif tag == "Image":
            self._inline.close("image", end, hide=True)
        elif tag == "TableCell":
            if self._unplaced:
                self._place_comments(self._row)
            self._finish_block("cell")
            self._containers[-1].column += 1
        elif tag == "Heading":
            self._finish_block("heading")
        else:
            self._finish_block()
            if tag in ("List", "Table"):
                self._containers.pop()
            elif tag == "BlockQuote":
                self._quotes.pop()

    def _finish_block(self, kind: BlockKind | None = None) -> None:
        inline = self._inline
        if not inline.parts:
            if not inline.marks:
                return
            inline.add(HIDDEN, *inline.marks[0].source)  # A link or image with no words.
        self._inline = Inline()
        if self._unplaced:
            covered = (min(inline.pieces[1], self._unplaced[0][1][0]), inline.pieces[-1])
            self._place_comments(covered)
        kind = self._kind or kind or ("item" if self._containers else "paragraph")
        number, depth, group, row, column, parent = len(self.blocks), 0, 0, 0, 0, -1
        if kind == "heading":
            depth = self._level
            self._section = tuple(n for n in self._section if self.blocks[n].depth < depth)
        elif kind in ("item", "cell"):
            box = self._containers[-1]
            group, row, column, parent = box.group, box.row, box.column, box.parent
            if kind == "item":
                depth = len(self._containers)
                box.column += 1
        text, prose = inline.finish()
        marks = tuple(sorted(inline.marks, key=lambda m: m.source[0])) if inline.marks else ()
        where = (self._section, depth, group, row, column, parent, True in self._quotes)
        self.blocks.append(Block(number, kind, text, prose, marks, tuple(inline.pieces), *where))
        if kind == "heading":
            self._section += (number,)

    def _inline_html(self, html: str, start: int, end: int) -> None:
        self._html(start, end)
        tag = _TAG.match(html)
        if tag is None:
            return
        closes, name = tag[1], tag[2].lower()
        if name in _HTML_STYLES and closes:
            self._inline.close(_HTML_STYLES[name], end, hide=_HTML_STYLES[name] in _HIDING)
        elif name in _HTML_STYLES:
            self._inline.open(_HTML_STYLES[name], "", start)
        elif name == "br":
            self._inline.add(" ", start, end)
        elif name not in _TRANSPARENT_TAGS:
            # Often a placeholder such as <name>: the words around it are not neighbours.
            self._inline.add(HIDDEN, start, end)

    def _html(self, start: int, end: int) -> None:
        html = self._markdown[start - self._offset : end - self._offset]
        for comment in _COMMENT.finditer(html):
            source = (start + comment.start(), start + comment.end())
            self._unplaced.append((comment[1].decode().strip(), source))
        self.html_ids += _HTML_ID.findall(_COMMENT.sub(b"", html).decode())

    def _place_comments(self, covers: Span) -> None:
        self.comments += [Comment(text, source, covers) for text, source in self._unplaced]
        self._unplaced.clear()

"""Turning the Markdown parser's events into blocks."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

import pyromark

from univocal.core.errors import UnreadableError
from univocal.documents.dialects.signs import signs_of_dialect
from univocal.documents.inline import Inline, needs_composing
from univocal.documents.model import (
    HIDDEN,
    MAX_NESTING,
    Block,
    BlockKind,
    Comment,
    Mark,
    MarkKind,
    Span,
)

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
        self.includes_text = False
        self._inline = Inline()
        self._kind: BlockKind | None = None
        self._level = 0
        self._section: tuple[int, ...] = ()
        self._levels: list[int] = []
        """Those of the headings in `_section`."""
        self._containers: list[_Container] = []
        self._quotes: list[bool] = []
        self._groups = 0
        self._unplaced: list[tuple[str, Span]] = []
        """Comments that wait for the block which they stand in or before."""
        self._row: Span = (0, 0)
        self._cell_end = 0
        self._label_is_target = False
        self._markdown = b""

    def read(self, markdown: str, offset: int, kind: BlockKind | None = None) -> None:
        """Read `markdown`, which starts at byte `offset`; with `kind`, all of it is that kind."""
        # Blank lines stand for what comes before, so the parser's offsets are the file's.
        source = b"\n" * offset + markdown.encode()
        self._kind = kind
        if signs := signs_of_dialect(source, offset):
            self._read_dialect(source, signs)
        else:
            self._read_plain(source)

    def _read_dialect(self, source: bytes, signs: list[int]) -> None:
        from univocal.documents.dialects.translator import Translator  # Its patterns cost time.

        translator = Translator(source)
        translation = translator.translate(signs)
        self.html_ids += translator.tags.ids
        self.includes_text |= translator.tags.includes_text
        blocks, comments = len(self.blocks), len(self.comments)
        self._read_plain(translation.markdown if translation else source)
        if translation:
            self.blocks[blocks:] = map(translation.block, self.blocks[blocks:])
            self.comments[comments:] = map(translation.comment, self.comments[comments:])

    def _read_plain(self, markdown: bytes) -> None:
        self._markdown = markdown
        if b"<!--" in markdown:
            markdown = _OPENING_COMMENT.sub(_as_inline_tag, markdown)
        text = markdown.decode()
        events = pyromark.events_with_range(text, options=_OPTIONS)
        self._read_events(events, is_composed=not needs_composing(text))
        self._finish_block()
        self._place_comments((0, 0))

    def _read_events(self, events: Any, is_composed: bool) -> None:
        # The hottest loop of a cold run: the commonest events come first, and make no call.
        inline, in_code = self._inline, False
        parts, pieces = inline.parts, inline.pieces
        for event, place in events:
            if type(event) is str:
                if event == "Rule":
                    self._finish_block()
                elif not parts or parts[-1][-1:] != " ":
                    parts.append(" ")
                    pieces += (0, place["start"], place["end"])
                continue
            name, value = event.popitem()
            if name == "Text":
                if in_code:
                    continue
                if is_composed and "  " not in value:
                    parts.append(value)
                    pieces += (0, place["start"], place["end"])
                else:
                    inline.add_text(value, place["start"], place["end"])
            elif name == "Start":
                if value == "Paragraph" or value == "TableCell":
                    if parts or self._unplaced:
                        self._start(value, None, place["start"], place["end"])
                elif type(value) is str:
                    self._start(value, None, place["start"], place["end"])
                else:
                    tag, attributes = value.popitem()
                    in_code = tag == "CodeBlock"
                    self._start(tag, attributes, place["start"], place["end"])
            elif name == "End":
                if value == "Item" or value == "Paragraph":
                    self._finish_block()
                else:
                    in_code = False
                    self._end(value if type(value) is str else value.popitem()[0], place["end"])
            elif name == "Code":
                number, source = len(parts), (place["start"], place["end"])
                inline.marks.append(Mark("code", number, number + 1, "", source))
                inline.hidden.append((number, number + 1))
                parts.append(value)
                pieces += (0, *source)
            elif name == "InlineHtml":
                self._inline_html(value, place["start"], place["end"])
            elif name in ("InlineMath", "DisplayMath"):
                self._math(value, place["start"], place["end"])

    def _math(self, formula: str, start: int, end: int) -> None:
        following = self._markdown[end : end + 1]
        # As in "$5-$10" and "$HOME or /home/$USER".
        if following.isdigit() or (" " in formula and (following.isalpha() or following == b"{")):
            self._inline.add_text(f"${formula}$", start, end)
        else:
            self._inline.add_hidden(formula or HIDDEN, start, end)

    def _start(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag in _STYLES:
            self._inline.open(_STYLES[tag], "", start)
        elif tag in ("Link", "Image"):
            self._start_link(tag, attributes, start)
        else:
            if self._inline.parts:
                self._finish_block()
            if self._unplaced and tag != "HtmlBlock":
                self._place_comments((start, end))
            if tag != "Paragraph" and tag != "TableCell":
                self._start_block(tag, attributes, start, end)

    def _start_link(self, tag: str, link: Any, start: int) -> None:
        style, target = link["link_type"], unicodedata.normalize("NFC", link["dest_url"])
        kind: MarkKind = "image" if tag == "Image" else "link"
        if not isinstance(style, str):
            kind = "wikilink"
        self._inline.open(kind, f"mailto:{target}" if style == "Email" else target, start)
        # Where the label is the target itself, it is no prose.
        self._label_is_target = style in ("Autolink", "Email", {"WikiLink": {"has_pothole": False}})

    def _start_block(self, tag: str, attributes: Any, start: int, end: int) -> None:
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
        elif tag == "HtmlBlock":
            self._html(start, end)
        if len(self._containers) + len(self._quotes) > MAX_NESTING:
            raise UnreadableError(f"its lists or quotes are nested over {MAX_NESTING} levels deep")

    def _end(self, tag: str, end: int) -> None:
        if tag == "TableCell":
            if self._unplaced:
                self._place_comments(self._row)
            self._finish_block("cell")
            self._containers[-1].column += 1
            self._cell_end = end
        elif tag in _STYLES:
            self._inline.close(_STYLES[tag], end, hide=tag == "Strikethrough")
        elif tag == "Link":
            self._inline.close("link", end, hide=self._label_is_target)
        elif tag == "Image":
            self._inline.close("image", end, hide=True)
        elif tag == "Heading":
            self._finish_block("heading")
        elif tag in ("TableHead", "TableRow"):
            # The parser drops what follows the last column, and a waiver may stand there.
            if self._markdown[self._cell_end : end].lstrip(b" \t|").startswith(b"<!--"):
                self._html(self._cell_end, end)
                self._place_comments(self._row)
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
        text, prose, marks, pieces = inline.finish()
        if self._unplaced:
            self._place_comments((min(pieces[1], self._unplaced[0][1][0]), pieces[-1]))
        kind = self._kind or kind or ("item" if self._containers else "paragraph")
        number, depth, group, row, column, parent = len(self.blocks), 0, 0, 0, 0, -1
        if kind == "heading":
            depth = self._level
            while self._levels and self._levels[-1] >= depth:
                self._levels.pop()
            self._section = self._section[: len(self._levels)]
        elif kind in ("item", "cell"):
            box = self._containers[-1]
            group, row, column, parent = box.group, box.row, box.column, box.parent
            if kind == "item":
                depth = len(self._containers)
                box.column += 1
        section, quoted = self._section, True in self._quotes
        self.blocks.append(Block(
            number, kind, text, prose, marks, pieces,
            section, depth, group, row, column, parent, quoted, "",
        ))  # fmt: skip
        if kind == "heading":
            self._section += (number,)
            self._levels.append(depth)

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
        html = self._markdown[start:end]
        for comment in _COMMENT.finditer(html):
            source = (start + comment.start(), start + comment.end())
            self._unplaced.append((comment[1].decode().strip(), source))
        self.html_ids += _HTML_ID.findall(_COMMENT.sub(b"", html).decode())

    def _place_comments(self, covers: Span) -> None:
        self.comments += [Comment(text, source, covers) for text, source in self._unplaced]
        self._unplaced.clear()

"""Turning the Markdown parser's events into blocks."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING, Any

import pyromark

from univocal.core.errors import UnreadableError
from univocal.markdown.brackets import literal_brackets
from univocal.markdown.dialects.signs import signs_of_dialect
from univocal.markdown.fences import Fence, hiding_prose
from univocal.markdown.html.attributes import attributes as tag_attributes
from univocal.markdown.html.attributes import media_addresses
from univocal.markdown.html.elements import CELLS, LISTS, Container, Elements
from univocal.markdown.inline import Inline, needs_composing
from univocal.markdown.model import (
    HIDDEN,
    MAX_NESTING,
    Block,
    BlockKind,
    Comment,
    Mark,
    MarkKind,
    Span,
)
from univocal.markdown.prices import is_math
from univocal.markdown.unread import UNREAD_ADMONITION, is_unread_admonition, unread_html

if TYPE_CHECKING:
    from univocal.markdown.dialects.translation import Translation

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
    **dict.fromkeys(("code", "kbd", "samp", "tt", "var", "pre", "script", "style", "svg"), "code"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "dfn"), "emphasis"),
}
_HIDING = ("code", "struck", "image")
_TRANSPARENT_TAGS = frozenset(("abbr", "big", "font", "ins", "mark", "small", "span", "u", "wbr"))
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_HTML_ID = re.compile(r"""\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_LONGEST_LABEL = 80
_MEDIA = ("img", "source", "video", "audio")
_LINE_OF_HTML = re.compile(rb"\n[-*+>\d.) \t]*+<(?:/?[A-Za-z]|!--(?!.*-->[ \t]*+$))", re.M)
_MARKER = re.compile(rb"[ \t]*+<\?(/?)([a-z][\w-]*+)((?: \d{1,4}){0,2})\?>")
_CONFLICT = "it has merge conflict markers; every side was read, so resolve the conflict"
# These stand for a dollar sign that must not open math, and for brackets of no wikilink.
_MASKS = "\x1a\x0e\x0f"
_MASK = bytes.maketrans(b"$[]", _MASKS.encode())
_UNMASK = str.maketrans(_MASKS, "$[]")
_TWO_DOLLARS = re.compile(r"\$(?!\s)(?:[^$\n]++|\n(?!\n))++(?<!\s)\$")
_COMMENT = re.compile(rb"<!--(.*?)(?:-->|\Z)", re.S)
_OPENING_COMMENT = re.compile(
    rb"^([ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(<!--(?:(?!-->).)*+-->)(?=[ \t]*+[^\s<])", re.M
)


def _as_inline_tag(found: re.Match[bytes]) -> bytes:
    """A comment that opens a line makes all of the line HTML, though a reader sees its words."""
    return found[1] + b"<wbr".ljust(len(found[2]) - 1) + b">"


def _prices(text: str, markdown: bytes) -> list[int]:
    """Where the dollar signs stand that the parser wrongly paired."""
    signs = []
    for event, place in pyromark.events_with_range(text, options=_OPTIONS):
        if type(event) is dict and "InlineMath" in event:
            start, end = place["start"], place["end"]
            if not is_math(event["InlineMath"], markdown[end : end + 1]):
                signs += [start, end - 1]
    return [at for at in signs if markdown[at : at + 1] == b"$"]


class BlockReader:
    """Reads stretches of Markdown into `blocks`, `fences`, `comments`, `html_ids` and `notices`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.fences: list[Span] = []
        self.comments: list[Comment] = []
        self.html_ids: list[str] = []
        self.notices: list[tuple[int, str]] = []
        """A byte of the source and a message for each."""
        self.includes_text = False
        self._elements = Elements()
        self._link_tag_end = 0
        """Where the `<a href>` ends that is still open."""
        self._is_masked = False
        self._inline = Inline()
        self._kind: BlockKind | None = None
        self._level = 0
        self._section: tuple[int, ...] = ()
        self._levels: list[int] = []
        """Those of the headings in `_section`."""
        self._containers: list[Container] = []
        self._quotes: list[bool] = []
        self._quote_labels: list[str] = []
        self._fenced: list[Fence] = []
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
        blocks, comments, notices = len(self.blocks), len(self.comments), len(self.notices)
        fences = len(self.fences)
        translations: list[Translation] = []
        for step in (self._translate_conflicts, self._translate_dialect, self._translate_html):
            if translation := step(source, offset):
                source = translation.markdown
                translations.append(translation)
                if len(translations) == 1:
                    notices = len(self.notices)
        self._read_plain(source)
        for translation in reversed(translations):
            self.blocks[blocks:] = map(translation.block, self.blocks[blocks:])
            self.fences[fences:] = map(translation.span, self.fences[fences:])
            self.comments[comments:] = map(translation.comment, self.comments[comments:])
            self.notices[notices:] = map(translation.notice, self.notices[notices:])

    def _translate_conflicts(self, source: bytes, _offset: int) -> Translation | None:
        if b"<<<<<<<" not in source:
            return None
        from univocal.markdown.conflicts import without_markers

        found = without_markers(source)
        if found is None:
            return None
        self.notices.append((found[1], _CONFLICT))
        return found[0]

    def _translate_dialect(self, source: bytes, offset: int) -> Translation | None:
        signs = signs_of_dialect(source, offset)
        if not signs:
            return None
        from univocal.markdown.dialects.translator import Translator  # Its patterns cost time.

        translator = Translator(source)
        translation = translator.translate(signs)
        self.html_ids += translator.tags.ids
        self.includes_text |= translator.tags.includes_text
        return translation

    def _translate_html(self, source: bytes, offset: int) -> Translation | None:
        if b"<" not in source or not _LINE_OF_HTML.search(b"\n" + source[offset:]):
            return None
        from univocal.markdown.html.translator import HtmlTranslator

        translator = HtmlTranslator(source)
        translation = translator.translate(offset)
        self.html_ids += translator.ids
        return translation

    def _read_plain(self, markdown: bytes) -> None:
        self._markdown = markdown
        if b"<!--" in markdown:
            markdown = _OPENING_COMMENT.sub(_as_inline_tag, markdown)
        text = markdown.decode()
        self._is_masked = False
        if not any(mask in text for mask in _MASKS):
            if _TWO_DOLLARS.search(text):
                # The parser takes all between two prices for a formula, and skips its markup.
                text = self._mask(text, _prices(text, markdown))
            if "[[" in text:
                text = self._mask(text, literal_brackets(text, _OPTIONS))
        events = pyromark.events_with_range(text, options=_OPTIONS)
        self._read_events(events, is_composed=not needs_composing(text))
        self.notices += hiding_prose(self._markdown, self._fenced)
        self._fenced.clear()
        self._finish_block()
        self._close_element(None, len(markdown))
        self._place_comments((0, 0))

    def _mask(self, text: str, literal: list[int]) -> str:
        self._is_masked |= bool(literal)
        masked = bytearray(text.encode())
        for at in literal:
            masked[at] = _MASK[masked[at]]
        return masked.decode()

    def _read_events(self, events: Any, is_composed: bool) -> None:
        # The hottest loop of a cold run: the commonest events come first, and make no call.
        inline, in_code, fence, code_end = self._inline, False, -1, 0
        parts, pieces = inline.parts, inline.pieces
        for event, place in events:
            if type(event) is str:
                if event == "Rule":
                    self._finish_block()
                elif parts and parts[-1][-1:] != " ":
                    parts.append(" ")
                    pieces += (0, place["start"], place["end"])
                continue
            name, value = event.popitem()
            if name == "Text":
                if in_code:
                    code_end = place["end"] if code_end or value.strip() else 0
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
                    if in_code := tag == "CodeBlock":
                        fence, code_end = -1 if attributes == "Indented" else place["start"], 0
                    self._start(tag, attributes, place["start"], place["end"])
            elif name == "End":
                if value == "Item" or value == "Paragraph":
                    self._finish_block()
                else:
                    if in_code and fence >= 0:
                        self._end_fence(fence, code_end, place["end"])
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
        is_inline = end - start == len(formula.encode()) + 2
        if is_inline and not is_math(formula, self._markdown[end : end + 1]):
            self._inline.add_text(f"${formula}$", start, end)
        else:
            self._inline.add_hidden(formula or HIDDEN, start, end)

    def _end_fence(self, start: int, code_end: int, end: int) -> None:
        closer = self._markdown[code_end or start : end].strip(b"> \t\n")
        self._fenced.append(Fence(start, end, bool(closer) and (code_end > 0 or b"\n" in closer)))

    def _label_over(self, start: int) -> str:
        """A short line that ends in a colon names the subject of the quote or element under it."""
        last = self.blocks[-1] if self.blocks else None
        if not last or last.kind != "paragraph" or len(last.text) > _LONGEST_LABEL:
            return ""
        is_adjacent = not self._markdown[last.pieces[-1] : start].strip(b"*_> \t\n")
        return last.text[:-1] if is_adjacent and last.text.endswith(":") else ""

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
            self._containers.append(Container(self._groups, len(self.blocks) - 1))
        elif tag == "BlockQuote":
            self._quotes.append(attributes is None)
            self._quote_labels.append(self._label_over(start))
        elif tag == "HtmlBlock":
            self._html_block(start, end)
        elif tag == "CodeBlock":
            self.fences.append((start, end))
            if self.blocks and is_unread_admonition(
                self.blocks[-1].text, self._markdown[start:end]
            ):
                self.notices.append((start, UNREAD_ADMONITION))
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
                self._quote_labels.pop()

    def _finish_block(self, kind: BlockKind | None = None) -> None:
        inline = self._inline
        if self._link_tag_end:  # It wraps whole blocks, or nothing closes it.
            self._close_link(max([self._link_tag_end, *inline.pieces[-1:]]))
        if not inline.parts:
            if not inline.marks:
                return
            inline.add(HIDDEN, *inline.marks[0].source)  # A link or image with no words.
        text, prose, marks, pieces = inline.finish()
        if self._is_masked:
            text, prose = text.translate(_UNMASK), prose.translate(_UNMASK)
            marks = tuple(m._replace(target=m.target.translate(_UNMASK)) for m in marks)
        element = self._elements.top
        if self._unplaced and (table_row := self._elements.row()):
            table_row.comments += self._unplaced
            self._unplaced.clear()
        if self._unplaced:
            starts = (pieces[1], self._unplaced[0][1][0], *(mark.source[0] for mark in marks))
            self._place_comments((min(starts), pieces[-1]))
        box = self._containers[-1] if self._containers else None
        owner = element.owner
        if kind is None and element.level:
            kind, self._level = "heading", element.level
        elif not kind and owner and element.part and owner.markdown_depth == len(self._containers):
            kind, box = "cell" if owner.name == "table" else "item", owner.box
        kind = self._kind or kind or ("item" if box else "paragraph")
        number, depth, group, row, column, parent = len(self.blocks), 0, 0, 0, 0, -1
        if kind == "heading":
            depth = self._level
            while self._levels and self._levels[-1] >= depth:
                self._levels.pop()
            self._section = self._section[: len(self._levels)]
        elif box and kind in ("item", "cell"):
            group, row, column, parent = box.group, box.row, box.column, box.parent
            if kind == "item":
                depth = len(self._containers) + element.lists
                box.column += 1
        section, quoted = self._section, element.quoted or True in self._quotes
        title = " ".join([element.title, *self._quote_labels]).strip()
        self.blocks.append(Block(
            number, kind, text, prose, marks, pieces,
            section, depth, group, row, column, parent, quoted, "", title,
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
        elif name == "a":
            self._anchor(html, start, end, closes=bool(closes))
        elif name in _MEDIA and (addresses := media_addresses(html)):
            for address in addresses:
                self._inline.open("image", address, start)
                self._inline.add(HIDDEN, start, end)
                self._inline.close("image", end, hide=True)
        elif name == "br":
            self._inline.add(" ", start, end)
        elif name not in _TRANSPARENT_TAGS:
            # Often a placeholder such as <name>: the words around it are not neighbours.
            self._inline.add(HIDDEN, start, end)

    def _anchor(self, html: str, start: int, end: int, *, closes: bool) -> None:
        address = "" if closes else tag_attributes(html).get("href")
        if self._link_tag_end:  # Links do not nest: the next `<a>` ends this one too.
            self._close_link(end if closes else start)
        if address:
            self._inline.open("link", address, start)
            self._link_tag_end = end

    def _close_link(self, end: int) -> None:
        self._inline.close("link", end)
        self._link_tag_end = 0

    def _html_block(self, start: int, end: int) -> None:
        marker = _MARKER.match(self._markdown, start, end)
        if marker is None:
            self._html(start, end)
            if unread := unread_html(self._markdown, start, end):
                self.notices.append((start + unread[0], unread[1]))
        elif marker[1]:
            self._html(marker.end(), end)
            self._close_element(marker[2].decode(), marker.end())
        elif marker[2] not in (b"hr", b"pre"):
            self._open_element(marker[2].decode(), list(map(int, marker[3].split())), start)

    def _open_element(self, name: str, numbers: list[int], start: int) -> None:
        element = self._elements.open(name, start)
        element.first_block = len(self.blocks)
        owner = element.owner
        if name in ("example", "examples"):
            element.add_title("Example")
        elif name != "table" and name not in LISTS and (label := self._label_over(start)):
            element.add_title(label)
        if name == "table" or name in LISTS:
            self._groups += 1
            element.owner, element.part = element, ""
            element.markdown_depth = len(self._containers)
            element.box = Container(self._groups, len(self.blocks) - 1)
            element.box.row = -1 if numbers == [1] else 0  # A header is row 0.
        elif owner and name == ("tr" if owner.name == "table" else "li"):
            owner.start_row()
        elif owner and owner.name == "table" and name in CELLS:
            owner.start_cell(*numbers)
        else:
            return
        if name not in CELLS:
            element.comments, self._unplaced = self._unplaced, []

    def _close_element(self, name: str | None, end: int) -> None:
        for element in self._elements.close(name):
            covers = (element.start, end)
            self.comments += [Comment(*comment, covers) for comment in element.comments]
            if element.name in CELLS and self._elements.top.name == "tr":
                self._elements.top.comments += self._unplaced
                self._unplaced.clear()
            elif element.name == name and len(self.blocks) > element.first_block:
                self._place_comments(covers)
            if element.name in ("summary", "caption") and self._elements.top.name:
                titles = self.blocks[element.first_block : element.first_block + 3]
                self._elements.top.add_title(" ".join(b.text for b in titles).replace(HIDDEN, ""))

    def _html(self, start: int, end: int) -> None:
        html = self._markdown[start:end]
        for comment in _COMMENT.finditer(html):
            source = (start + comment.start(), start + comment.end())
            self._unplaced.append((comment[1].decode().strip(), source))
        self.html_ids += _HTML_ID.findall(_COMMENT.sub(b"", html).decode())

    def _place_comments(self, covers: Span) -> None:
        self.comments += [Comment(text, source, covers) for text, source in self._unplaced]
        self._unplaced.clear()

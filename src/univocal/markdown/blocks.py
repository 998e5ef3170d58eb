"""Turning the Markdown parser's events into blocks."""

import re
import unicodedata
from itertools import count
from typing import TYPE_CHECKING, Any

import pyromark

from univocal.core.errors import UnreadableError
from univocal.core.patterns import lazy
from univocal.markdown import syntax
from univocal.markdown.inline import Inline, may_need_composing
from univocal.markdown.model import HIDDEN, MAX_NESTING, Block, BlockKind, MarkKind, Span
from univocal.markdown.unread import Fence, OpenFence, hiding_prose, unread_html

if TYPE_CHECKING:
    from univocal.markdown.masking import Masker
    from univocal.markdown.regions import Region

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
_TAG = lazy(r"<(/?)([A-Za-z][\w-]*)")
_LONGEST_LABEL = 80
_DEPTH = Block._fields.index("depth")
_MEDIA = ("img", "source", "video", "audio")
_CONFLICT = "it has merge conflict markers; every side was read, so resolve the conflict"
_COMMENT = lazy(rb"<!--(.*?)(?:-->|\Z)|\A\s*+\{(?:/\*|#-?)(.*?)(?:\*/|-?#)\}", re.S)
_CALLOUT = lazy(rb"[ \t]*+>[ \t]*+\[!(?!quote|cite|example)[\w-]++[^\]\n]*+\](?![(\[])", re.I)
_MASK = str.maketrans("$[]", "\x1a\x0e\x0f")
_FORMULA = lazy(r"\$(?<![$\\]\$)(?!\s)((?:[^$`\n]++|`[^`\n]*+`|\n(?!\n))++)(?<!\s)\$")
_LINK_TEXT = r"(?<=\[)(?:[^][\n]|\[(?:[^][\n]|\[[^][\n]*+\])*+\](?!\())*+(?=\][(\[])"
# What plain Markdown lacks. Each starts with a fixed byte, which `re` finds many times faster.
_SIGNS = (
    re.compile(
        rb"""\n[-*+>\d.) \t]*+(?![\n|`A-Z])(?:<(?:/?[A-Za-z]|!--|<{6})|!!!|\?\?\?|"""
        rb"""===[!+]* "|:[: \t]|///|%%"""
        rb"|(?<=--8)<--|(?<=\*)\[[^]\n]++\]:|\[TOC\]|\[!\w|\([^\s()]++\)=|#*\xc2\xa0"
        rb"""|(?<=\n)(?:import (?:.*?['"]|.*\{)|export (?![A-Z])))"""
    ),
    re.compile(rb"\{(?:[{%#:.]|/\*| [#.]| ?[\w-]++=|(?<==\{))"),
    re.compile(rb"</[A-Z]"),
)


class _Container:
    """An open list or table."""

    def __init__(self, group: int, parent: int) -> None:
        self.group, self.parent = group, parent
        self.row = self.column = 0


class BlockReader:
    """Reads stretches of Markdown into `blocks`, `fences`, `comments`, `html_ids` and `notices`."""

    def __init__(self) -> None:
        self.blocks: list[tuple[Any, ...]] = []
        """The fields of each Block, as `marshal` can store them."""
        self.code_blocks: list[tuple[str, Span]] = []
        self.fences: list[Span] = []
        self.comments: list[tuple[str, Span, Span]] = []
        self.html_ids: list[str] = []
        self.notices: list[tuple[int, str]] = []
        """A byte of the source and a message for each."""
        self.open_fences: list[OpenFence] = []
        self.includes_text = False
        self._masker: Masker | None = None
        self._html_containers: dict[Region, _Container] = {}
        self._link_tag_end = 0
        """Where the `<a href>` ends that is still open."""
        self._is_masked = False
        self._inline = Inline()
        self._kind: BlockKind | None = None
        self._level = 0
        self._section: tuple[int, ...] = ()
        self._containers: list[_Container] = []
        self._quotes: list[tuple[bool, str]] = []
        """For each that is open: whether it is a quotation and no alert, and its label."""
        self._fenced: list[Fence] = []
        self._groups = count(1)
        self._unplaced: list[tuple[str, Span]] = []
        """Comments that wait for the block which they stand in or before."""
        self._row: Span = (0, 0)
        self._cell_end = 0
        self._label_is_target = False
        self._source = self._markdown = b""
        """As it is written, and as it is masked."""

    def read(self, markdown: bytes, offset: int, kind: BlockKind | None = None) -> None:
        """Read `markdown`, which starts at byte `offset`; with `kind`, all of it is that kind."""
        # Blank lines stand for what comes before, so the parser's offsets are the file's.
        source = self._source = self._markdown = b"\n" * offset + markdown
        self._kind, self._masker = kind, None
        lines = b"\n" + source
        if signs := [sign.end() - 2 for pattern in _SIGNS for sign in pattern.finditer(lines)]:
            from univocal.markdown.masking import Masker

            masker = self._masker = Masker(source, sorted(signs))
            self._markdown = bytes(masker.masked)
            self.html_ids += masker.ids
            self.includes_text |= masker.includes_text
            self.notices += [] if masker.conflict is None else [(masker.conflict, _CONFLICT)]
        text = _mask_literals(plain := self._markdown.decode())
        self._is_masked = text != plain
        events = pyromark.events_with_range(text, options=_OPTIONS)
        self._read_events(events, is_composed=not may_need_composing(text, self._markdown))
        self.open_fences += hiding_prose(self._markdown, self._fenced)
        self._fenced.clear()
        self._finish_block()
        self._place_comments((0, 0))

    def _read_events(self, events: Any, is_composed: bool) -> None:
        # The hottest loop of a cold run: the commonest events come first, and make no call.
        inline, code = self._inline, None
        parts, pieces = inline.parts, inline.pieces
        breaks = self._masker.breaks if self._masker else ()
        for event, place in events:
            if type(event) is str:
                is_break = breaks and parts and self._source.find(b"\n", pieces[-1]) in breaks
                if is_break or event == "Rule":
                    self._finish_block()
                elif parts and parts[-1][-1:] != " ":
                    inline.add(" ", place["start"], place["end"])
                continue
            name, value = event.popitem()
            if name == "Text":
                if code is not None:
                    code += (place["start"], place["end"]) if code or value.strip() else ()
                elif is_composed and "  " not in value and "\1" not in value:
                    parts.append(value)
                    pieces += (inline.size, place["start"], place["end"])
                    inline.size += len(value)
                else:
                    self._text(value, place["start"], place["end"])
            elif name == "Start":
                if value == "Paragraph" or value == "TableCell":
                    if parts or self._unplaced:
                        self._start(value, None, place["start"], place["end"])
                elif value == "Strong":
                    inline.open("strong", "", place["start"])
                elif type(value) is str:
                    self._start(value, None, place["start"], place["end"])
                else:
                    tag, attributes = value.popitem()
                    code = list[int]() if tag == "CodeBlock" else None
                    self._start(tag, attributes, place["start"], place["end"])
            elif name == "End":
                if value == "Item" or value == "Paragraph":
                    self._finish_block()
                elif value == "TableCell":
                    if self._unplaced:
                        self._place_comments(self._row)
                    self._finish_block("cell")
                    self._containers[-1].column += 1
                    self._cell_end = place["end"]
                elif value == "Strong":
                    inline.close("strong", place["end"])
                elif code is not None:
                    if attributes != "Indented":
                        self._end_fence(attributes["Fenced"], code, place["start"], place["end"])
                    code = None
                else:
                    self._end(value if type(value) is str else value.popitem()[0], place["end"])
            elif name == "Code":
                start, end = source = place["start"], place["end"]
                if "\1" in value:  # A span over several lines, with a tag in it.
                    value = self._source[start:end].decode().strip("` ")
                inline.size = (size := inline.size) + len(value)
                inline.marks.append(("code", size, inline.size, "", source))
                inline.hidden.append((size, inline.size))
                parts.append(value)
                pieces += (size, start, end)
            elif name == "InlineHtml":
                self._inline_html(place["start"], place["end"])
            elif name in ("InlineMath", "DisplayMath"):
                inline.hidden.append((inline.size, inline.size + len(value or HIDDEN)))
                inline.add(value or HIDDEN, place["start"], place["end"])

    def _text(self, text: str, start: int, end: int) -> None:
        if not self._masker or "\1" not in text:
            self._inline.add_text(text, start, end)
            return
        for part in filter(None, re.split("(%\1+%)", text)):
            end = start + len(part.encode())
            mask = self._masker.masks.get(start) if "\1" in part else None
            if mask == "break":
                self._finish_block()
            elif mask == "html":
                self._inline_html(start, end)
            elif mask == "hidden":
                self._inline.add(HIDDEN, start, end)
            elif mask is None and (words := part if self._inline.parts else part.lstrip(" ")):
                self._inline.add_text(words, start + len(part) - len(words), end)
            start = end

    def _end_fence(self, info: str, code: list[int], start: int, end: int) -> None:
        """`code` has the first and the end byte of each line in it."""
        closer = self._markdown[code[-1] if code else start : end].strip(b"> \t\n")
        self._fenced.append(Fence(start, end, bool(closer) and (bool(code) or b"\n" in closer)))
        if code:
            language = re.search(r"\w[\w+#-]*", info.lower())
            last = self._source.rfind(b"\n", code[0], code[-1]) + 1 if closer else code[-1]
            self.code_blocks.append((language[0] if language else "", (code[0], last or code[-1])))

    def _label_over(self, start: int) -> str:
        """A short line that ends in a colon names the subject of the quote under it."""
        last = Block._make(self.blocks[-1]) if self.blocks else None
        if not last or last.kind != "paragraph" or len(last.text) > _LONGEST_LABEL:
            return ""
        gap = self._source[memoryview(last.pieces).cast("I")[-1] : start]
        return last.text[:-1] if last.text.endswith(":") and not gap.strip(b"*_> \t\n") else ""

    def _start_link(self, tag: str, link: Any, start: int) -> None:
        style, target = link["link_type"], unicodedata.normalize("NFC", link["dest_url"])
        target = _unmask(target) if self._is_masked else target
        kind: MarkKind = "image" if tag == "Image" else "link"
        if not isinstance(style, str):
            kind = "wikilink"
        self._inline.open(kind, f"mailto:{target}" if style == "Email" else target, start)
        # Where the label is the target itself, it is no prose.
        self._label_is_target = style in ("Autolink", "Email", {"WikiLink": {"has_pothole": False}})

    def _start(self, tag: str, attributes: Any, start: int, end: int) -> None:
        if tag in _STYLES:
            return self._inline.open(_STYLES[tag], "", start)
        if tag in ("Link", "Image"):
            return self._start_link(tag, attributes, start)
        if self._inline.parts:
            self._finish_block()
        if self._unplaced and tag != "HtmlBlock":
            self._place_comments((start, end))
        if tag in ("Item", "TableRow", "TableHead"):
            box, self._row = self._containers[-1], (start, end)
            box.row, box.column = box.row + (tag != "TableHead"), 0
        elif tag == "Heading":
            self._level = int(attributes["level"][1])
        elif tag in ("List", "Table"):
            self._containers.append(_Container(next(self._groups), len(self.blocks) - 1))
        elif tag == "BlockQuote":
            is_quotation = attributes is None and not _CALLOUT.match(self._source, start)
            self._quotes.append((is_quotation, self._label_over(start)))
        elif tag == "HtmlBlock":
            self._html(start, end)
            if unread := unread_html(self._markdown, start, end):
                self.notices.append((start + unread[0], unread[1]))
        elif tag == "CodeBlock":
            self.fences.append((start, start + len(self._markdown[start:end].rstrip(b" "))))
        if len(self._containers) + len(self._quotes) > MAX_NESTING:
            raise UnreadableError(f"its lists or quotes are nested over {MAX_NESTING} levels deep")
        return None

    def _end(self, tag: str, end: int) -> None:
        if tag in _STYLES:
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
        if self._link_tag_end:  # It wraps whole blocks, or nothing closes it.
            self._close_link(max([self._link_tag_end, *inline.pieces[-1:]]))
        if not inline.parts:
            if not inline.marks:
                return
            inline.add(HIDDEN, *inline.marks[0][4])  # A link or image with no words.
        text, prose, marks, pieces = inline.finish()
        if self._is_masked:
            text, prose = _unmask(text), _unmask(prose)
        if self._unplaced:
            starts = (pieces[1], self._unplaced[0][1][0], *(mark[4][0] for mark in marks))
            self._place_comments((min(starts), pieces[-1]))
        box = self._containers[-1] if self._containers else None
        quoted, variant, title, lists = False, "", "", 0
        if self._masker:
            if not text.strip() and not marks:
                return
            region = self._masker.regions.at(pieces[1])
            quoted, variant, title = region.quoted, region.variant, region.title
            lists = region.lists
            if not kind and region.level:
                kind, self._level = "heading", region.level
            elif not kind and not box and region.owner and region.place:
                kind = "cell" if region.owner.name == b"table" else "item"
                box = self._html_container(region.owner, region.place)
        if self._quotes:
            quotations, labels = zip(*self._quotes, strict=True)
            quoted, title = quoted or any(quotations), " ".join([title, *labels]).strip()
        kind = self._kind or kind or ("item" if box else "paragraph")
        number, depth, group, row, column, parent = len(self.blocks), 0, 0, 0, 0, -1
        if kind == "heading":
            depth = self._level
            self._section = tuple(n for n in self._section if self.blocks[n][_DEPTH] < depth)
        elif box and kind in ("item", "cell"):
            group, row, column, parent = box.group, box.row, box.column, box.parent
            if kind == "item":
                depth = len(self._containers) + lists
                box.column += 1
        self.blocks.append((
            number, kind, text, prose, marks, pieces.tobytes(),
            self._section, depth, group, row, column, parent, quoted, variant, title,
        ))  # fmt: skip
        if kind == "heading":
            self._section += (number,)

    def _html_container(self, owner: "Region", place: tuple[int, int]) -> _Container:
        if owner not in self._html_containers:
            self._html_containers[owner] = _Container(next(self._groups), len(self.blocks) - 1)
        box = self._html_containers[owner]
        if owner.name == b"table" or box.row != place[0]:
            box.row, box.column = place
        return box

    def _inline_html(self, start: int, end: int) -> None:
        self._html(start, end)
        html = self._source[start:end].decode()
        tag = _TAG.match(html)
        if tag is None:
            return
        closes, name = tag[1], tag[2].lower()
        if name in _HTML_STYLES and closes:
            self._inline.close(_HTML_STYLES[name], end, hide=_HTML_STYLES[name] in _HIDING)
        elif name in _HTML_STYLES:
            self._inline.open(_HTML_STYLES[name], "", start)
        elif name == "a":
            if self._link_tag_end:  # Links do not nest: the next `<a>` ends this one too.
                self._close_link(end if closes else start)
            if not closes and (address := syntax.attributes(html).get("href")):
                self._inline.open("link", address, start)
                self._link_tag_end = end
        elif name in _MEDIA and (addresses := syntax.media_addresses(html)):
            for address in addresses:
                self._inline.open("image", address, start)
                self._inline.add(HIDDEN, start, end)
                self._inline.close("image", end, hide=True)
        elif name == "br":
            self._inline.add(" ", start, end)
        elif name not in _TRANSPARENT_TAGS:
            # Often a placeholder such as <name>: the words around it are not neighbours.
            self._inline.add(HIDDEN, start, end)

    def _close_link(self, end: int) -> None:
        self._inline.close("link", end)
        self._link_tag_end = 0

    def _html(self, start: int, end: int) -> None:
        html = self._source[start:end]
        for comment in _COMMENT.finditer(html):
            source = (start + comment.start(), start + comment.end())
            self._unplaced.append(((comment[1] or comment[2] or b"").decode().strip(), source))
        self.html_ids += map(bytes.decode, re.findall(syntax.HTML_ID, _COMMENT.sub(b"", html)))

    def _place_comments(self, covers: Span) -> None:
        for text, source in self._unplaced:
            region = self._masker.covered.get(source[0]) if self._masker else None
            span = (region.start, region.end or len(self._source)) if region else covers
            self.comments.append((text, source, span))
        self._unplaced.clear()


def _mask_literals(text: str) -> str:
    """Hide from the parser the dollar signs that open no math, and brackets of no wikilink."""
    if "$" in text:
        text = _FORMULA.sub(_mask_prices, text)
    if "[[" in text:  # As in `[[1]](notes.md)`, and `[[1]]` where `[1]` is defined.
        text = re.sub(_LINK_TEXT, lambda label: label[0].translate(_MASK), text)
        labels = set(re.findall(r"(?m)^\[[^][]++\](?=:)", text))
        pairs = r"\[(\[[^][]++\])\]"
        text = re.sub(pairs, lambda m: f"\x0e{m[1]}\x0f" if m[1] in labels else m[0], text)
    return text


def _unmask(text: str) -> str:
    return text.replace("\x1a", "$").replace("\x0e", "[").replace("\x0f", "]")


def _mask_prices(found: re.Match[str]) -> str:
    is_math = _is_math(found[1], found.string[found.end() : found.end() + 1])
    return found[0] if is_math else f"\x1a{found[1]}\x1a"


def _is_math(formula: str, following: str) -> bool:
    if following.isdigit():  # "$5-$10"
        return False
    is_cut_short = " " in formula or formula.endswith(tuple("/:-=,;(*_"))
    if is_cut_short and re.match("[A-Za-z{(]", following):  # "$HOME/$USER"
        return False
    is_amount = re.match(r"\d|[A-Z][A-Z_]{2}", formula) and not re.search(r"[\\^={]", formula)
    return not (is_amount and re.search(r"\s\(?[A-Za-z]{2,}(?![^\s,.;)])", formula))  # "$5 or 6$"

"""Noting the edits that let the Markdown parser read what HTML blocks hold.

A tag that gives structure becomes a marker such as `<?td?>` on a line of its own. To the parser
that is a whole HTML block, so what follows is Markdown again. `html.parser` cannot do this: it
knows no code spans or fences.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from univocal.markdown.dialects.code import Code, CodeSpans
from univocal.markdown.dialects.syntax import FENCE
from univocal.markdown.dialects.translation import Edit, Translation
from univocal.markdown.html import syntax
from univocal.markdown.model import MAX_NESTING

# Shows nothing, and keeps its line from starting any block but a paragraph.
_TEXT = b"<wbr>"
_LONGEST_LEAD = 200
_BROKEN_TAG = re.compile(rb"</?(?:%s)\b" % b"|".join(sorted(syntax.BLOCKS)), re.I)


@dataclass(slots=True)
class _Element:
    name: bytes
    lead: bytes
    """What its lines start with in the translation."""
    width: int
    """How far its tag's line is indented."""
    floor: int
    """A line that is indented less has left the list item that it stands in."""
    quotes: int
    is_closed: bool
    """If not, a blank line ends it."""
    indent: int | None = None
    """The columns that its lines lose, known from the first of them."""
    has_list: bool = False


class HtmlTranslator:
    def __init__(self, source: bytes) -> None:
        self.ids: list[str] = []
        self._source = source
        self._edits: list[Edit] = []
        self._open: list[_Element] = []
        self._fence = b""
        self._end = 0
        self._follows_blank = self._follows_gap = True
        """A gap is a blank line or a marker."""
        self._line = _Element(b"", b"", 0, 0, 0, False)
        """Where an element that opens on this line stands."""

    def translate(self, at: int) -> Translation | None:
        while at < len(self._source):
            self._extend_to(at)
            self._read_line(at)
            at = self._end + 1
        return Translation(self._source, self._edits, []) if self._edits else None

    def _read_line(self, start: int) -> None:
        source = self._source
        text = self._leave_elements(start)
        if text == self._end:
            self._follows_blank = self._follows_gap = True
            return
        at = self._skip(syntax.MARKERS, text)
        fence = FENCE.match(source, text, self._end)
        is_markup = not self._fence and source.startswith(b"<", at)
        if is_markup or self._open:
            self._place_line(start, text, at, is_markup)
        if self._fence:
            if fence and fence[1].startswith(self._fence) and not fence[2].strip():
                self._fence = b""
        elif fence:
            self._fence = fence[1]
        elif is_markup or self._open:
            self._follows_gap = self._read_tags(at, is_row=source.startswith(b"|", at))
            self._follows_blank = False
            return
        self._follows_blank = self._follows_gap = False

    def _leave_elements(self, start: int) -> int:
        """Returns where the line's text starts, past the quote marks of its element."""
        while self._open:
            top, at, quotes = self._open[-1], start, 0
            while quotes < top.quotes and (quote := syntax.QUOTE.match(self._source, at)):
                at, quotes = quote.end(), quotes + 1
            text = self._skip(syntax.SPACES, at)
            if text == self._end:
                stays = top.is_closed or bool(self._fence)
            else:
                stays = self._width(start, text) >= top.floor
            if stays and quotes == top.quotes:
                return text
            self._edit(start, start, self._close(len(self._open) - 1) + b"\n")
        return self._skip(syntax.SPACES, start)

    def _place_line(self, start: int, text: int, at: int, is_markup: bool) -> None:
        """Take away the indentation that only shows how tags nest."""
        source, width = self._source, self._width(start, text)
        markers = source[text:at]
        lead, floor, quotes = b" " * width, width, 0
        if self._open:
            top = self._open[-1]
            quotes = top.quotes
            in_markdown = self._follows_blank and top.name in syntax.SECTIONS
            is_free = not (markers or top.has_list or in_markdown)
            if is_markup and (is_free or self._closes_element(at)):
                lead, floor = top.lead, top.floor
            else:
                if top.indent is None:
                    may_be_code = self._follows_blank and top.name in syntax.BLOCKS
                    top.indent = top.width if may_be_code else width
                if not self._fence:
                    top.indent = min(top.indent, width)
                    top.has_list |= bool(markers.strip(b"> \t"))
                lead = top.lead + b" " * (width - top.indent)
                floor = width if width > top.indent else top.floor
            self._edit(start, text, lead[:_LONGEST_LEAD])
        if markers:
            lead += re.sub(rb"[^>\t]", b" ", markers)
            width = self._width(start, at)
            floor = width if markers.strip(b"> \t") else 0
        quotes += markers.count(b">")
        self._line = _Element(b"", lead[:_LONGEST_LEAD], width, floor, quotes, False)

    def _read_tags(self, at: int, *, is_row: bool) -> bool:
        """Returns whether the line ends with a marker."""
        source, first = self._source, at
        fresh, is_marked = at, False  # Where the last stretch of Markdown starts, and why.
        code = CodeSpans(source, at, self._end)
        while found := syntax.TOKEN.search(source, at, self._end):
            start, at, line_end = found.start(), found.end(), self._end
            if found[0] == b"`":
                at = code.end_of(start)
            elif found[0] == b"\\":
                at += 1
            elif source.startswith(b"<!--", start):
                at = self._read_comment(start, opens_line=start == fresh == first)
                if start == fresh == first and not self._is_last(at):
                    fresh = first = at = self._skip(syntax.SPACES, at)
            elif not is_row and (tag := syntax.TAG.match(source, start)):
                at, markers = self._read_tag(tag, is_first=start == fresh, is_marked=is_marked)
                if markers:
                    fresh = at = self._put(markers, start, at, is_first=start == first)
                    first, is_marked = fresh, True
            elif start == fresh and _BROKEN_TAG.match(source, start):
                self._edit(start, start, _TEXT)  # The parser would skip all up to a blank line.
            if self._end != line_end:
                code = CodeSpans(source, at, self._end)
        return is_marked and fresh == self._end

    def _read_comment(self, start: int, *, opens_line: bool) -> int:
        end = self._source.find(b"-->", start + 2) + 3 if start < self._last_comment_end else -1
        if end < 0:
            if opens_line:
                self._end = len(self._source)
            return start + 4
        is_long = end > self._end
        if is_long and not opens_line:
            return start + 4
        self._extend_to(end)
        following = self._skip(syntax.SPACES, end)
        is_tag = syntax.TAG.match(self._source, following)
        if opens_line and following < self._end and (is_long or is_tag):
            # The parser takes the rest of the line for a part of the comment's block.
            self._edit(end, following, b"\n" + self._line.lead)
        return end

    def _read_tag(
        self, tag: re.Match[bytes], *, is_first: bool, is_marked: bool
    ) -> tuple[int, list[bytes]]:
        """Where the tag ends, and the lines that stand for it if it gives structure."""
        name, (start, end) = tag["name"].lower(), tag.span()
        closer = None if tag["slash"] or tag[0].endswith(b"/>") else self._closer(name, end)
        lead = self._line.lead
        if name in syntax.UNREAD and not tag["slash"]:
            spans_lines = closer is not None and closer[0] > self._end
            is_block = (is_first or (spans_lines and is_marked)) and name != b"code"
            if closer and (is_block or (is_first and spans_lines and self._is_last(end))):
                self._add_ids(start, closer[1])
                return closer[1], [lead + b"<?pre?>"]
            if is_first and closer is None and not tag[0].endswith(b"/>"):
                return end, []
        if tag["slash"] and (depth := self._depth(name)) >= 0:
            lines = [self._close(at) for at in reversed(range(depth, len(self._open)))]
            self._line.lead = lines[-1].partition(b"<")[0]
            return end, lines
        if self._gives_structure(name, end, closer, is_first=is_first, is_marked=is_marked):
            self._add_ids(start, end)
            if tag["slash"] or name in syntax.VOID or tag[0].endswith(b"/>"):
                return end, [lead + b"<?hr?>"]
            return end, self._enter(name, tag, is_closed=closer is not None)
        is_alone = is_first and self._is_last(end)
        if is_alone and name == b"br" and self._follows_gap:
            return end, [lead + b"<?hr?>"]
        if is_alone or (is_first and name in syntax.WITH_ADDRESS and self._precedes_marker(end)):
            self._edit(start, start, _TEXT)
        if end > self._end:
            self._edit(start, end, tag[0].replace(b"\n", b" "))
            self._extend_to(end)
        if is_alone and name == b"img" and self._follows_gap and not (self._open or is_marked):
            self._edit(end, end, b"\n" + lead + b"<?hr?>")
        return end, []

    def _gives_structure(
        self,
        name: bytes,
        end: int,
        closer: tuple[int, int] | None,
        *,
        is_first: bool,
        is_marked: bool,
    ) -> bool:
        if name in syntax.BLOCKS:
            in_html = bool(self._open) and self._open[-1].name in syntax.PARTS
            return is_first or is_marked or in_html
        if name in syntax.INLINE or name in syntax.UNREAD or not is_first or closer is None:
            return False  # A tag that nothing closes is a placeholder, such as <name>.
        ends_line = self._is_last(end) or self._is_last(closer[1])
        return ends_line or self._source.startswith(b"<", closer[1])

    def _enter(self, name: bytes, tag: re.Match[bytes], *, is_closed: bool) -> list[bytes]:
        lines, line = [], self._line
        while self._open and self._open[-1].name in syntax.ENDED_BY.get(name, ()):
            lines.append(self._close(len(self._open) - 1))
        if len(self._open) >= MAX_NESTING:
            return [*lines, line.lead + b"<?hr?>"]
        self._open.append(_Element(name, line.lead, line.width, line.floor, line.quotes, is_closed))
        numbers = b""
        if name in (b"td", b"th"):
            spans = {kind.lower(): count for kind, count in syntax.SPAN.findall(tag[0])}
            numbers = b" %s %s" % (spans.get(b"col", b"1"), spans.get(b"row", b"1"))
        elif name == b"table":
            numbers = b" %d" % self._has_header(tag.end())
        return [*lines, b"%s<?%s%s?>" % (line.lead, name, numbers)]

    def _close(self, depth: int) -> bytes:
        element = self._open.pop(depth)
        return b"%s<?/%s?>" % (element.lead, element.name)

    def _put(self, lines: list[bytes], start: int, end: int, *, is_first: bool) -> int:
        """Put marker lines in the place of a tag. Returns where the text goes on."""
        source, lead = self._source, self._line.lead
        self._extend_to(end)
        end = self._skip(syntax.SPACES, end)
        new = b"\n".join(lines)
        # The line already has its lead, which may hold a list marker.
        new = new.removeprefix(lead) if is_first and new.startswith(lead + b"<") else b"\n" + new
        is_closer = b"<?/" in lines[-1]
        if is_closer and self._is_last_comment(end):
            self._edit(start, end, new)  # On the marker's line, it covers what was closed.
            return self._end
        if end < self._end:
            new += b"\n" + lead
        name = self._open[-1].name if self._open else b""
        if end < self._end and name in syntax.BLOCKS and not source.startswith(b"<", end):
            new += _TEXT
        elif end == self._end and name in syntax.ONE_LINE and not is_closer:
            new += b"\n" + lead + _TEXT * 2
        self._edit(start, end, new)
        return end

    def _has_header(self, at: int) -> bool:
        first = syntax.FIRST_CELL.search(self._source, at)
        if first is None or first[1].lower() != b"th":
            return first is not None and first[1].lower() == b"thead"
        following = syntax.AFTER_HEADER_CELL.search(self._source, first.end())
        return following is None or following[1].lower() != b"td"

    def _precedes_marker(self, at: int) -> bool:
        """Whether the next tag may get a line of its own, and so end this one."""
        at = self._skip(syntax.SPACES, at)
        tag = syntax.TAG.match(self._source, at)
        return tag is not None and (
            tag["name"].lower() in syntax.BLOCKS or self._closes_element(at)
        )

    def _closes_element(self, at: int) -> bool:
        closer = syntax.CLOSER.match(self._source, at)
        return closer is not None and self._depth(closer[1].lower()) >= 0

    def _depth(self, name: bytes) -> int:
        depths = reversed(range(len(self._open)))
        return next((depth for depth in depths if self._open[depth].name == name), -1)

    def _closer(self, name: bytes, after: int) -> tuple[int, int] | None:
        closers = self._closers.get(name, [])
        at = bisect_left(closers, (after, 0))
        return closers[at] if at < len(closers) else None

    @cached_property
    def _closers(self) -> dict[bytes, list[tuple[int, int]]]:
        closers: dict[bytes, list[tuple[int, int]]] = {}
        code = Code(self._source)
        for found in syntax.CLOSER.finditer(self._source):
            if not code.holds(found.start()):
                closers.setdefault(found[1].lower(), []).append(found.span())
        return closers

    @cached_property
    def _last_comment_end(self) -> int:
        return self._source.rfind(b"-->") - 1

    def _is_last_comment(self, at: int) -> bool:
        if not self._source.startswith(b"<!--", at):
            return False
        following = self._source.find(b"<", at + 1, self._end)
        return following < 0 and self._source[at : self._end].rstrip().endswith(b"-->")

    def _is_last(self, at: int) -> bool:
        at = self._skip(syntax.SPACES, at)
        return self._source[at : at + 1] in (b"\n", b"")

    def _add_ids(self, start: int, end: int) -> None:
        self.ids += [name.decode() for name in syntax.ID.findall(self._source, start, end)]

    def _edit(self, start: int, end: int, new: bytes) -> None:
        if self._source[start:end] != new and (not self._edits or start >= self._edits[-1][1]):
            self._edits.append((start, end, new))

    def _width(self, start: int, end: int) -> int:
        return len(self._source[start:end].expandtabs(4))

    def _skip(self, pattern: re.Pattern[bytes], at: int) -> int:
        found = pattern.match(self._source, at)
        return found.end() if found else at

    def _extend_to(self, offset: int) -> None:
        """Let the line end where the one with `offset` does."""
        if offset >= self._end:
            end = self._source.find(b"\n", offset)
            self._end = len(self._source) if end < 0 else end

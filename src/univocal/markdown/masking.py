"""Masking HTML and the dialects' markup, so that the Markdown parser reads the text among them.

Every word keeps its offset. Markup becomes blanks, or a run such as `%\\1\\1%` that the parser
takes for text. Indentation that only shows nesting moves to the end of the line before.
"""

import re
from bisect import bisect_left
from functools import cached_property
from typing import Literal

from univocal.core.grouping import grouped
from univocal.markdown import syntax
from univocal.markdown.model import Span
from univocal.markdown.regions import Region, Regions

Mask = Literal["break", "hidden", "html", "nothing"]

_FENCED = b"\3"
_AS_FENCED = bytes(byte if byte in b" \t\n>" else _FENCED[0] for byte in range(256))
_AS_ONE_WORD = bytes.maketrans(b" \t\n\"'<>()|\\", b"-" * 11)
_BORROWED_WORDS = (b"quote", b"cite", b"example")
_ALERTS = (b"note", b"tip", b"important", b"warning", b"caution")


class Masker:
    def __init__(self, source: bytes, signs: list[int]) -> None:
        """`signs` has an offset in each line that may have markup, in order."""
        self.masked = bytearray(source)
        self.masks: dict[int, Mask] = {}
        self.breaks: set[int] = set()
        """The line ends that end a paragraph."""
        self.regions = Regions()
        self.covered: dict[int, Region] = {}
        """By a comment's first byte, the element that it speaks for."""
        self.ids: list[str] = []
        self.includes_text = False
        self._source, self._plain = source, _without_code(source)
        self._start = self._text = self._end = 0
        """The line: where it starts, where its text does after any markers, and where it ends."""
        self._markers = b""
        self._shift = 0
        """The columns that it lost."""
        self._fresh = 0
        """Where it goes on after the tags that give it structure."""
        self._follows_blank = False
        self._comments: dict[int, int] = {}
        """Where each starts, by where the text after it does."""
        self.conflict = self._mask_conflicts() if b"<<<<<<<" in source else None
        at = 0
        for sign in signs:
            if sign >= at:
                at = self._read_line(source.rfind(b"\n", 0, sign) + 1)
                while len(self.regions.open) > 1 and at < len(source):
                    at = self._read_line(at)

    def _mask_conflicts(self) -> int | None:
        """Returns where the first marker stands."""
        first, is_open = None, False
        for marker in re.finditer(syntax.CONFLICT, self._plain):
            if is_open or marker[0].startswith(b"<"):
                is_open = not marker[0].startswith(b">")
                first = marker.start() if first is None else first
                self._blank_line(*marker.span())
        return first

    def _read_line(self, start: int) -> int:
        """Returns where the next line starts."""
        self._start, self._text = start, _skip(syntax.MARKERS, self._plain, start)
        self._markers = self._source[start : self._text]
        self._extend_to(start)
        indented = self._leave_regions()
        if indented < self._end:
            self._unindent(indented)
            if not self._read_marker():
                self._read_markup(self._text)
        self._follows_blank = indented == self._end
        return self._end + 1

    def _leave_regions(self) -> int:
        """Returns where the line goes on after the quote marks of its region."""
        while True:
            top, at = self.regions.top, _skip(syntax.SPACES, self._plain, self._start)
            quotes = 0
            while quotes < top.quotes and self._plain.startswith(b">", at):
                at, quotes = _skip(syntax.SPACES, self._plain, at + 1), quotes + 1
            stays = not top.ends_at_blank if at == self._end else self._column(at) >= top.floor
            if (stays and quotes == top.quotes) or self._is_inside_fence():
                return at
            if self.regions.pop(self._start).name != b":":  # A definition may run on.
                self.breaks.add(self._start - 1)

    def _is_inside_fence(self) -> bool:
        before = self._plain[max(self._start - 200, 0) : self._start].rstrip(b" \t\n>")
        return before.endswith(_FENCED)

    def _unindent(self, at: int) -> None:
        top, column = self.regions.top, self._column(at)
        has_marker = bool(self._plain[at : self._text].strip(b"> \t"))
        # These often wrap whole pages of Markdown, indented code included.
        may_be_code = self._follows_blank and top.name in (b"details", b"div")
        is_tag = top.name[:1].isalpha() and self._plain.startswith(b"<", at)
        is_closer = self._plain.startswith(b"</%s>" % top.name, at)
        if is_tag and (is_closer or not (top.has_list or may_be_code)):
            target = top.margin
        else:
            if top.indent is None:
                is_markdown = self._follows_blank and top.name in syntax.BLOCK_TAGS
                top.indent = top.tag_column if is_markdown else column
            if not self._is_inside_fence():
                top.indent = min(top.indent, column)
                top.has_list |= has_marker
            target = top.margin + max(column - top.indent, 0)
        self._shift = max(column - target, 0)
        if self._shift:
            marks = self._source[self._start : at].rstrip()
            spaces = max(target - len(marks), 0)
            fits = len(marks) + spaces <= at - self._start
            self._restart(at, marks + (b" " * spaces if fits else b"\t" * (spaces // 4)))

    def _restart(self, at: int, prefix: bytes) -> None:
        """Let the line have only `prefix` before `at`."""
        start = max(self._start - 1, 0)
        start -= self._plain.endswith(b"\\", 0, start)  # With blanks after it, it would be text.
        self.masked[start:at] = (b"\n" + prefix).rjust(at - start)[start - at :]

    def _read_marker(self) -> bool:
        """Whether the line is a dialect's marker, which has then been dealt with."""
        source, at, end = self._source, self._text, self._end
        line, first = source[at:end], self._plain[at : at + 1]
        if b"\xc2\xa0" in line[:12] and (found := re.match(rb"(#+|[-*+]|\d+[.)])\xc2\xa0", line)):
            # Pasted text has no-break spaces, and its writer meant a heading or a list.
            self._restart(at + found.end(), self._markers[self._shift :] + found[1] + b" ")
        elif first in b"!?" and (found := re.match(syntax.ADMONITION, line)):
            if found[2] is None and self._next_indent() <= self._column(at):
                return False
            self._open_body(b"!").quoted |= found[1].lower() in _BORROWED_WORDS
            self._keep_title(found)
            return True
        elif first == b"=" and (found := re.match(rb'===[!+]* +"(.*)"', line)):
            self._open_body(b"=").add_variant(found[1])
            return self._drop(end)
        elif first in b":/" and (found := re.match(syntax.CONTAINER, line)):
            return self._read_container(found)
        elif first == b":" and (found := re.match(rb":[ \t]++(?=\S)", line)):
            if term := re.compile(syntax.TERM).search(source, max(at - 200, 0), self._start):
                self.ids.append(term[1].decode().strip("`* "))
                self._blank(term.end(1), self._start - 1)
            self._open_body(b":").indent = self._column(at + found.end())
        elif line.startswith(b"[!") and b">" in self._markers:
            return self._read_callout()
        elif first == b"*" and (found := re.match(rb"\*\[[^\][\\`<&]++\]:", line)):
            self.masked[at : at + found.end()] = b"\n*%s*:" % found[0][2:-2]
        elif first in b"-%[(" and (found := re.compile(syntax.NO_PROSE).match(source, at)):
            self.includes_text |= first == b"-"
            self.ids += [found["label"].decode()] if found["label"] else []
            return self._drop(found.end())
        elif at == self._start and line.startswith((b"import ", b"export ")) and first.isalpha():
            found = re.compile(syntax.MODULE).match(source, at) if self._follows_gap() else None
            self.includes_text |= found is not None and b".md" in found[0]
            return found is not None and self._drop(found.end())
        return False

    def _read_container(self, found: re.Match[bytes]) -> bool:
        line = found.string
        self._add_ids(syntax.ID, line)
        if not line.strip(b":/ \t"):
            self.regions.close(line[:3], self._start)
            return self._drop(self._end)
        if b"." in found[1][2:]:  # mkdocstrings' `::: package.module`
            self.includes_text = True
        else:
            self.regions.push(line[:3], self._end)
        self._keep_title(found)
        options = _skip(re.compile(syntax.OPTIONS), self._source, self._end)
        self._blank(self._end + 1, options)
        self._extend_to(options)
        return True

    def _read_callout(self) -> bool:
        found = re.compile(syntax.CALLOUT).match(self._source, self._text)
        if not found or (found[1].lower() in _ALERTS and not found[2]):
            return False
        self._open(b">", self._end).add_title(found[2])
        self._mask(self._text, found.start(2), "break")
        self.breaks.add(self._end)
        self._read_markup(found.start(2))
        return True

    def _keep_title(self, found: re.Match[bytes]) -> None:
        """Leave of the line only its title, as a paragraph."""
        group = 2 if found[2] is not None else 3
        title = (found[group] or b"").rstrip(b": \t")
        if not title.strip():
            self._drop(self._end)
            return
        start = self._text + found.end(group) - len(found[group].lstrip())
        self.regions.top.add_title(title)
        self._break(self._text, start)
        self._blank(start + len(title.lstrip()), self._end)
        self._read_markup(start, start + len(title.lstrip()))
        self.breaks.add(self._end)

    def _open(self, name: bytes, at: int) -> Region:
        """A region that stays in the quote or list item where this line is."""
        outer, markers, column = self.regions.top, self._markers, self._column(self._text)
        region = self.regions.push(name, at)
        region.quotes, region.has_list, region.ends_at_blank = markers.count(b">"), False, False
        region.margin, region.indent = column - self._shift, column
        region.tag_column = column
        if markers.strip(b"> \t") or region.margin > outer.margin + 1 + 2 * region.quotes:
            region.floor = column
        return region

    def _open_body(self, name: bytes) -> Region:
        region, column = self._open(name, self._end), self._column(self._text)
        region.floor, region.indent = column + 1, min(self._next_indent(), column + 4)
        return region

    def _read_markup(self, at: int, end: int | None = None) -> None:
        self._fresh = self._text
        while found := syntax.MARKUP.search(self._plain, at, end or self._end):
            start = found.start()
            if self._plain.startswith(b"<!--", start):
                at = self._read_comment(start)
            elif found[0] == b"<":
                at = self._read_tag(start)
            elif found[0] == b"{":
                at = self._read_braces(start)
            elif b"{" in self._plain[start : start + 200] and (
                target := re.compile(syntax.TEMPLATE_TARGET).match(self._plain, start)
            ):
                self.masked[target.start(1) : target.end()] = target[1].translate(_AS_ONE_WORD)
                at = target.end()
            at = max(at, start + 1)
            self._extend_to(max(at - 1, self._end))

    def _read_comment(self, start: int) -> int:
        opens_line = start == self._fresh
        end = self._source.find(b"-->", start + 2, None if opens_line else self._end) + 3
        if end < 3:
            return len(self._source) if start == self._text else start
        before = self.regions.at(start - 1 - self._spaces_before(start, self._end))
        if self.regions.top.name in (b"td", b"th"):
            self.covered[start] = self.regions.open[-2]
        elif start > self._text and before.end:
            self.covered[start] = before
        else:
            self._comments[_skip(re.compile(rb"\s*+"), self._source, end)] = start
        if opens_line and not self._is_alone(start, end):
            self._mask(start, end, "html")  # The parser would skip the rest of the line.
            self._fresh = _skip(syntax.SPACES, self._plain, end)
        return end

    def _read_braces(self, start: int) -> int:
        found = syntax.BRACES.match(self._plain, start)
        if found is None:
            return start
        end = found.end()
        if found.lastgroup == "template":
            if named := re.match(syntax.TEMPLATE_NAME, found[0]):
                return self._read_template(named[2], start, end, closes=bool(named[1]))
            if re.search(rb"\n[ \t]*+\n", found[0]):
                return start  # The text talks about `{{`.
            # A filter's bar would end a table's cell.
            self.masked[start:end] = re.sub(rb"[|\n]", b" ", self._source[start:end])
            return end
        is_comment = found.lastgroup == "comment"
        # Docusaurus gives a heading its id in a comment.
        if not is_comment or re.match(rb"\{/[{/* ]*#", found[0]):
            self._add_ids(syntax.ID, found[0])
        if not self._is_alone(start, end):
            start -= self._spaces_before(start, end)
            self._mask(start, end, "html" if is_comment else "nothing")
        elif is_comment:
            self.masked[start:end] = b"<?".ljust(end - start - 2) + b"?>"
        else:
            self._drop(end)
        return end

    def _read_template(self, name: bytes, start: int, end: int, *, closes: bool) -> int:
        name, tag = name.replace(b"ifversion", b"if"), self._source[start:end]
        closer = None if closes or tag[-4:-3] == b"/" else self._closer(name, end)
        self.includes_text |= re.search(syntax.INCLUDES, name) is not None
        is_branch = name in (b"else", b"elif", b"elsif", b"when")
        if is_branch and re.fullmatch(syntax.ALTERNATIVE, self.regions.top.name[1:]):
            self.regions.push(self.regions.pop(start).name, start).add_variant(tag)
        elif closes:
            self.regions.close(b"{" + name, start)
        elif closer and re.fullmatch(syntax.HOLDS_CODE, name):
            end = closer[1]
        elif closer and re.fullmatch(syntax.ALTERNATIVE, name):
            self.regions.push(b"{" + name, start).add_variant(tag)
        if self._is_alone(start, end):
            self._drop(end)
        else:
            self._mask(start, end, "hidden")
        return end

    def _read_tag(self, start: int) -> int:
        is_first, tag = start == self._fresh, syntax.TAG.match(self._plain, start)
        if tag is None or b"{" in tag[0]:
            tag = re.compile(syntax.JSX).match(self._plain, start) or tag
        if tag is None:
            broken = re.match(rb"</?(\w++)(?:[\s/]|$)", self._plain[start : start + 20])
            if broken and start == self._text and broken[1].lower() in syntax.BLOCK_TAGS:
                self._mask(start, start + max(broken.end(1), 3), "hidden")
            return start
        is_component = tag[2][:1].isupper() and not tag[2].isupper()
        name, end = tag[2] if is_component else tag[2].lower(), tag.end()
        is_empty = tag[0].endswith(b"/>") or name in syntax.VOID_TAGS
        closer = None if tag[1] or is_empty else self._closer(name.lower(), end)
        self.includes_text |= is_component and re.search(syntax.INCLUDES, name) is not None
        if closer and is_component and re.fullmatch(syntax.HOLDS_CODE, name):
            end, closer, is_empty = closer[1], None, True
        if name in syntax.CODE_TAGS and not tag[1]:
            if closer and is_first and (name != b"code" or self._is_last(end)):
                self._add_ids(syntax.HTML_ID, self._source[start : closer[1]])
                return self._break(start, closer[1])
            if not closer and name in (b"pre", b"script", b"style", b"textarea") and not is_empty:
                return end  # It gets a notice.
        elif self._plain.startswith(b"|", self._text):
            pass
        elif tag[1] and self.regions.close(name, end):
            return self._break(start, end)
        elif self._gives_structure(name, start, end, closer):
            self._add_ids(syntax.HTML_ID, tag[0])
            if not (tag[1] or is_empty):
                self._open_element(name, start, end, closer)
            return self._break(start, end)
        is_spacer = is_empty if is_component else name == b"br" and self._follows_gap()
        if is_spacer and is_first and self._is_last(end):
            self._add_ids(syntax.HTML_ID, tag[0])
            return self._break(start, end)
        is_placeholder = not (closer or is_empty or tag[1])
        if (is_component and not is_placeholder) or b"={" in tag[0].replace(b"={{ ", b""):
            self._add_ids(syntax.ID, tag[0])
            self._mask(start, end, "hidden")
        elif (is_first or end > self._end) and re.match(syntax.TAKEN_FOR_HTML, tag[0]):
            self._mask(start, end, "html")
            if name == b"img" and self._is_last(end) and self._follows_gap():
                self.breaks.add(self._source.find(b"\n", end))
        return end

    def _gives_structure(self, name: bytes, start: int, end: int, closer: Span | None) -> bool:
        if name in syntax.BLOCK_TAGS:
            in_html = self._fresh > self._text or self.regions.top.name in syntax.PART_TAGS
            return start == self._fresh or in_html
        if name in syntax.INLINE_TAGS or start != self._fresh or closer is None:
            return False  # A tag that nothing closes is a placeholder, such as <name>.
        return self._is_last(end) or self._is_last(closer[1]) or self._plain[closer[1]] in b"<"

    def _open_element(self, name: bytes, start: int, end: int, closer: Span | None) -> None:
        source, outer = self._source, self.regions.top
        region = self._open(name, start)
        region.indent, region.ends_at_blank = None, closer is None
        first_row = re.compile(rb"(?is)<(?:thead|td|table|th\b.*?</?(tr|td|table))\b")
        row = first_row.search(source, end, end + 5000) if name == b"table" else None
        has_header = row is not None and (row[1] or row[0][1:]).lower() in (b"tr", b"thead")
        self.regions.arrange(region, source[start:end], has_header=has_header)
        comment = start
        while (comment := self._comments.get(comment, -1)) >= 0:
            self.covered[comment] = region
        if name in (b"example", b"examples"):
            region.add_title(b"Example")
        elif name in (b"summary", b"caption") and closer and outer.name:
            outer.add_title(source[end : closer[0]])
        elif name[:1].isupper() and re.fullmatch(syntax.ALTERNATIVE, name):
            region.add_variant(source[start:end])
        elif region.owner is not region and b":" in (above := source[max(start - 200, 0) : start]):
            label = re.search(syntax.LABEL_ABOVE, above)
            region.add_title(label[1] if label else b"")

    def _break(self, start: int, end: int) -> int:
        """Mask markup that parts two blocks. Returns where it ends."""
        self._fresh, markers = _skip(syntax.SPACES, self._plain, end), self._markers
        self._mask(start, end, "break")
        if self._is_alone(start, end) and not markers.strip(b"> \t"):
            # An empty instruction ends a list too, but the reader would look in it for comments.
            ends_list = end - start > 3 and b"<!--" not in self._source[start:end]
            self.masked[start:end] = (b"<??>" * ends_list).ljust(end - start)
        elif self._is_last(end) and not markers.strip():
            self.masked[start:end] = b"\n".ljust(end - start)
        elif start == self._text and len(markers) == self._shift and end - start > 3:
            self.masked[start] = ord("\n")  # Or it would go on with the list item above.
            self._mask(start + 1, end, "break")
        return end

    def _drop(self, end: int) -> bool:
        self._extend_to(end)
        if self._markers.strip(b"> \t"):
            self._mask(self._text, end, "break")  # An empty list item would lose its body.
        else:
            self._blank_line(self._text, end)
        return True

    def _blank_line(self, start: int, end: int) -> None:
        """Between two rows it joins the first, since a blank line would end the table."""
        follows_row = self.masked[max(start - 500, 0) : start].rstrip(b" ")
        joins = follows_row[:-1].rstrip(b" ").endswith(b"|") and follows_row.endswith(b"\n")
        joins = joins and syntax.NEXT_ROW.match(self._source, end) is not None
        self._blank(self.masked.rfind(b"\n", 0, start) if joins else start, end)

    def _blank(self, start: int, end: int) -> None:
        self.masked[start:end] = b" " * (end - start)

    def _mask(self, start: int, end: int, mask: Mask) -> None:
        if end - start >= 3 and end <= len(self.masked):
            self.masked[start:end] = b"%".ljust(end - start - 1, b"\1") + b"%"
            self.masks[start] = mask

    def _add_ids(self, pattern: bytes, markup: bytes) -> None:
        self.ids += [name.decode() for name in re.findall(pattern, markup)]

    def _closer(self, name: bytes, after: int) -> Span | None:
        closers = self._closers.get(name.lower(), [])
        at = bisect_left(closers, (after, 0))
        return closers[at] if at < len(closers) else None

    @cached_property
    def _closers(self) -> dict[bytes, list[Span]]:
        closers = syntax.CLOSER.finditer(self._plain)
        return grouped(((found[1] or found[2]).lower(), found.span()) for found in closers)

    def _spaces_before(self, at: int, end: int) -> int:
        """One if a space stands before markup that ends its line."""
        return at > self._text and self.masked[at - 1] == ord(" ") and self._is_last(end)

    def _next_indent(self) -> int:
        """The column of the next line that has words."""
        marks = rb"[ \t>]" if b">" in self._markers else rb"[ \t]"
        found = re.compile(rb"(?:\n(%s*+))++" % marks).match(self._source, self._end)
        return len(found[1].expandtabs(4)) if found else 0

    def _follows_gap(self) -> bool:
        previous = self.masked.rfind(b"\n", 0, max(self._start - 1, 0)) + 1
        return not self.masked[previous : self._start].replace(b"<??>", b"").strip()

    def _is_alone(self, start: int, end: int) -> bool:
        return start == self._text and self._is_last(end)

    def _is_last(self, at: int) -> bool:
        at = _skip(syntax.SPACES, self._plain, at)
        return self._plain[at : at + 1] in (b"\n", b"")

    def _column(self, at: int) -> int:
        return len(self._source[self._start : at].expandtabs(4))

    def _extend_to(self, offset: int) -> None:
        """Let the line end where the one with `offset` does."""
        end = self._source.find(b"\n", offset)
        self._end = len(self._source) if end < 0 else end


def _skip(pattern: re.Pattern[bytes], source: bytes, at: int) -> int:
    found = pattern.match(source, at)
    return found.end() if found else at


def _without_code(source: bytes) -> bytes:
    """Markup in a code span or a closed fence opens and closes nothing."""
    plain, at, unclosed = bytearray(source), 0, set()
    while found := syntax.CODE.search(source, at):
        start, at = found.span()
        if found["span"]:
            plain[start:at] = b"\2" * (at - start)
        elif (fence := syntax.FENCE.match(source, start)) and fence[0] not in unclosed:
            before = source[source.rfind(b"\n", 0, start) + 1 : start]
            closing = rb"\n[ \t>]{0,%d}%s+[ \t]*+(?![^\n])" % (len(before) + 3, fence[0])
            if before.strip(b" \t>-*+:.)0123456789"):
                at = fence.end()
            elif closer := re.compile(closing).search(source, at):
                last, at = closer.span()
                plain[start:last] = source[start:last].translate(_AS_FENCED)
                plain[last:at] = closer[0].translate(_AS_FENCED).replace(_FENCED, b"\2")
            else:
                unclosed.add(fence[0])
    return bytes(plain)

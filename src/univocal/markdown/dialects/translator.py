"""Reading a dialect line by line, and noting the edits that make it plain Markdown.

The parser must never join text from both sides of an edit that changes the length, or offsets in
that text could not be traced back. So such edits stand at a line's ends, or put a tag there.
"""

from __future__ import annotations

import re

from univocal.markdown.dialects import syntax
from univocal.markdown.dialects.code import CodeSpans
from univocal.markdown.dialects.frames import Frame, Frames
from univocal.markdown.dialects.tags import Tag, Tags, next_indent
from univocal.markdown.dialects.translation import Edit, Translation

_BORROWED_WORDS = (b"quote", b"cite", b"example")
_ALERTS = (b"note", b"tip", b"important", b"warning", b"caution")
_DEFINITION = b":"
_CALLOUT = b">"


class Translator:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._edits: list[Edit] = []
        self._frames = Frames()
        self.tags = Tags(source, self._frames)
        self._fence = b""
        self._fence_width = 0
        self._start = self._text = self._end = self._width = 0
        """The line: where it and its text start, where it ends, and how far it is indented."""
        self._gap_end = 0
        """Where the last line that became a blank one ends."""

    def translate(self, signs: list[int]) -> Translation | None:
        """None when there is nothing to change."""
        source, at = self._source, 0
        for sign in signs:
            if sign >= at:
                at = self._read_line(source.rfind(b"\n", 0, sign) + 1)
                while self._frames and at < len(source):
                    at = self._read_line(at)
        return Translation(source, self._edits, self._frames.labels) if self._edits else None

    def _read_line(self, start: int) -> int:
        """Returns where the next line starts."""
        self._start, self._text = start, self._after_spaces(start)
        self._extend_to(start)
        self._width = len(self._source[start : self._text].expandtabs(4))
        while self._frames.top.name == _CALLOUT and not self._source.startswith(b">", self._text):
            self._frames.pop(start)
        if self._text == self._end:
            self._edit(start, self._end, self._frames.top.margin.rstrip())
        elif self._fence:
            self._read_code()
        else:
            self._leave_frames()
            if not self._read_marker() and not self._read_tags():
                self._indent()
                self._read_text(self._text)
        return self._end + 1

    def _leave_frames(self) -> None:
        frames = self._frames
        while self._width <= (left := frames.top).floor:
            frames.pop(self._start)
            # A definition may go on without indentation, until the next term.
            following = self._after_spaces(self._end + 1)
            if left.name != _DEFINITION or syntax.DEFINITION.match(self._source, following):
                self._edit(self._start, self._start, frames.top.gap)

    def _read_code(self) -> None:
        self._indent()
        fence = self._match(syntax.FENCE)
        is_bare = fence and not fence[2].strip() and self._width < self._fence_width + 4
        if fence and is_bare and fence[1].startswith(self._fence):
            self._fence = b""

    def _read_marker(self) -> bool:
        """Whether the line starts with a marker, which has then been dealt with."""
        if found := self._match(syntax.FENCE):
            self._indent()
            self._fence, self._fence_width = found[1], self._width + found.start(1) - self._text
            return True
        if found := self._match(syntax.NO_BREAK_MARKER):
            # Pasted text has these, and its writer meant a heading or a list.
            self._indent()
            self._edit(*found.span(1), b" ")
            self._read_text(found.end())
            return True
        reader = _MARKER_READERS.get(self._source[self._text : self._text + 1])
        return reader is not None and reader(self)

    def _read_admonition(self) -> bool:
        found = self._match(syntax.ADMONITION)
        if found is None or (found[2] is None and not self._has_body()):
            return False
        self._keep_title(found, 2 if found[2] is not None else 3)
        self._open_body(
            quoted=found[1].lower() in _BORROWED_WORDS, title=found[2] or found[3] or b""
        )
        return True

    def _read_tab(self) -> bool:
        if found := self._match(syntax.TAB):
            self._drop()
            self._open_body(label=found[1])
        return found is not None

    def _read_container(self) -> bool:
        found = self._match(syntax.CONTAINER)
        if found is None:
            return self._read_definition()
        self.tags.add_ids(self._source[self._text : self._end])
        includes_text = b"." in found[1][2:]  # mkdocstrings' `::: package.module`
        self.tags.includes_text |= includes_text
        self._keep_title(found, 2 if found[2] is not None else 3)
        name, title = found[0][:3], (found[2] or found[3] or b"").rstrip(b": \t")
        if found[0].strip(b":/ \t") == b"" and not self._source.startswith(b"{", found.end()):
            self._frames.close(name, self._start)
        elif not includes_text:
            self._frames.push(self._frames.top._replace(name=name), self._end, title=title)
        return True

    def _read_definition(self) -> bool:
        found = self._match(syntax.DEFINITION)
        if found is None:
            return False
        if term := syntax.TERM.search(self._source, max(self._start - 200, 0), self._start):
            self.tags.ids.append(term[1].decode().strip("`* "))
            self._join_from(term.start(2))
        self._indent()
        indent = len(self._source[self._start : found.end()].expandtabs(4))
        top = self._frames.top
        body = Frame(_DEFINITION, self._width, indent, top.lead(self._width), top.variant)
        self._frames.push(body, self._start)
        self._read_text(self._text)
        return True

    def _read_callout(self) -> bool:
        found = self._match(syntax.CALLOUT)
        if found is None or (found[2].lower() in _ALERTS and found.end() == self._end):
            return False
        self._indent()
        has_title = found.end() < self._end
        next_line = b"\n" + self._frames.top.lead(self._width) + found[1]
        alert = b"" if found[2].lower() in _BORROWED_WORDS else b"[!NOTE]" + next_line * has_title
        self._edit(found.end(1), found.end(), alert)
        self._read_text(found.end())
        self._edit(self._end, self._end, next_line * has_title)
        if has_title:
            title = self._source[found.end() : self._end]
            self._frames.push(self._frames.top._replace(name=_CALLOUT), self._end, title=title)
        return True

    def _read_abbreviation(self) -> bool:
        if found := self._match(syntax.ABBREVIATION):
            top = self._frames.top
            self._edit(self._start, found.start(1), top.gap + top.lead(self._width) + b"<b>")
            self._edit(found.end(1), found.end() - 1, b"</b>")
        return found is not None

    def _read_snippet(self) -> bool:
        if found := syntax.SNIPPET.match(self._source, self._text):
            self.tags.includes_text = True
            self._extend_to(found.end())
            self._drop()
        return found is not None

    def _read_private_note(self) -> bool:
        if found := syntax.PRIVATE_NOTE.match(self._source, self._text):
            self._extend_to(found.end())
            self._drop()
        return found is not None

    def _read_contents(self) -> bool:
        if is_marker := self._source[self._text : self._end].rstrip() == b"[TOC]":
            self._drop()
        return is_marker

    def _read_module(self) -> bool:
        found = self._width == 0 and syntax.MODULE.match(self._source, self._text)
        if not found or not self._follows_gap():
            return False
        self.tags.includes_text |= b".md" in found[0]
        self._extend_to(found.end())
        self._drop()
        return True

    def _read_tags(self) -> bool:
        """Whether the line starts with tags that stand between paragraphs."""
        tags: list[Tag] = []
        at = self._text
        while (tag := self.tags.read(at)) and tag.is_block:
            tags.append(tag)
            at = self._after_spaces(tag.end)
        is_alone = self._source[at : at + 1] in (b"\n", b"")
        wraps_text = tags and tags[-1].opens and tags[-1].is_component and self._follows_gap()
        if not tags or not (is_alone or wraps_text):
            return False
        self._extend_to(at)
        lead = self._frames.top.lead(self._width)
        for tag in tags:
            self.tags.enter(tag, lead if tag.is_component else None)
        if not is_alone:
            self._edit(self._start, at, self._frames.top.gap + lead)
            self._read_text(at)
        elif self._is_between_rows():
            self._edit(self._start, self._end + 1, b"")
        else:
            self._drop()
        return True

    def _read_text(self, at: int) -> None:
        code = CodeSpans(self._source, at, self._end)
        while found := syntax.INLINE_START.search(self._source, at, self._end):
            at = found.end()
            if found[0] == b"`":
                at = code.end_of(found.start())
            elif found[0] == b"\\":
                at += 1
            elif tag := self.tags.read(found.start()):
                self._replace(tag)
                at = tag.end

    def _replace(self, tag: Tag) -> None:
        start = tag.start
        if tag.end > self._end:
            self._extend_to(tag.end)
        if tag.new.startswith((b"<wbr", b"<!--")) and self._after_spaces(tag.end) == self._end:
            start -= self._source[start - 1 : start] == b" " and start > self._edited_to
        self._edit(start, tag.end, tag.new)
        frame = self._frames.top
        self.tags.enter(tag)
        if tag.closes and tag.is_component and frame.name == tag.name:
            self._gap_end = self._end

    def _keep_title(self, found: re.Match[bytes], group: int) -> None:
        """Leave of the line only this group, as a paragraph."""
        title = (found[group] or b"").rstrip(b": \t")
        if not title.strip():
            self._drop()
            return
        top, line_end = self._frames.top, self._end
        start = self._after_spaces(found.start(group))
        self._edit(self._start, start, top.gap + top.lead(self._width))
        self._end = found.start(group) + len(title)
        self._read_text(start)
        title_end = self._end
        self._extend_to(max(line_end, title_end))
        self._edit(title_end, self._end, b"\n" + top.margin.rstrip())
        self._gap_end = self._end

    def _open_body(self, *, quoted: bool = False, label: bytes = b"", title: bytes = b"") -> None:
        top = self._frames.top
        indent = min(next_indent(self._source, self._end), self._width + 4)
        margin = top.lead(self._width) + b"> " * quoted
        body = Frame(b"", self._width, indent, margin, top.variant)
        self._frames.push(body, self._end, label, title)

    def _has_body(self) -> bool:
        return next_indent(self._source, self._end) > self._width

    def _follows_gap(self) -> bool:
        previous = self._source.rfind(b"\n", 0, max(self._start - 1, 0)) + 1
        return self._start - 1 == self._gap_end or self._after_spaces(previous) >= self._start - 1

    def _is_between_rows(self) -> bool:
        """A loop or a condition may stand inside a table."""
        source, start = self._source, self._start
        follows_row = source.endswith(b"|\n", 0, start) or self._edited_to == start > 0
        return follows_row and source.startswith((b"|", b"{%"), self._after_spaces(self._end + 1))

    def _join_from(self, start: int) -> None:
        """Take away the blank lines between `start` and this line."""
        while self._edits and self._edits[-1][0] >= start:
            self._edits.pop()
        self._edit(start, self._start, b"")

    def _drop(self) -> None:
        self._edit(self._start, self._end, self._frames.top.margin.rstrip())
        self._gap_end = self._end

    def _indent(self) -> None:
        top = self._frames.top
        if top.indent or top.margin:
            self._edit(self._start, self._text, top.lead(self._width))

    def _edit(self, start: int, end: int, new: bytes) -> None:
        if start >= self._edited_to and self._source[start:end] != new:
            self._edits.append((start, end, new))

    @property
    def _edited_to(self) -> int:
        return self._edits[-1][1] if self._edits else 0

    def _match(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        return pattern.match(self._source, self._text, self._end)

    def _after_spaces(self, at: int) -> int:
        found = syntax.INDENT.match(self._source, at)
        return found.end() if found else at

    def _extend_to(self, offset: int) -> None:
        """Let the line end where the one with `offset` does."""
        end = self._source.find(b"\n", offset)
        self._end = len(self._source) if end < 0 else end


_MARKER_READERS = {
    b"!": Translator._read_admonition,
    b"?": Translator._read_admonition,
    b"=": Translator._read_tab,
    b":": Translator._read_container,
    b"/": Translator._read_container,
    b">": Translator._read_callout,
    b"*": Translator._read_abbreviation,
    b"-": Translator._read_snippet,
    b"%": Translator._read_private_note,
    b"[": Translator._read_contents,
    b"i": Translator._read_module,
    b"e": Translator._read_module,
}

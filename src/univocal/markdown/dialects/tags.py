"""Markup that may stand anywhere in a line: JSX, template tags, their comments, and attributes."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from univocal.markdown.dialects import syntax
from univocal.markdown.dialects.code import Code
from univocal.markdown.dialects.frames import Frames

# Two tags each, because one alone on its line would start an HTML block.
_OPAQUE = b"<x></x>"
_TRANSPARENT = b"<wbr></wbr>"

_AS_ONE_WORD = bytes.maketrans(b" \t\n\"'<>()|\\", b"-" * 11)
_HOLDS_NO_PROSE = re.compile(
    rb"(?:highlight|comment|mermaid|math|katex|latex|plantuml|code|code[-_]?(?:block|toggle))", re.I
)
_INCLUDES = re.compile(rb"include|snippet|partial|render|readfile|^for$", re.I)
_ALTERNATIVE = re.compile(
    rb"if|ifversion|unless|case|(?:code|content)?[-_]?tabs?(?:\.?item)?", re.I
)
_NEXT_BRANCH = (b"else", b"elif", b"elsif", b"when")


class Tag(NamedTuple):
    start: int
    end: int
    new: bytes
    """What stands for it inside a paragraph."""
    is_block: bool = False
    """Whether it parts paragraphs when it has a line to itself."""
    name: bytes = b""
    opens: bool = False
    closes: bool = False
    is_component: bool = False


class Tags:
    def __init__(self, source: bytes, frames: Frames) -> None:
        self._source, self._frames = source, frames
        self.ids: list[str] = []
        self.includes_text = False

    def read(self, at: int) -> Tag | None:
        found = syntax.INLINE.match(self._source, at)
        if found is None:
            return None
        written, end = found[0], found.end()
        if b"\n" in written and not found["jsx"] and self._is_paired_by_chance(written, end):
            return None
        if found["jsx"]:
            return self._jsx(found)
        if found["template"]:
            return self._template(written, at, end)
        if found["target"]:
            return Tag(*found.span("target"), found["target"].translate(_AS_ONE_WORD))
        if found["attributes"]:
            self.add_ids(written)
            return Tag(at, end, _TRANSPARENT, is_block=True)
        # These could end the comment, or a span or cell that it stands in.
        text = b" ".join(written.strip(b"{}/*#-").translate(None, b"`|>$").split())
        if text.startswith(b"#"):  # Docusaurus gives a heading its id this way.
            self.add_ids(written)
        return Tag(at, end, b"<!-- %s -->" % text)

    def enter(self, tag: Tag, margin: bytes | None = None) -> None:
        """Open or close the tag's frame. With `margin`, its body's indentation means nothing."""
        frames = self._frames
        if tag.closes:
            frames.close(tag.name, tag.start)
        elif tag.opens:
            name = tag.name
            if name in _NEXT_BRANCH and not (
                _ALTERNATIVE.fullmatch(name := frames.top.name) and frames.close(name, tag.start)
            ):
                return
            frame = frames.top._replace(name=name)
            if margin is not None:
                frame = frame._replace(indent=next_indent(self._source, tag.end), margin=margin)
            is_alternative = _ALTERNATIVE.fullmatch(name) and name.lower() != b"tabs"
            frames.push(frame, tag.start, self._source[tag.start : tag.end] * bool(is_alternative))

    def add_ids(self, markup: bytes) -> None:
        self.ids += [name.decode() for name in syntax.ID.findall(markup)]

    def _is_paired_by_chance(self, written: bytes, end: int) -> bool:
        """As a `{{` that the text talks about is with the `}}` of a later example."""
        is_value = written.startswith(b"{{") and not syntax.TEMPLATE_NAME.match(written)
        return bool(is_value and syntax.BLANK_LINE.search(written)) or self._code.holds(end - 1)

    def _jsx(self, found: re.Match[bytes]) -> Tag | None:
        name, (start, end) = found["component"], found.span()
        closes = bool(found["slash"])
        closer = None if closes or found["empty"] else self._closer(name, end)
        if name.isupper() or not (closes or closer or found["empty"] or b"={" in found[0]):
            return None  # HTML in capitals, or a placeholder such as <Name>.
        self.add_ids(found[0])
        self.includes_text |= _INCLUDES.search(name) is not None
        if closer and _HOLDS_NO_PROSE.fullmatch(name):
            return Tag(start, self._end_of(b">", closer), _OPAQUE, is_block=True)
        opens = closer is not None and name[:1].isupper()
        return Tag(start, end, _OPAQUE, True, name, opens, closes, is_component=True)

    def _template(self, written: bytes, start: int, end: int) -> Tag:
        named = syntax.TEMPLATE_NAME.match(written)
        if named is None:
            # A filter's bar would end a table's cell.
            return Tag(start, end, written.replace(b"|", b"-").replace(b"\n", b" "))
        closes, name = bool(named[1]), named[2]
        name = b"if" if name == b"ifversion" else name
        closer = None if closes or written[-4:-3] == b"/" else self._closer(name, end)
        self.includes_text |= _INCLUDES.search(name) is not None
        if closer and _HOLDS_NO_PROSE.fullmatch(name):
            return Tag(start, self._end_of(written[-2:], closer), _OPAQUE, is_block=True)
        return Tag(start, end, _OPAQUE, True, name, bool(closer) or name in _NEXT_BRANCH, closes)

    def _closer(self, name: bytes, after: int) -> int | None:
        closers = self._closers.get(name, [])
        at = bisect_left(closers, after)
        return closers[at] if at < len(closers) else None

    def _end_of(self, ending: bytes, closer: int) -> int:
        at = self._source.find(ending, closer, closer + 100)
        return closer if at < 0 else at + len(ending)

    @cached_property
    def _closers(self) -> dict[bytes, list[int]]:
        closers: dict[bytes, list[int]] = {}
        for found in syntax.CLOSER.finditer(self._source):
            if not self._code.holds(found.start()):
                closers.setdefault(found[1], []).append(found.start())
        return closers

    @cached_property
    def _code(self) -> Code:
        return Code(self._source)


def next_indent(source: bytes, at: int) -> int:
    """How far the next line with words is indented."""
    found = syntax.NEXT_INDENT.match(source, at, at + 1000)
    return len(found[1].expandtabs(4)) if found else 0

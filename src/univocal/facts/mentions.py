"""The one reader of references: where a page names a path, a script or a name of the code."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from univocal.facts import trees
from univocal.facts.scripts import Call, calls
from univocal.markdown.model import Block, Document, Mark, Span

Form = Literal["link", "import", "span", "command", "tree", "prose"]
"""A span is a whole code span. A command is any other code, in a span or a block."""

_LONGEST = 200
_WORD = re.compile(r"""[^\s\0"'`()\[\],;=|]+""")
_PATH = re.compile(
    r"((?:\.{0,2}/)?(?:[\w.@+-]+/)*[\w.+-]*[\w/])"
    r"(?:(?<=/)\*\S*|:[\d,–-]+|#[\w-]*|::?[\w:]+)?[.:!?]*"
)
_NAME = re.compile(r"(?<![\w-])--[a-z][\w-]*|\w+(?:-\w+)*")
_DEFINITION = re.compile(r"^[ >]*\[([^\]\n]+)\]:\s*<?([^\s>]+)", re.M)
_ATTRIBUTE = re.compile(r"""\s(?:href|src)\s*=\s*["']?""", re.I)
_URL = re.compile(r"https?://[^\s\0<>\"'`)\]]*[\w/]")


class Mention(NamedTuple):
    form: Form
    text: str
    """An address, a path or a name. In a tree, the entry's whole path."""
    span: Span
    """Its characters in the source."""
    block: Block | None
    """The one that it stands in, or that comes before its code block."""
    within: Span | None = None
    """Where in that block's text, unless it is in a code block."""


class _Code(NamedTuple):
    text: str
    start: int
    block: Block | None
    within: Span | None

    def mention(self, form: Form, text: str, start: int, end: int) -> Mention:
        return Mention(form, text, (self.start + start, self.start + end), self.block, self.within)


class Mentions:
    def __init__(self, document: Document) -> None:
        self.document = document

    def links(self) -> Iterator[Mention]:
        """With the URLs that stand bare in prose or code."""
        for block in self.document.blocks:
            for mark in _unstruck(block):
                if mark.kind in ("link", "image") and mark.target:
                    span = self._address(mark)
                    yield Mention("link", mark.target, span, block, (mark.start, mark.end))
            for found in _URL.finditer(block.text) if "://" in block.text else ():
                if not self.document.marks_over(block, *found.span()):
                    yield self._in_block("link", block, found[0], found.start())
        for code in self._code:
            for found in _URL.finditer(code.text):
                yield code.mention("link", found[0], *found.span())

    def paths(self) -> Iterator[Mention]:
        """All that could be one: it has a slash or a dot, or is an entry of a tree."""
        for code in self._code:
            if code.within is None and trees.is_tree(code.text):
                yield from (code.mention("tree", p, *span) for p, span in trees.entries(code.text))
                continue
            form: Form = "span" if code.within and " " not in code.text else "command"
            for path, start in _paths_in(code.text):
                yield code.mention(form, path, start, start + len(path))
        for block in self.document.blocks:
            for path, start in _paths_in(block.prose):
                marks = self.document.marks_over(block, start, start + len(path))
                if not any(map(_leads_away, marks)):
                    is_import = path.startswith("@")
                    form = "import" if is_import else "prose"
                    yield self._in_block(form, block, path[is_import:], start + is_import)

    def spans(self) -> Iterator[Mention]:
        spans = (code for code in self._code if code.within)
        return (code.mention("span", code.text, 0, len(code.text)) for code in spans)

    def names(self, wanted: Container[str]) -> Iterator[Mention]:
        for code in self._code:
            for found in _NAME.finditer(code.text):
                if found[0] not in wanted:
                    continue
                if code.within and code.text.strip("/@()") == found[0]:
                    yield code.mention("span", found[0], *found.span())
                elif not code.text.endswith("/", 0, found.start()):  # Else it is part of a path.
                    yield code.mention("command", found[0], *found.span())

    def scripts(self) -> Iterator[tuple[Call, Mention]]:
        for code in self._code:
            for call in calls(code.text) if " " in code.text else ():
                end = call.start + len(call.name)
                yield call, code.mention("command", call.name, call.start, end)

    @cached_property
    def _code(self) -> list[_Code]:
        document, found = self.document, []
        for block in document.blocks:
            for mark in _unstruck(block):
                around = document.marks_over(block, mark.start, mark.end)
                if mark.kind == "code" and not any(map(_leads_away, around)):
                    text = block.text[mark.start : mark.end]
                    start = document.source.find(text, *document.characters(mark.source))
                    if start >= 0:
                        found.append(_Code(text, start, block, (mark.start, mark.end)))
        for start, end in document.fences:
            found.append(_Code(document.source[start:end], start, document.block_at(start), None))
        return found

    def _in_block(self, form: Form, block: Block, text: str, start: int) -> Mention:
        within = (start, start + len(text))
        return Mention(form, text, self.document.span(block, *within), block, within)

    def _address(self, link: Mark) -> Span:
        """Where its address is written, which for a reference link is in the definition."""
        start, end = self.document.characters(link.source)
        source = self.document.source
        at = source.find(link.target, start, end)
        if source[start] == "<":  # Another attribute may repeat the address.
            written = _ATTRIBUTE.finditer(source, start, end)
            at = next((a.end() for a in written if source.startswith(link.target, a.end())), at)
        else:  # The address follows the words, which may repeat it.
            at = source.find(link.target, max(source.rfind("](", start, end), end * (at < 0)), end)
        if at >= 0 and source[end - 1] != "]":
            return at, at + len(link.target)
        by_label = self._definitions.get(link.target, {"": (start, end)})
        label = source[start:end].removesuffix("[]").rpartition("[")[2].removesuffix("]")
        return by_label.get(label.casefold()) or next(iter(by_label.values()))

    @cached_property
    def _definitions(self) -> dict[str, dict[str, Span]]:
        """By address and label. One in a code block is only an example."""
        fences, found = self.document.fences, dict[str, dict[str, Span]]()
        for definition in _DEFINITION.finditer(self.document.source):
            at = bisect_right(fences, definition.start(1), key=lambda fence: fence[0])
            if not at or fences[at - 1][1] <= definition.start(1):
                label, address = definition.groups()
                found.setdefault(address, {}).setdefault(label.casefold(), definition.span(2))
        return found


def _unstruck(block: Block) -> Iterator[Mark]:
    struck_until = 0
    for mark in block.marks:
        if mark.kind == "struck":
            struck_until = max(struck_until, mark.end)
        elif mark.start >= struck_until:
            yield mark


def _leads_away(mark: Mark) -> bool:
    """The words of a link to another site name something of that site."""
    return mark.kind == "link" and "://" in mark.target


def _paths_in(text: str) -> Iterator[tuple[str, int]]:
    for word in _WORD.finditer(text) if "/" in text or "." in text else ():
        if len(word[0]) <= _LONGEST and ("/" in word[0] or "." in word[0].rstrip(".")):
            is_import = word[0].startswith("@")
            if found := _PATH.fullmatch(word[0], is_import):
                yield word[0][: found.end(1)], word.start()

"""A Markdown file while it is being fixed."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.core.errors import UnreadableError
from univocal.core.findings import Location
from univocal.fix.edits import Edit
from univocal.fix.model import Change, Splice, spliced
from univocal.fix.verify import NOT_WRITABLE, apply
from univocal.markdown.model import Span
from univocal.markdown.parse import parse_file


class Draft:
    """A file after some rounds of edits, which still knows where its text came from."""

    def __init__(self, path: str, content: bytes) -> None:
        self.content = content
        self.original = self.document = parse_file(path, content)
        self.encoding = self.original.encoding
        if apply(content, []) != content:
            raise UnreadableError(NOT_WRITABLE)
        self._rounds: list[_Round] = []

    def make(self, edits: list[Edit]) -> None:
        self.content = apply(self.content, edits)
        self.document = parse_file(self.document.path, self.content)
        self._rounds.append(_Round([splice for edit in edits for splice in edit.in_source]))

    def locate(self, span: Span) -> Location:
        """Where a span of the draft stood in the original."""
        start, end = span
        for made in reversed(self._rounds):
            start, end = made.offset_before(start, past=False), made.offset_before(end, past=True)
        return self.original.locate_span((start, end))

    def locate_use(self, use: DeprecatedUse) -> Location:
        return self.locate(self.document.span(use.block, use.start, use.end))

    def change(self, edit: Edit) -> Change:
        start, end = edit.extent
        inside = [Splice(a - start, b - start, text) for a, b, text in edit.in_source]
        return Change(self.locate(edit.extent), spliced(self.document.source[start:end], inside))


class _Round:
    """The splices that were made together."""

    def __init__(self, splices: list[Splice]) -> None:
        self._splices = sorted(splices)
        growth = accumulate((len(s.text) - (s.end - s.start) for s in self._splices), initial=0)
        self._new_starts = [s.start + n for s, n in zip(self._splices, growth, strict=False)]

    def offset_before(self, offset: int, *, past: bool) -> int:
        """An offset inside a splice's text goes to the splice's start, or with `past` its end."""
        at = bisect_left(self._new_starts, offset) - 1
        if at < 0:
            return offset
        start, end, text = self._splices[at]
        beyond = offset - self._new_starts[at] - len(text)
        if beyond < 0:
            return end if past else start
        return end + beyond

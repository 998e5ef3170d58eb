"""Where code is, since a tag that stands in code opens and closes nothing."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from univocal.markdown.dialects import syntax

_LINE_WITH_CODE = re.compile(rb"^[^\n`~]*+[`~].*", re.M)


class CodeSpans:
    """The code spans of one line."""

    def __init__(self, source: bytes, start: int, end: int) -> None:
        self._source = source
        self._runs: dict[int, list[int]] = {}
        for run in syntax.BACKTICKS.finditer(source, start, end):
            self._runs.setdefault(len(run[0]), []).append(run.start())

    def end_of(self, start: int) -> int:
        """Where the span that opens at `start` ends, or else its backticks do."""
        opening = syntax.BACKTICKS.match(self._source, start)
        length = len(opening[0]) if opening else 1
        runs = self._runs.get(length, [])
        at = bisect_left(runs, start + length)
        return (runs[at] if at < len(runs) else start) + length


class Code:
    """A file's closed fences and its code spans."""

    def __init__(self, source: bytes) -> None:
        self._edges: list[int] = []
        """Where each starts and ends, in turn."""
        opening = None
        for line in _LINE_WITH_CODE.finditer(source):
            fence = syntax.FENCE.match(source, line.end() - len(line[0].lstrip()), line.end())
            if opening is None and fence is None:
                self._add_spans(source, *line.span())
            elif opening is None:
                opening = fence
            elif fence and fence[1].startswith(opening[1]) and not fence[2].strip():
                self._edges += (opening.start(), fence.end())
                opening = None

    def holds(self, at: int) -> bool:
        return bisect_right(self._edges, at) % 2 == 1

    def _add_spans(self, source: bytes, at: int, end: int) -> None:
        spans = CodeSpans(source, at, end)
        while (start := source.find(b"`", at, end)) >= 0:
            self._edges += (start, at := spans.end_of(start))

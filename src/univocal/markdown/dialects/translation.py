"""A translated text, and the way back from its offsets to those of the file."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate

from univocal.markdown.model import Block, Comment, Span

Edit = tuple[int, int, bytes]
Label = tuple[int, str, str]
"""An offset, and the variant and the title that hold from there on."""


class Translation:
    def __init__(self, source: bytes, edits: list[Edit], labels: list[Label]) -> None:
        """Both lists are in order."""
        parts: list[bytes] = []
        self._source_starts = [0]
        for start, end, new in edits:
            parts += (source[self._source_starts[-1] : start], new)
            self._source_starts += (start, end)
        parts.append(source[self._source_starts[-1] :])
        self._source_starts.append(len(source))
        self._starts = list(accumulate(map(len, parts), initial=0))
        self._labels = labels
        self.markdown = b"".join(parts)

    def block(self, block: Block) -> Block:
        marks = tuple([mark._replace(source=self.span(mark.source)) for mark in block.marks])
        pieces = list(block.pieces)
        pieces[1::3] = map(self._start, pieces[1::3])
        pieces[2::3] = map(self._end, pieces[2::3])
        at = bisect_right(self._labels, pieces[1], key=lambda label: label[0])
        _, variant, title = self._labels[at - 1] if at else (0, block.variant, "")
        title = f"{title} {block.title}".strip()
        return block._replace(marks=marks, pieces=tuple(pieces), variant=variant, title=title)

    def notice(self, notice: tuple[int, str]) -> tuple[int, str]:
        return self._start(notice[0]), notice[1]

    def comment(self, comment: Comment) -> Comment:
        return Comment(comment.text, self.span(comment.source), self.span(comment.covers))

    def span(self, span: Span) -> Span:
        return (self._start(span[0]), self._end(span[1])) if span[1] else span

    def _start(self, offset: int) -> int:
        part = min(bisect_right(self._starts, offset), len(self._starts) - 1) - 1
        return self._source_starts[part] + (offset - self._starts[part]) * self._is_aligned(part)

    def _end(self, offset: int) -> int:
        part = bisect_left(self._starts, offset, 1) - 1
        short = (self._starts[part + 1] - offset) * self._is_aligned(part)
        return self._source_starts[part + 1] - short

    def _is_aligned(self, part: int) -> bool:
        """A part that changed its length is one unit."""
        new, old = self._starts, self._source_starts
        return new[part + 1] - new[part] == old[part + 1] - old[part]

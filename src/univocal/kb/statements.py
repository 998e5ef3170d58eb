"""A sentence of a page, which knows whether it states a requirement."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from univocal.core.findings import Location
from univocal.documents.model import HIDDEN, Block, Mark, MarkKind
from univocal.kb.sections import Standing
from univocal.language.phrases import noun_phrases
from univocal.language.quantities import Quantity, find_quantities
from univocal.language.tagging import Token, tag_sentence

if TYPE_CHECKING:
    from univocal.kb.page import Page

LONGEST_SENTENCE = 2000
"""Anything longer is data, and is read in pieces of this size."""

Sentence = tuple[int, int, int, str, Standing]
"""A statement as plain data: its block's number, its start, end, label and standing."""

MODAL = re.compile(r"\b(?:must|shall|should)(?:n't)?\b", re.I)

_START = attrgetter("start")
_QUOTATION = re.compile(r'"[^"]{1,300}"|\'(?<!\w\')[^\']{1,80}\'(?!\w)')


class Statement:
    """One sentence: `block.text[start:end]`, without the id or label that leads its block."""

    def __init__(self, page: Page, number: int, sentence: Sentence) -> None:
        self.page = page
        self.number = number
        """Its index in `Page.statements`."""
        block_number, self.start, self.end, self.label, self.standing = sentence
        self.block = block = page.document.blocks[block_number]
        self.text = block.text[self.start : self.end]
        self.prose = block.prose[self.start : self.end]
        self._marks = marks_in(block, self.start, self.end) if block.marks else ()

    @property
    def path(self) -> str:
        return self.page.path

    @property
    def line(self) -> int:
        return self.locate().line

    @property
    def previous(self) -> Statement | None:
        """The sentence before it in the same block."""
        before = self.page.statements[self.number - 1]
        return before if self.number and before.block is self.block else None

    @cached_property
    def tokens(self) -> list[Token]:
        """Their offsets are the block's."""
        return tag_sentence(self.block.text, self.block.prose, self.start, self.end)

    @cached_property
    def noun_phrases(self) -> list[list[Token]]:
        return list(noun_phrases(self.tokens))

    @cached_property
    def quantities(self) -> list[Quantity]:
        """Those in prose, and those that fill a code span, as `30s` does."""
        return [
            found
            for found in find_quantities(self.block.text, self.start, self.end)
            if HIDDEN not in self.block.prose[found.start : found.end]
            or any(found.start <= m.start and m.end <= found.end for m in self.marked("code"))
        ]

    @cached_property
    def has_modal(self) -> bool:
        found = MODAL.finditer(self.block.prose, self.start, self.end)
        return any(not self.is_quoted(modal.start()) for modal in found)

    @property
    def is_requirement(self) -> bool:
        if self.standing == "aside":
            return False
        binding = self.standing == "binding" and self.page.is_normative
        return binding or self.has_modal

    def is_quoted(self, offset: int) -> bool:
        """Whether the word at `offset` is mentioned, not used."""
        return any(start < offset < end for start, end in self._quotations)

    def marked(self, *kinds: MarkKind) -> list[Mark]:
        """The marks that start in this sentence."""
        return [mark for mark in self._marks if mark.kind in kinds] if self._marks else []

    def locate(self, start: int | None = None, end: int | None = None, label: str = "") -> Location:
        span = (self.start if start is None else start, self.end if end is None else end)
        return self.page.document.locate(self.block, *span, label)

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        found = _QUOTATION.finditer(self.block.prose, max(0, self.start - 300), self.end + 300)
        return [quotation.span() for quotation in found]


def marks_in(block: Block, start: int, end: int) -> tuple[Mark, ...]:
    """The marks that start in `block.text[start:end]`."""
    first = bisect_left(block.marks, start, key=_START)
    return block.marks[first : bisect_left(block.marks, end, first, key=_START)]

"""A page's sentences, each knowing whether it states a requirement."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from univocal.checks.audit.sections import IDENTIFIER, Standing, standing
from univocal.documents.model import Block, Mark, MarkKind
from univocal.findings import Location
from univocal.language.phrases import noun_phrases
from univocal.language.sentences import sentence_spans
from univocal.language.tagging import Token, tag_sentence

if TYPE_CHECKING:
    from univocal.checks.audit.page import Page

LONGEST_SENTENCE = 2000
"""Anything longer is data, and is read in pieces of this size."""

Sentence = tuple[int, int, int, str, Standing]
"""A statement as plain data: its block's number, its start, end, label and standing."""

MODAL = re.compile(r"\b(?:must|shall|should)(?:n't)?\b", re.I)

_ID_LABEL = re.compile(
    rf"\s*(?:{IDENTIFIER.pattern}(?: ?[↔/,] ?(?=[A-Z]))?)+(?: ?\[[^\]]{{0,80}}\]"
    rf"| ?\([^)]{{0,80}}\))*"
    r"(?:\s*[:.—–]\s+|\s+-\s+|\s+(?=[A-Z]))"
)
_START = attrgetter("start")
_WORD_LABEL = re.compile(r"\s*([^\W_][^:.;,]{0,50}):\s+")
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
    def has_modal(self) -> bool:
        found = MODAL.finditer(self.block.prose, self.start, self.end)
        return any(not self.is_quoted(modal.start()) for modal in found)

    @property
    def is_requirement(self) -> bool:
        if self.standing == "aside":
            return False
        binding = self.standing == "binding" and self.page.role in ("spec", "properties")
        return binding or self.has_modal

    def is_quoted(self, offset: int) -> bool:
        """Whether the word at `offset` is mentioned, not used."""
        return any(start < offset < end for start, end in self._quotations)

    def marked(self, *kinds: MarkKind) -> list[Mark]:
        """The marks that start in this sentence."""
        return [mark for mark in self._marks if mark.kind in kinds] if self.block.marks else []

    def locate(self, start: int | None = None, end: int | None = None, label: str = "") -> Location:
        span = (self.start if start is None else start, self.end if end is None else end)
        return self.page.document.locate(self.block, *span, label)

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        found = _QUOTATION.finditer(self.block.prose, max(0, self.start - 300), self.end + 300)
        return [quotation.span() for quotation in found]

    @cached_property
    def _marks(self) -> tuple[Mark, ...]:
        return marks_in(self.block, self.start, self.end)


def marks_in(block: Block, start: int, end: int) -> tuple[Mark, ...]:
    """The marks that start in `block.text[start:end]`."""
    first = bisect_left(block.marks, start, key=_START)
    return block.marks[first : bisect_left(block.marks, end, first, key=_START)]


def statements_from(page: Page, sentences: list[Sentence]) -> list[Statement]:
    return [Statement(page, number, sentence) for number, sentence in enumerate(sentences)]


def find_sentences(page: Page) -> list[Sentence]:
    found: list[Sentence] = []
    ranks: dict[int, Standing] = {}
    for block in page.document.blocks:
        if block.kind == "heading" or block.number in page.metadata_blocks:
            continue
        label, offset = _split_label(block)
        ranks[block.number] = rank = _standing(page, block, label, ranks)
        for start, end in _spans(block, offset):
            asks = block.prose[end - 1] == "?"
            found.append((block.number, start, end, label, "aside" if asks else rank))
    return found


def _split_label(block: Block) -> tuple[str, int]:
    """The id or short label that leads a block, as in `**Why**: …`, and where the rest starts."""
    if found := _ID_LABEL.match(block.prose):
        return found[0].strip(" :.—–-"), found.end()
    lead = block.marks[0] if block.marks else None
    if lead and lead.kind == "strong" and lead.start == 0:
        bold, rest = block.text[: lead.end], block.text[lead.end : lead.end + 4]
        divider = re.match(r"\s*[:—–]\s*|\s+-\s+", rest)
        if (divider or bold.endswith(":")) and not MODAL.search(bold):
            return bold.rstrip(": "), lead.end + (divider.end() if divider else 0)
    found = _WORD_LABEL.match(block.prose)
    if found and len(found[1].split()) <= 3 and not re.search(r"\b(?:is|are|has|must)\b", found[1]):
        return block.text[found.start(1) : found.end(1)], found.end()
    return "", 0


def _spans(block: Block, offset: int) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(block.prose[offset:]):
        for piece in range(offset + start, offset + end, LONGEST_SENTENCE):
            yield piece, min(piece + LONGEST_SENTENCE, offset + end)


def _standing(page: Page, block: Block, label: str, ranks: dict[int, Standing]) -> Standing:
    if block.kind == "description" or (block.kind == "cell" and block.row == 0):
        return "aside"
    # A title names the document; it does not rank it.
    found = {
        standing(h.text) for h in page.document.headings(block) if h.text != page.document.title
    }
    found.add("introductory" if block.quoted else "binding")
    found.update(standing(text) for text in (label, page.captions.get(block.number)) if text)
    if block.kind == "cell":
        found.add(standing(page.column_name(block)))
    if lead := page.lead_in(block):
        found.add(ranks.get(lead.number, "binding"))
        if len(lead.text) < 40:
            found.add(standing(lead.text))
        if re.search(r"\b(?:for (?:example|instance)|e\.g\.|examples?)\b", lead.prose[-60:], re.I):
            found.add("aside")
    return "aside" if "aside" in found else "introductory" if "introductory" in found else "binding"

"""Cutting a page into sentences, each with its label and its standing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from univocal.documents.model import Block
from univocal.kb.sections import IDENTIFIER, Standing, standing
from univocal.kb.statements import LONGEST_SENTENCE, MODAL, Sentence
from univocal.language.sentences import sentence_spans

if TYPE_CHECKING:
    from univocal.kb.page import Page

_ID_LABEL = re.compile(
    rf"\s*(?:{IDENTIFIER.pattern}(?: ?[↔/,] ?(?=[A-Z]))?)+(?: ?\[[^\]]{{0,80}}\]"
    rf"| ?\([^)]{{0,80}}\))*"
    r"(?:\s*[:.—–]\s+|\s+-\s+|\s+(?=[A-Z]))"
)
_WORD_LABEL = re.compile(r"\s*([^\W_][^:.;,]{0,50}):\s+")
_BEFORE_EXAMPLES = re.compile(r"\b(?:for (?:example|instance)|e\.g\.|examples?)\b", re.I)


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
    """The weakest that anything over the block gives it."""
    if block.kind == "description" or (block.kind == "cell" and block.row == 0):
        return "aside"
    found = set(map(standing, _names_over(page, block, label)))
    if lead := page.lead_in(block):
        found.add(ranks.get(lead.number, "binding"))
        if len(lead.text) < 40:
            found.add(standing(lead.text))
        if _BEFORE_EXAMPLES.search(lead.prose[-60:]):
            found.add("aside")
    if "aside" in found:
        return "aside"
    return "introductory" if block.quoted or "introductory" in found else "binding"


def _names_over(page: Page, block: Block, label: str) -> list[str]:
    # A title names the document; it does not rank it.
    headings = [h.text for h in page.document.headings(block) if h.text != page.document.title]
    column = page.column_name(block) if block.kind == "cell" else ""
    return [*headings, label, page.captions.get(block.number, ""), column]

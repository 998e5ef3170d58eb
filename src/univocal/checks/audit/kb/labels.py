"""What leads a block before its first sentence: a bullet sign, a number, an id, a short label."""

import re
from typing import NamedTuple

from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.core.patterns import lazy
from univocal.markdown.model import Block

MODAL = re.compile(r"\b(?:must|shall|should)(?:n't)?\b", re.I)
KEYWORD = re.compile(r"\b(?:(?:MUST|SHALL)(?: NOT| NEVER)?|SHOULD(?: NOT)?)\b")

_ORNAMENTS = r"(?:[^\w\"'(\[\0$€£<>~≤≥.-]|-(?=\s)|\[(?:P|[ xX~-]|US\d+)\])*"
# "1.5 seconds is enough" opens with a quantity, and "1.5 The gate opens" with a number.
_OUTLINE_NUMBER = (
    r"(?:(?:(?<=§)|(?<=§ ))\d[\d.]*|\d+(?:\.\d+){2,}[.):]?"
    r"|\d+(?:\.\d+)?[.):]|\d+\.\d+(?= [A-Z]))\s+"
)
_ID = (
    rf"\[?(?P<id>(?:{IDENTIFIER.pattern}(?: ?[↔/,] ?(?=[A-Z]))?)+)\]?"
    r"(?: ?\[[^\]]{0,80}\]| ?\([^)]{0,80}\))*"
    r"(?:\s*[:.—–]\s+|\s+-\s+|\s+(?=[A-Z])|(?<=\d\])\s+|:?$)"
)
_LEAD = lazy(rf"{_ORNAMENTS}(?:{_OUTLINE_NUMBER}{_ORNAMENTS})?(?:{_ID}{_ORNAMENTS})?")
_LEAD_OF_A_CELL = lazy(rf"{_ORNAMENTS}(?:{_ID}{_ORNAMENTS})?")
_WORD_LABEL = re.compile(r"([^\W_][^:.;,]{0,50}+):\s+")
_BOLD_DIVIDER = re.compile(r"\s*[:—–]\s*|\s+-\s+")
_VERB = re.compile(r"\b(?:is|are|has|must|shall)\b", re.I)


class Lead(NamedTuple):
    id: str
    """As written, such as `FR-001`."""
    id_start: int
    label: str
    """As in `**Why**: …`."""
    end: int
    """Where the first sentence starts."""


def with_keywords_shown(block: Block) -> Block:
    """`MUST` in a code span is still the sentence's verb."""
    has_keyword = block.marks and ("MUST" in block.text or "SH" in block.text)
    for _, start, end, _, _ in block.marked("code") if has_keyword else ():
        keyword, prose = KEYWORD.fullmatch(block.text[start:end]), block.prose
        if keyword and start > 1 and re.match(r" [a-z\0]", prose[end : end + 2]):
            block = block._replace(prose=prose[:start] + keyword[0] + prose[end:])
    return block


def read_lead(block: Block) -> Lead:
    found = (_LEAD_OF_A_CELL if block.kind == "cell" else _LEAD).match(block.text)
    assert found
    return Lead(found["id"] or "", found.start("id"), *_label(block, found.end()))


def _label(block: Block, at: int) -> tuple[str, int]:
    for kind, start, end, _, _ in block.marks[:3]:
        if kind == "strong" and start <= at < end:
            words, divider = block.text[at:end], _BOLD_DIVIDER.match(block.text, end)
            if (divider or words.endswith(":")) and not MODAL.search(words):
                return words.rstrip(": "), divider.end() if divider else end
    found = _WORD_LABEL.match(block.prose, at)
    if found and len(found[1].split()) <= 3 and not _VERB.search(found[1]):
        return block.text[found.start(1) : found.end(1)], found.end()
    return "", at

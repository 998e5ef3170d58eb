"""What leads a block before its first sentence: a bullet sign, a number, an id, a short label."""

import re
from typing import NamedTuple

from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.markdown.model import Block

MODAL = re.compile(r"\b(?:must|shall|should)(?:n't)?\b", re.I)

_ORNAMENTS = re.compile(r"(?:[^\w\"'(\[\0$€£<>~≤≥.-]|-(?=\s)|\[(?:P|[ xX~-]|US\d+)\])*")
# "1.5 seconds is enough" opens with a quantity, and "1.5 The gate opens" with a number.
_OUTLINE_NUMBER = re.compile(
    r"(?:(?:(?<=§)|(?<=§ ))\d[\d.]*|\d+(?:\.\d+){2,}[.):]?"
    r"|\d+(?:\.\d+)?[.):]|\d+\.\d+(?= [A-Z]))\s+"
)
_ID = re.compile(
    rf"\[?(?P<id>(?:{IDENTIFIER.pattern}(?: ?[↔/,] ?(?=[A-Z]))?)+)\]?"
    r"(?: ?\[[^\]]{0,80}\]| ?\([^)]{0,80}\))*"
    r"(?:\s*[:.—–]\s+|\s+-\s+|\s+(?=[A-Z])|(?<=\d\])\s+|:?$)"
)
_WORD_LABEL = re.compile(r"([^\W_][^:.;,]{0,50}):\s+")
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


def read_lead(block: Block) -> Lead:
    text, at = block.text, _past(_ORNAMENTS, block.text, 0)
    if block.kind != "cell":
        at = _past(_ORNAMENTS, text, _past(_OUTLINE_NUMBER, text, at))
    found = _ID.match(text, at)
    if found:
        at = _past(_ORNAMENTS, text, found.end())
    label, end = _label(block, at)
    return Lead(found["id"], found.start("id"), label, end) if found else Lead("", 0, label, end)


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _label(block: Block, at: int) -> tuple[str, int]:
    bold = next((m for m in block.marks[:3] if m.kind == "strong" and m.start <= at < m.end), None)
    if bold:
        words, divider = block.text[at : bold.end], _BOLD_DIVIDER.match(block.text, bold.end)
        if (divider or words.endswith(":")) and not MODAL.search(words):
            return words.rstrip(": "), divider.end() if divider else bold.end
    found = _WORD_LABEL.match(block.prose, at)
    if found and len(found[1].split()) <= 3 and not _VERB.search(found[1]):
        return block.text[found.start(1) : found.end(1)], found.end()
    return "", at

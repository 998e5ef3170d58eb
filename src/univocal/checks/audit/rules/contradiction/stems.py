"""The stems of a text, by which two wordings of one thing can be matched, and how rare each is."""

import math
import re
from collections import Counter

from univocal.checks.audit.kb.page import Page
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, by_word, lemma

_PART = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+|[pP]\d\d")
_LENGTH = 6


def stems(text: str) -> frozenset[str]:
    """Names in code count by their parts."""
    return frozenset(filter(None, map(_stem, _PART.findall(text))))


@by_word
def _stem(written: str) -> str:
    word = written.lower()
    base = lemma(word)
    if word in FUNCTION_WORDS or base in word_set("claims", "filler"):
        return ""
    return re.sub(r"(?<=...)(?:ation|ion|ment|ity|e)$", "", base)[:_LENGTH]


class Rarity:
    def __init__(self, pages: list[Page]) -> None:
        self._uses: Counter[str] = Counter()
        for page in pages:
            self._uses.update(page.cached("stems", _count))
        self._commonest = max(self._uses.values(), default=1)

    def of(self, stem: str) -> float:
        """From about 0, for the commonest stem, to 3."""
        ceiling = self._commonest + 10
        return math.log(ceiling / self._uses.get(stem, 1)) / math.log(ceiling) * 3


def _count(page: Page) -> dict[str, int]:
    return dict(Counter(stem for block in page.document.blocks for stem in stems(block.text)))

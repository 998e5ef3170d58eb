"""The words that a run is asked about. Drift looks only at terms that have to do with them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from univocal.checks.drift.corpus.tally import TOKEN

_STEM = 3


class Focus:
    def __init__(self, texts: Iterable[str]) -> None:
        words = TOKEN.findall("\n".join(texts).lower())
        self._terms = {*words, *map(" ".join, pairwise(words))}
        joined = {*words, *map("".join, pairwise(words))}
        self._stems = {_stem(form) for word in joined for form in (word, word[:-1], f"{word}s")}

    def holds(self, term: str) -> bool:
        """Whether the texts may use this lower-case word or phrase."""
        return " ".join(term.split(" ")[:2]) in self._terms

    def is_near(self, word: str) -> bool:
        """Whether it may be a variant of one of their terms. Variants start alike."""
        return _stem(word) in self._stems


def _stem(word: str) -> str:
    return word.replace("-", "")[:_STEM]

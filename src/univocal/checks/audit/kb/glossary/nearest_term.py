"""The glossary term that a writer may have meant."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache

_MOST_COMPARED = 200
_LEAST_LIKENESS = 0.55


class NearestTerm:
    """Compares a phrase with the terms that start as it does, or end in its last word."""

    def __init__(self, terms: list[str]) -> None:
        self._terms = terms
        self._by_opening: dict[str, list[int]] = {}
        for number, term in enumerate(terms):
            self._by_opening.setdefault(term[:2].lower(), []).append(number)
        self._backwards = sorted((term.lower()[::-1], n) for n, term in enumerate(terms))
        self._ending_in = cache(self._find_endings)

    def to(self, phrase: str) -> str | None:
        words = phrase.lower().split()
        if not words:
            return None
        opening_alike = self._by_opening.get(words[0][:2], [])[:_MOST_COMPARED]
        numbers = sorted({*opening_alike, *self._ending_in(words[-1])})[:_MOST_COMPARED]
        by_lower = {self._terms[number].lower(): self._terms[number] for number in numbers}
        return by_lower.get(_most_alike(phrase.lower(), by_lower))

    def _find_endings(self, word: str) -> list[int]:
        first = bisect_left(self._backwards, (word[::-1],))
        last = bisect_left(self._backwards, (f"{word[::-1]}\U0010ffff",))
        return sorted(number for _, number in self._backwards[first:last])[:_MOST_COMPARED]


def _most_alike(phrase: str, terms: Iterable[str]) -> str:
    """As `difflib.get_close_matches`, but it stops once no other term can do better."""
    from difflib import SequenceMatcher  # Most runs suggest nothing.

    matcher, ceilings = SequenceMatcher(b=phrase), []
    for term in terms:
        matcher.set_seq1(term)
        ceilings.append((matcher.quick_ratio(), term))
    best = (_LEAST_LIKENESS, "")
    for ceiling, term in sorted(ceilings, reverse=True):
        if (ceiling, term) < best:
            break
        matcher.set_seq1(term)
        best = max(best, (matcher.ratio(), term))
    return best[1]

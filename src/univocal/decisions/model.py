"""The decisions themselves, and what makes a set of them consistent."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from univocal.core.wording import quoted

MAX_TERM_LENGTH = 120

Pair = tuple[str, str]


class Decisions(NamedTuple):
    preferred: Mapping[str, str] = {}
    """For each deprecated term, the term recorded in its place. That may be deprecated in turn."""
    distinct: tuple[Pair, ...] = ()
    implied: frozenset[str] = frozenset()
    """The deprecated words that follow from a choice of spelling. They take no more endings."""

    def deprecation_of(self, term: str) -> str | None:
        """The recorded term under which `term` is deprecated."""
        if term in self.preferred:
            return term
        lower = term.lower()
        # A decision about case says nothing of the other ways to capitalise the word.
        return lower if self.preferred.get(lower, lower).lower() != lower else None

    def canonical(self, term: str) -> str:
        """The end of the chain that starts at `term`. Raises ValueError for a cycle."""
        chain = [term]
        while old := self.deprecation_of(chain[-1]):
            chain.append(self.preferred[old])
            if chain[-1] in chain[:-1]:
                raise ValueError(f"its terms replace each other: {' -> '.join(map(quoted, chain))}")
        return chain[-1]

    def check(self) -> None:
        """Raises ValueError when the decisions contradict each other."""
        for term in self.preferred:
            self.canonical(term)
        for one, other in self.distinct:
            if (merged := self.canonical(one)) == self.canonical(other):
                raise ValueError(
                    f"{quoted(one)} and {quoted(other)} are distinct, "
                    f"yet both are to be written {quoted(merged)}"
                )


def clean_term(text: str) -> str:
    """A term as it is recorded. Raises ValueError for what cannot be one."""
    term = unicodedata.normalize("NFC", " ".join(text.split()))
    if not any(map(str.isalnum, term)):
        raise ValueError(f"{quoted(term)} is no term: it has no letter or digit")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in term):
        raise ValueError(f"{term!a} is no term: it holds a character that is not text")
    if len(term) > MAX_TERM_LENGTH:
        raise ValueError(f"{quoted(term, 40)} is no term: it is over {MAX_TERM_LENGTH} characters")
    return term


def is_same_pair(one: Pair, other: Pair) -> bool:
    """In any order, and in any case unless case is the difference."""
    spell = str if one[0].lower() == one[1].lower() else str.lower
    return set(map(spell, one)) == set(map(spell, other))

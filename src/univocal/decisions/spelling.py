"""What follows for other words from `drift.spelling`, and from a choice between two spellings."""

import re
from collections.abc import Iterable
from typing import cast

from univocal.decisions.model import Decisions
from univocal.english.varieties import Variety, in_variety, spellings
from univocal.markdown.model import Document


class SpellingChoices:
    """A decision about one word covers its family, and wins over the project's variety."""

    def __init__(self, decisions: Decisions, variety: str) -> None:
        self._decisions = decisions
        self._variety = cast("Variety | None", variety or None)
        self._by_family: dict[str, Variety | None] = {}
        for old, new in decisions.preferred.items():
            if family := _family_of_both(old, new):
                chosen = spellings(new)
                self._by_family[family] = "us" if chosen and chosen.us == new else "uk"
        for pair in decisions.distinct:
            if family := _family_of_both(*map(str.lower, pair)):
                self._by_family[family] = None

    def __bool__(self) -> bool:
        return bool(self._variety or any(self._by_family.values()))

    def is_settled(self, word: str) -> bool:
        both = spellings(word)
        is_of_a_family = both and both.family in self._by_family
        return bool(self._variety or is_of_a_family or self._decisions.deprecation_of(word))

    def respelt(self, word: str) -> str:
        """A lower-case word as the project has decided to spell it."""
        both = spellings(word)
        wanted = self._by_family.get(both.family, self._variety) if both else None
        return in_variety(word, wanted) if wanted else word

    def applied_to(self, words: Iterable[str]) -> Decisions:
        """The decisions, and one more for each of these lower-case words that is to be respelt."""
        recorded = self._decisions
        chosen = {term.lower() for term in recorded.preferred.values()}
        implied = {
            word: new
            for word in sorted(word for word in set(words) if self.respelt(word) != word)
            if word not in chosen and not recorded.deprecation_of(word)
            if not recorded.deprecation_of(new := self.respelt(word))
        }
        preferred = {**recorded.preferred, **implied}
        return recorded._replace(preferred=preferred, implied=frozenset(implied))


def with_spellings(decisions: Decisions, variety: str, documents: Iterable[Document]) -> Decisions:
    """The decisions in force in these documents: those recorded, and the spellings they imply."""
    choices = SpellingChoices(decisions, variety)
    return choices.applied_to(words_in(documents)) if choices else decisions


def words_in(documents: Iterable[Document]) -> set[str]:
    prose = " ".join(block.prose for document in documents for block in document.blocks)
    return set(re.findall("[a-z]+", prose.lower()))


def _family_of_both(one: str, other: str) -> str | None:
    """The family of which they are a UK and a US word. A name, with its capital, has none."""
    first, second = spellings(one), spellings(other)
    if first and second and first.family == second.family:
        return first.family if (one == first.us) != (other == second.us) else None
    return None

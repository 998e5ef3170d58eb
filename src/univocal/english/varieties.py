"""The words that UK and US English spell differently, and their families."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Literal, NamedTuple

from univocal.core.grouping import grouped
from univocal.english.dictionaries import uk_and_us_words
from univocal.english.lists import word_set
from univocal.english.words import by_word, is_word

Variety = Literal["us", "uk"]

OTHER: dict[Variety, Variety] = {"us": "uk", "uk": "us"}

_REGULAR = (
    (r"([iy])s(?=e|ing|a[bnt])", r"\1z"),
    (r"our", "or"),
    (r"(?<=[btv])r(?=ed|ing)", "er"),
    (r"(?<=[btv])re(?!d)", "er"),
    (r"ll(?=ed|ing|[eo]rs?$|ous|ist)", "l"),
    (r"enc(?=e|ing)", "ens"),
)
# The suffix is productive, so no list has every "tokenise" and "serialiser".
_SUFFIXED = r"([a-z]{3,}[dlmnrt])i[sz](e[sd]?|ing|ers?|able|ations?|ational)"
_PREFIX = r"^(?:de|re|un|non|pre|mis|sub|auto)"
_SHORTEST_STEM = 4


class Spellings(NamedTuple):
    uk: str
    us: str

    @property
    def family(self) -> str:
        """What "optimise", "optimiser" and "optimisation" have in common."""
        return self.uk[: max(shared_start(*self), _SHORTEST_STEM)]

    @property
    def may_be_oxford(self) -> bool:
        """Whether they differ in -ize alone, which some UK publishers write too."""
        return self.uk.replace("is", "iz") == self.us.replace("is", "iz")


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


@by_word
def spellings(word: str) -> Spellings | None:
    """Both spellings of a lower-case word, if the varieties differ in it."""
    if word in _pairs():
        return next(filter(_is_by_variety, map(Spellings._make, _pairs()[word])), None)
    return _coined(word)


def variety_of(word: str) -> Variety | None:
    """None for a word that both varieties have, be it in another sense."""
    both = spellings(word)
    # "Analyses" is also the plural of "analysis".
    if both is None or word in word_set("varieties", "also uk") or word.endswith("yses"):
        return None
    return "us" if word == both.us else "uk"


def in_variety(word: str, variety: Variety) -> str:
    both = spellings(word)
    return getattr(both, variety) if both and variety_of(word) else word


def label(variety: Variety) -> str:
    return f"{variety.upper()} spelling"


def listed_words() -> Iterator[str]:
    """In both spellings. Coinages such as "tokenise" are not among them."""
    return filter(spellings, _pairs())


@cache
def _pairs() -> dict[str, list[list[str]]]:
    return grouped((word, both) for both in uk_and_us_words() if len(both) == 2 for word in both)


def _is_by_variety(both: Spellings) -> bool:
    """The list also pairs different words, and spellings that each variety allows."""
    uk, us = both
    if uk == us or not uk.isalpha() or _is_always_ise(uk):
        return False
    if uk in word_set("drift-spellings", "other words") and not uk.endswith("yses"):
        return False
    is_irregular = uk.startswith(tuple(word_set("varieties", "irregular")))
    return is_irregular or us in (uk.replace("is", "iz"), _by_patterns(uk))


def _is_always_ise(word: str) -> bool:
    stem, ise, _ = word.rpartition("is")
    return bool(ise) and f"{stem}ise".endswith(tuple(word_set("varieties", "always ise")))


def _by_patterns(word: str) -> str:
    for pattern, new in _REGULAR:
        word = re.sub(pattern, new, word)
    return word


def _coined(word: str) -> Spellings | None:
    found = re.fullmatch(_SUFFIXED, word) if "is" in word or "iz" in word else None
    if not found or _is_always_ise(f"{found[1]}ise"):
        return None
    stems = (own for own in (found[1], re.sub(_PREFIX, "", found[1])) if len(own) >= _SHORTEST_STEM)
    if not any(is_word(stem) or f"{stem}ise" in _pairs() for stem in stems):
        return None
    return Spellings(f"{found[1]}is{found[2]}", f"{found[1]}iz{found[2]}")

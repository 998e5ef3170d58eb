"""Writing a new term in the case that its place asks for."""

import re
from typing import NamedTuple

from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, WORD, readings

_LONGEST_ACRONYM = 3
_CAPITALS_IN_ANY_TEXT = word_set("decisions", "keywords") | word_set("drift-names", "acronyms")


class Place(NamedTuple):
    opens_sentence: bool
    in_title: bool
    """In a heading or label whose other words have capitals."""
    is_shouted: bool = False
    """In capitals, among other words in capitals."""


def recased(new: str, old: str, written: str, place: Place) -> str:
    """`new` in the manner in which `old` was `written`. Its own capitals always stay."""
    if place.is_shouted:
        return new.upper() if new.islower() else new
    if not written[0].isupper():
        return new
    if old[0].isupper() or written[:2].isupper():
        # The capital is the old term's own, so only the place can ask for one.
        is_title, is_capital = place.in_title, place.opens_sentence
    else:
        later = [word for word in written.split(" ")[1:] if word not in FUNCTION_WORDS]
        is_name = not place.opens_sentence and "-" not in written
        is_title = later[-1][0].isupper() if later else place.in_title or is_name
        is_capital = True
    if is_title or _has_capital_after_hyphen(written, old):
        return _titled(new, after_hyphens=" " in written or _has_capital_after_hyphen(written, old))
    return _capitalised(new) if is_capital else new


def is_title_case(words_around: str) -> bool:
    """Whether the words beside a term, the first of the text apart, all have capitals."""
    words = [found[0] for found in WORD.finditer(words_around) if found.start()]
    telling = [word for word in words if word.isalpha() and word.lower() not in FUNCTION_WORDS]
    return any(word.istitle() for word in telling) and not any(map(str.islower, telling))


def is_acronym(written: str) -> bool:
    """Whether capitals are how this is spelt, as with "DB" and "DBs", and are no emphasis."""
    letters = written.removesuffix("s")
    is_short = len(letters) <= _LONGEST_ACRONYM and not readings(letters.lower())
    return letters.isupper() and (is_short or not re.search("[AEIOUY]", letters))


def is_shouted(before: str, after: str) -> bool:
    """Whether the words that touch a term are in capitals, though no acronyms or keywords."""
    left = re.search(r"(?:\b[A-Z']+ )*\Z", before)
    right = re.match(r"(?: [A-Z']+\b)*", after)
    words = {word for side in (left, right) if side for word in side[0].split()}
    return any(
        len(word) > 1 and (word.lower() in FUNCTION_WORDS or readings(word.lower()))
        for word in words - _CAPITALS_IN_ANY_TEXT
    )


def _has_capital_after_hyphen(written: str, old: str) -> bool:
    return old.islower() and re.search(r"-[A-Z]", written) is not None


def _titled(term: str, *, after_hyphens: bool) -> str:
    parts = re.split(r"([ -])" if after_hyphens else "( )", term)
    return "".join(
        part
        if at and len(parts) > 1 and (" " in term or at < len(parts) - 1) and part in FUNCTION_WORDS
        else _capitalised(part)
        for at, part in enumerate(parts)
    )


def _capitalised(term: str) -> str:
    """A name such as iPhone stays as it is."""
    return term[:1].upper() + term[1:] if re.split("[ -]", term)[0].islower() else term

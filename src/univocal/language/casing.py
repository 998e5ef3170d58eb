"""Writing a new term in the case that its place asks for."""

import re
from typing import NamedTuple

from univocal.language.words import FUNCTION_WORDS, WORD


class Place(NamedTuple):
    opens_sentence: bool
    in_title: bool
    """In a heading or label whose other words have capitals."""


def recased(new: str, old: str, written: str, place: Place) -> str:
    """`new` in the manner in which `old` was `written`. Its own capitals always stay."""
    if written.isupper() and len(written) > 1 and not old.isupper():
        return new.upper() if new.islower() else new
    if not written[0].isupper():
        return new
    if old[0].isupper():  # The capital is the old term's own, so only the place can ask for one.
        is_title, is_capital = place.in_title, place.opens_sentence
    else:
        later = [word for word in written.split(" ")[1:] if word not in FUNCTION_WORDS]
        is_name = not place.opens_sentence and "-" not in written
        is_title = later[-1][0].isupper() if later else place.in_title or is_name
        is_capital = True
    if is_title or _has_capital_after_hyphen(written, old):
        return _titled(new, after_hyphens=_has_capital_after_hyphen(written, old))
    return _capitalised(new) if is_capital else new


def is_title_case(words_around: str) -> bool:
    """Whether the words beside a term, the first of the text apart, all have capitals."""
    words = [found[0] for found in WORD.finditer(words_around) if found.start()]
    telling = [word for word in words if word.isalpha() and word.lower() not in FUNCTION_WORDS]
    return any(word.istitle() for word in telling) and not any(map(str.islower, telling))


def _has_capital_after_hyphen(written: str, old: str) -> bool:
    return old.islower() and re.search(r"-[A-Z]", written) is not None


def _titled(term: str, *, after_hyphens: bool) -> str:
    parts = re.split(r"([ -])" if after_hyphens else "( )", term)
    return "".join(
        part if at and " " in term and part in FUNCTION_WORDS else _capitalised(part)
        for at, part in enumerate(parts)
    )


def _capitalised(term: str) -> str:
    """A name such as iPhone stays as it is."""
    return term[:1].upper() + term[1:] if re.split("[ -]", term)[0].islower() else term

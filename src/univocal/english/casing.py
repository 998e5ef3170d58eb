"""Writing a new term in the case that its place asks for."""

import re

from univocal.english.words import FUNCTION_WORDS, WORD, readings

# Specifications write these in capitals without shouting.
_KEYWORDS = ("MUST", "SHALL", "SHOULD", "MAY", "NOT", "GIVEN", "WHEN", "THEN", "AND", "OR", "THE")


def recased(new: str, old: str, written: str, *, opens: bool, in_title: bool) -> str:
    """`new` in the manner in which `old` was `written`. Its own capitals always stay."""
    if not written[0].isupper():
        return new
    is_own = old[0].isupper() or written[:2].isupper()  # Then only the place asks for a capital.
    has_later_capital = not is_own and re.search("[ -][A-Z]", written)
    if in_title or has_later_capital or not (is_own or opens or re.search("[ -]", written)):
        first, *later = re.split("([ -])" if has_later_capital else "( )", new)
        later = [word if word in FUNCTION_WORDS else _capitalised(word) for word in later]
        return _capitalised(first) + "".join(later)
    return _capitalised(new) if opens or not is_own else new


def is_title_case(words_around: str) -> bool:
    """Whether the words beside a term, the first of the text apart, all have capitals."""
    words = [found[0] for found in WORD.finditer(words_around) if found.start()]
    telling = [word for word in words if word.isalpha() and word.lower() not in FUNCTION_WORDS]
    return any(word.istitle() for word in telling) and not any(map(str.islower, telling))


def is_shouted(*words: str) -> bool:
    """Whether any is an ordinary word in capitals, and no acronym or keyword."""
    loud = (word.lower() for word in words if word[1:].isupper() and word not in _KEYWORDS)
    return any(word in FUNCTION_WORDS or readings(word) for word in loud)


def _capitalised(term: str) -> str:
    """A name such as iPhone stays as it is."""
    return term[:1].upper() + term[1:] if re.split("[ -]", term)[0].islower() else term

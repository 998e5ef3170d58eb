"""Whether a text is English."""

from collections import Counter

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, is_word

FOREIGN_WORDS = word_set("other-languages")

# Scripts without capitals, from Hebrew to Hangul. Some put no space between words.
_UNCASED = "\u0590-\u1cff\u3040-\ud7ff"
_UNCASED_WORD = lazy("[\u0590-\u1cff]{2,6}|[\u3040-\ud7ff]{2}")
"""About as many of their characters as make a word."""
_LETTERS = lazy(rf"[^\W\d_{_UNCASED}]{{2,}}")
_NOT_ASCII_OR_SIGN = lazy("[^\0-\xbf\u2000-\u27ff]")
_ONLY_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256))
_FOREIGN_BYTES = frozenset(map(str.encode, FOREIGN_WORDS))
_FEWEST_SIGNS = 3
_LEAST_SHARE = 0.05


def is_english(prose: str) -> bool:
    """False only when the signs of another language outnumber those of English.

    So a few words, names, identifiers and jargon pass, and one paragraph is enough to judge.
    """
    is_plain = prose.isascii() or not _NOT_ASCII_OR_SIGN.search(prose)
    if is_plain and _FOREIGN_BYTES.isdisjoint(prose.encode().translate(_ONLY_LETTERS).split()):
        return True  # No sign at all, which spares compiling the large classes.
    words = Counter(_LETTERS.findall(prose))
    # A word with a capital may be a name, which belongs to no language.
    plain = [word for word in words if word.islower()]
    uncased = len(_UNCASED_WORD.findall(prose))
    signs = uncased + sum(words[w] for w in plain if w in FOREIGN_WORDS or not w.isascii())
    english = sum(count for word, count in words.items() if word.lower() in FUNCTION_WORDS)
    if signs < max(_FEWEST_SIGNS, english + 1, _LEAST_SHARE * words.total()):
        return True
    # In a list of names, "von" and "der" come without other foreign words.
    return not uncased and all(word in FOREIGN_WORDS or is_word(word) for word in plain)

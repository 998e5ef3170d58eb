"""Single words: whether they are English, their word classes, and their base forms."""

import re
from collections.abc import Mapping
from functools import lru_cache

from univocal.english.dictionaries import UNRANKED, bases, rank
from univocal.english.lists import word_set

FUNCTION_WORDS = word_set("function-words")
WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")
"""Letters and digits, with inner hyphens and apostrophes."""

by_word = lru_cache(maxsize=1 << 16)
"""Keeps the answers of a pure function of one word."""

_NOT_PLURAL = ("ss", "us", "sis", "ics")


@by_word
def readings(word: str) -> Mapping[str, str]:
    """The base form of a lower-case word in each class that it has: noun, verb, adj, adv."""
    return {
        "verb" if word_class in ("aux", "modal") else word_class: listed.partition("/")[0]
        for word_class, listed in bases(word).items()
    }


def is_word(word: str) -> bool:
    """Whether a lower-case word is in either dictionary. The second holds well-known names too."""
    return word in FUNCTION_WORDS or bool(readings(word)) or rank(word) != UNRANKED


@by_word
def singular(word: str) -> str:
    """A lower-case word without its plural, third-person or possessive ending."""
    word = word.removesuffix("'s")
    if len(word) < 3 or word in FUNCTION_WORDS:
        return word
    head, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{head}-{singular(last)}"
    known = readings(word)
    if known.get("noun", word) != word:
        return known["noun"]
    if not word.endswith("s"):
        return word
    if known:
        return known.get("verb", word)
    if word.endswith(_NOT_PLURAL):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


@by_word
def lemma(word: str) -> str:
    """The form that all inflections of a lower-case word share. Derivations stay apart."""
    word = singular(word)
    head, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{head}-{lemma(last)}"
    known = readings(word)
    if known:
        return known.get("verb", word) if word not in FUNCTION_WORDS else word
    return _guess_verb(word)


def content_words(text: str) -> list[str]:
    """The base forms of the words that carry meaning."""
    words = (word for found in WORD.findall(text.lower()) for word in found.split("-"))
    return [lemma(word) for word in words if word not in FUNCTION_WORDS]


def _guess_verb(word: str) -> str:
    """The base of a verb that the table lacks, such as `tokenized` or `upserting`."""
    ending = re.fullmatch(r"(.{3,}?)(ied|ed|ing)", word)
    if ending is None:
        return word
    stem = ending[1]
    if ending[2] == "ied":
        return stem + "y"
    for prefix in ("re", "un", "de", "pre", "over", "under", "auto", "sub", "mis"):
        if word.startswith(prefix) and (base := readings(word[len(prefix) :]).get("verb")):
            return prefix + base
    if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        return stem[:-1]
    lost_e = stem.endswith(("iz", "is", "yz", "at", "ur", "v", "c", "u"))
    return stem + "e" if lost_e or (not is_word(stem) and is_word(stem + "e")) else stem

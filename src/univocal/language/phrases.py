"""Noun phrases, and the key under which two spellings of a term are one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from univocal.language.lists import word_set
from univocal.language.tagging import Token
from univocal.language.words import FUNCTION_WORDS, WORD, is_word, lemma, singular

_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W_A-Z]+|[A-Z]")
_COMMONEST = frozenset(("the", "of", "and", "must", "is", "with"))
_PLAIN_MODIFIERS = word_set("terms", "plain-modifiers")


@cache
def term_key(term: str) -> str:
    """The same for any case, number, hyphen or spacing: `Lease Tokens`, `lease-token`."""
    return "".join(singular(part.lower()) for part in _PART.findall(term.replace("'s", "")))


def content_words(text: str) -> list[str]:
    """The base forms of the words that carry meaning."""
    words = (word for found in WORD.findall(text.lower()) for word in found.split("-"))
    return [lemma(word) for word in words if word not in FUNCTION_WORDS]


def noun_phrases(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each run of modifiers and nouns, less leading words such as `new` that name nothing."""
    run: list[Token] = []
    for token in tokens:
        if token.tag in ("noun", "adj"):
            run.append(token)
            if singular(token.word) == token.word:
                continue  # Only a plural or a possessive closes a phrase.
        if run:
            if phrase := _trimmed(run):
                yield phrase
            run = []
    if phrase := _trimmed(run):
        yield phrase


def _trimmed(run: list[Token]) -> list[Token]:
    while run and run[-1].tag != "noun":
        run.pop()
    while run and (run[0].word in _PLAIN_MODIFIERS or run[0].word.endswith("'s")):
        run.pop(0)
    return run


def is_english(prose: str) -> bool:
    """Whether a text reads as English. A short one passes."""
    words = [word for word in WORD.findall(prose[:4000].lower()) if word.isalpha()][:200]
    if len(words) < 6 or sum(word in _COMMONEST for word in words) >= 0.08 * len(words):
        return True
    return sum(map(is_word, words)) >= 0.7 * len(words)

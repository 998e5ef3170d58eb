"""Noun phrases, and the words of a text that carry its meaning."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.english.lists import word_set
from univocal.english.tagging import Token
from univocal.english.words import FUNCTION_WORDS, WORD, lemma, singular

_PLAIN_MODIFIERS = word_set("terms", "plain-modifiers")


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

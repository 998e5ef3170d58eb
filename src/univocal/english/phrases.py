"""Noun phrases, and the words of a text that carry its meaning."""

from collections.abc import Iterator
from itertools import zip_longest

from univocal.english.lists import word_set
from univocal.english.tagging import Token
from univocal.english.words import FUNCTION_WORDS, WORD, lemma, singular


def content_words(text: str) -> list[str]:
    """The base forms of the words that carry meaning."""
    words = (word for found in WORD.findall(text.lower()) for word in found.split("-"))
    return [lemma(word) for word in words if word not in FUNCTION_WORDS]


def noun_phrases(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each run of modifiers and nouns, less leading words such as `new` that name nothing."""
    run: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        is_plain = token.word in word_set("terms", "plain-modifiers") or token.word.endswith("'s")
        run += [token] if token.tag in ("noun", "adj") and (run or not is_plain) else []
        goes_on = following and following.tag in ("noun", "adj")
        if not goes_on or singular(token.word) != token.word:  # A plural closes a phrase.
            yield from [run] if run and run[-1].tag == "noun" else []
            run = []

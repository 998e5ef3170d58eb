"""What a run of words is about, and words of which only one can hold."""

from collections.abc import Iterable
from typing import Literal

from univocal.english.lists import lines, word_set
from univocal.english.tagging import NOMINAL, Token
from univocal.english.words import by_word, is_word, lemma, readings, singular

Naming = Literal["bare", "partial", "named"]
"""How fully a subject names itself: `the capacity`, `the request timeout`, `access tokens`."""

ATTRIBUTES = word_set("claims", "attributes")
_UNSPECIFIC = word_set("claims", "attributes", "placeholders")
_MEANINGFUL = word_set("claims", "meaningful")
_SAME_VERBS = {v: row[0] for row in map(str.split, lines("claims", "same-verbs")) for v in row}
_NEGATING = ("non-", "non", "un", "dis", "in", "im", "il", "ir")


def topic_words(tokens: Iterable[Token]) -> frozenset[str]:
    """The same whatever their order, number or voice. Direction is kept: `from x` is not `to x`."""
    words, direction = [], ""
    for token in tokens:
        word, tag = token.word, token.tag
        if tag == "prep":
            direction = "" if word in ("of", "for", "in", "at", "on", "by", "as") else f"{word} "
            words.append(direction)
        elif tag == "code":
            words.append(direction + token.text)
        elif tag in {"noun", "adj", "num", "verb", "participle", "gerund"}:
            for part in word.split("-"):
                words.append(direction + base_form(part))
        elif tag == "sub" or word in _MEANINGFUL or word.endswith("ly"):
            words.append("if" if word in ("when", "whenever") else word)
        elif negates(word) or (tag == "punct" and word not in ".,;:()\"'!—–-"):
            words.append(word if tag == "punct" else "not")
        if tag in {"punct", "sub", "modal", "aux", "verb"}:
            direction = ""
    return frozenset(filter(None, words))


@by_word
def base_form(word: str) -> str:
    """One form for a word's inflections, and for verbs that mean the same."""
    return _SAME_VERBS.get(lemma(word), lemma(word))


def naming_of(subject: list[Token]) -> Naming:
    # In "the size of a page", the head comes first.
    owner_at = next((at for at, token in enumerate(subject) if token.tag == "prep"), len(subject))
    heads = [token for token in subject[:owner_at] if token.tag in NOMINAL]
    if not heads or subject[0].word in ("this", "these", "that", "those", "its", "their", "such"):
        return "bare"
    nouns = [singular(token.word) for token in subject if token.tag in NOMINAL]
    if ATTRIBUTES.issuperset(nouns) or (len(nouns) == 1 and nouns[0] in _UNSPECIFIC):
        return "bare"
    is_definite = subject[0].word == "the" and len(nouns) == 1
    is_setting = singular(heads[-1].word) in _UNSPECIFIC or heads[0].tag == "code"
    return "partial" if is_definite or (is_setting and owner_at == len(subject)) else "named"


@by_word
def negates(word: str) -> bool:
    return word in word_set("claims", "negations") or word.endswith("n't")


@by_word
def positive(word: str, section: str = "opposites") -> tuple[str, bool]:
    """The word's positive form and whether it holds: `optional` is `required`, denied."""
    if word in word_set("claims", section):
        row = next(line for line in lines("claims", section) if word in line.split())
        return row.split()[0], word in row.partition("|")[0].split()
    head, hyphen, last = word.rpartition("-")
    if hyphen and head != "non":
        return f"{head}-{positive(last)[0]}", positive(last)[1]
    is_verb = section != "opposites"
    for prefix in () if is_verb or word in word_set("claims", "not-negated") else _NEGATING:
        if len(rest := word.removeprefix(prefix)) > 3 and rest != word:
            describes = "adj" in readings(rest) or rest.endswith(("ed", "ble", "ing", "ly"))
            if prefix == "non-" or (describes and is_word(rest)):
                return positive(rest)[0], not positive(rest)[1]
    return word, True

"""What a run of tokens is about, and how fully it names that."""

from collections.abc import Iterable
from functools import lru_cache

from univocal.checks.audit.rules.contradiction.claims.model import Reach
from univocal.english.lists import lines, word_set
from univocal.english.tagging import NOMINAL, Tag, Token
from univocal.english.words import by_word, lemma, singular

_NEGATIONS = ("not", "never", "no", "cannot", "nobody", "nothing", "none")
# These say little beyond tying a noun on: "the size of a page" is "the page size".
_NEUTRAL_PREPOSITIONS = ("of", "for", "in", "at", "on", "by", "as")
_MEANINGFUL = word_set("claims", "meaningful")
_CONTENT = frozenset(("noun", "adj", "num", "verb", "participle", "gerund"))
_ENDS_DIRECTION = frozenset(("punct", "sub", "modal", "aux", "verb"))
_ATTRIBUTES = word_set("claims", "attributes")
_UNSPECIFIC = _ATTRIBUTES | word_set("claims", "placeholders")
_SAME_VERBS = {
    verb: verbs[0]
    for verbs in map(str.split, lines("claims", "same-verbs")[::-1])
    for verb in verbs
}


def topic_words(tokens: Iterable[Token]) -> frozenset[str]:
    """What tokens are about, whatever their order, number or voice. Direction is kept."""
    words: list[str] = []
    direction = ""
    for token in tokens:
        word, tag = token.word, token.tag
        if tag == "prep":
            direction = "" if word in _NEUTRAL_PREPOSITIONS else f"{word} "
            words.append(direction)
        elif tag == "code":
            words.append(direction + token.text)
        elif tag in _CONTENT:
            for part in word.split("-"):
                words.append(direction + base_form(part))
        else:
            words.append(_function_word(word, tag))
        if tag in _ENDS_DIRECTION:
            direction = ""
    return frozenset(filter(None, words))


@by_word
def base_form(word: str) -> str:
    """One form for a word's inflections, and for verbs that mean the same."""
    base = lemma(word)
    return _SAME_VERBS.get(base, "have" if base == "has" else base)


def reach_of(subject: list[Token]) -> Reach:
    # In "the size of a page", the head comes first.
    owner_at = next((at for at, token in enumerate(subject) if token.tag == "prep"), len(subject))
    heads = [token for token in subject[:owner_at] if token.tag in NOMINAL]
    if not heads or subject[0].word in ("this", "these", "that", "those", "its", "their", "such"):
        return "bare"
    nouns = [singular(token.word) for token in subject if token.tag in NOMINAL]
    if _ATTRIBUTES.issuperset(nouns) or (len(nouns) == 1 and nouns[0] in _UNSPECIFIC):
        return "bare"
    definite = subject[0].word == "the" and len(nouns) == 1
    is_setting = singular(heads[-1].word) in _UNSPECIFIC or heads[0].tag == "code"
    return "partial" if definite or (is_setting and owner_at == len(subject)) else "named"


def negates(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


def without_negation(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if not negates(token.word)]


@lru_cache(maxsize=4096)
def _function_word(word: str, tag: Tag) -> str:
    """What it adds to a topic. Most add nothing."""
    if tag == "sub" or word in _MEANINGFUL or (tag == "adv" and word.endswith("ly")):
        return "if" if word in ("when", "whenever") else word
    if negates(word):
        return "not"
    return word if tag == "punct" and word not in ".,;:()\"'!—–-" else ""

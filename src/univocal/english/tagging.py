"""A small part-of-speech tagger: the dictionary's readings, settled by a word's neighbours."""

import re
from itertools import accumulate, count
from typing import Literal

from univocal.english.lists import word_set
from univocal.english.words import by_word, readings, singular

Tag = Literal[
    "det", "pron", "prep", "and", "sub", "modal", "aux", "adv", "num", "code", "punct",
    "noun", "adj", "verb", "participle", "gerund",
]  # fmt: skip
_VerbForm = Literal["", "base", "s", "ed", "ing"]

NOMINAL: frozenset[Tag] = frozenset(("noun", "code"))
FINITE: frozenset[Tag] = frozenset(("verb", "modal", "aux"))

_TOKEN = re.compile(r"(\0+|\d+(?:,\d{3})+|[^\W_]++(?:[-'_./][^\W_]++)*+|\S)")
# Where a word is in two lists, the later one decides.
_TAG_OF_LIST: dict[str, Tag] = {
    "adverbs": "adv", "quantifiers": "det", "pronouns": "pron", "contractions": "aux",
    "conjunctions": "sub", "prepositions": "prep", "determiners": "det", "modals": "modal",
    "auxiliaries": "aux",
}  # fmt: skip
_CLOSED = {
    word: tag for name, tag in _TAG_OF_LIST.items() for word in word_set("function-words", name)
}
_CLOSED |= dict.fromkeys(("and", "or", "but", "nor", "and/or"), "and")
_CLOSED |= dict.fromkeys(("only", "then", "e.g", "i.e", "otherwise"), "adv")
_CLOSED |= dict.fromkeys(("can't", "won't", "mustn't", "shouldn't", "shan't"), "modal")
_CLOSED |= dict.fromkeys(word_set("numbers", "ones", "tens") - {"one"}, "num")
del _CLOSED["own"]
RELATIVES = ("that", "which", "who")
_CLAUSE_OPENERS = frozenset((",", ";", ":", "—", "(", *RELATIVES))
_DO = ("do", "does", "did", "don't", "doesn't", "didn't")


class Token:
    """No NamedTuple, since slots are quicker to read, and the rules read little else."""

    __slots__ = ("end", "start", "tag", "text", "word")

    def __init__(self, text: str, word: str, start: int, end: int, tag: Tag) -> None:
        """`word` is `text` in lower case."""
        self.text, self.word, self.tag = text, word, tag
        self.start, self.end = start, end

    def read_as(self, tag: Tag, word: str = "") -> "Token":
        return Token(self.text, word or self.word, self.start, self.end, tag)


class _Shape:
    """What a word can be."""

    __slots__ = ("adjective", "fixed", "noun", "verb")

    def __init__(
        self, fixed: Tag | None, noun: bool = False, adjective: bool = False, verb: _VerbForm = ""
    ) -> None:
        self.fixed, self.noun, self.adjective, self.verb = fixed, noun, adjective, verb


_PADDING = [_Shape("punct")] * 2


def tag_sentence(text: str, prose: str, start: int, end: int) -> list[Token]:
    """The tokens of `prose[start:end]`. A hidden stretch is one `code` token, read from `text`."""
    parts = _TOKEN.split(prose[start:end])  # Gaps and tokens, in turn.
    edges = list(accumulate(map(len, parts), initial=start))
    shapes = [*map(_shape, parts[1::2]), *_PADDING]
    tokens: list[Token] = []
    previous = Token("", "", start, start, "punct")
    has_verb = False
    for at, first, last in zip(count(), edges[1::2], edges[2::2]):
        written = text[first:last]
        word = written.lower()
        tag = shapes[at].fixed or _settle(shapes, at, previous, has_verb)
        if written != word and tag in ("verb", "adj") and _is_name(written, previous):
            tag = "noun"
        token = Token(written, word, first, last, tag)
        tokens.append(token)
        if tag in FINITE:
            has_verb = True
        elif tag == "sub" or word in _CLAUSE_OPENERS:
            has_verb = False
        if tag != "adv":
            previous = token
    return tokens


def _is_name(written: str, previous: Token) -> bool:
    return written[0].isupper() and written[1:].islower() and previous.tag != "punct"


@by_word
def _shape(written: str) -> _Shape:
    word = written.lower()
    if word in _CLOSED:
        return _Shape(_CLOSED[word])
    if word[0] == "\0" or (not word.isalpha() and re.search(r"\w[_./]\w", word)):
        return _Shape("num" if re.fullmatch(r"[\d.]+", word) else "code")
    if not word[0].isalnum():
        return _Shape("punct")
    if word[0].isdigit():
        return _Shape("num")
    last = word.rpartition("-")[2]
    known = readings(last)
    if "-" in word and not word.startswith(("re-", "auto-", "pre-", "de-")):
        is_adjective = "adj" in known or last.endswith("ed") or last in _CLOSED
        return _Shape("adj" if is_adjective else "noun")
    if not known:
        return _unknown_shape(last)
    if "adv" in known and (len(known) == 1 or last.endswith("ly")) and "verb" not in known:
        return _Shape("adv")
    noun = "noun" in known or "noun" in readings(singular(last))
    return _Shape(None, noun, "adj" in known, _verb_form(last, known.get("verb")))


def _unknown_shape(word: str) -> _Shape:
    if word.endswith("ly"):
        return _Shape("adv")
    if word.endswith(("able", "ible", "ous", "less", "ful")):
        return _Shape("adj")
    if word.endswith(("ed", "ing")) and len(word) > 5:
        return _Shape(None, word[-1] == "g", False, "ed" if word[-1] == "d" else "ing")
    return _Shape(None, True, False, "s" if singular(word) != word else "base")


def _verb_form(word: str, base: str | None) -> _VerbForm:
    if base is None:
        return ""
    if base == word:
        return "base"
    return "ing" if word.endswith("ing") else "s" if word.endswith("s") else "ed"


def _settle(shapes: list[_Shape], at: int, previous: Token, has_verb: bool) -> Tag:
    shape, following = shapes[at], shapes[at + 1]
    after_be = previous.tag == "aux" and previous.word not in _DO
    if shape.verb == "ed":
        if previous.tag in NOMINAL or previous.tag == "pron" or following.fixed:
            return "noun" if shape.noun and previous.tag == "det" else "participle"
        return "participle" if after_be and not previous.word.startswith("ha") else "adj"
    if shape.verb == "ing":
        closes_phrase = shape.noun and following.fixed not in (None, "det", "code")
        in_phrase = previous.tag in ("det", "adj") or (closes_phrase and not after_be)
        return "noun" if in_phrase else "gerund"
    if shape.verb and _is_verb(shapes, at, previous, has_verb):
        return "verb"
    modifies = not following.fixed and following.verb != "s"
    if shape.adjective and (not shape.noun or after_be or modifies):
        return "adj"
    return "noun" if shape.noun or previous.tag in ("det", "adj") else "verb"


def _is_verb(shapes: list[_Shape], at: int, previous: Token, has_verb: bool) -> bool:
    shape, following = shapes[at], shapes[at + 1]
    if previous.tag == "modal" or previous.word in _DO:
        return True
    if previous.word in RELATIVES:
        return shape.verb == "s" or following.fixed == "det"
    if previous.tag in ("det", "adj", "num", "aux") or following.fixed in ("modal", "aux"):
        return False
    if previous.word == "to":
        return shape.verb == "base" and (following.fixed in ("det", "code", None) or not shape.noun)
    if previous.tag in ("prep", "verb"):
        return False
    extends_object = has_verb and previous.tag == "noun" and shape.verb == "base"
    if previous.tag == "pron" or (following.fixed == "det" and not extends_object):
        return True
    if previous.tag == "and":
        return has_verb and shape.verb == "s" and following.fixed not in ("punct", "and", "prep")
    return not has_verb and _is_first_verb(shapes, at, previous)


def _is_first_verb(shapes: list[_Shape], at: int, previous: Token) -> bool:
    """Whether the word follows its subject, or opens a command."""
    shape, following = shapes[at], shapes[at + 1]
    is_owned = previous.tag in NOMINAL and previous.word.endswith("'s")
    if is_owned or _finite_verb_follows(shapes, at):
        return False
    if previous.tag not in NOMINAL:
        opens_clause = previous.word in ("", ",", ":", ";") and shape.verb == "base"
        is_subject = following.verb == "s" and shape.noun
        return opens_clause and following.fixed not in ("punct", "and") and not is_subject
    if shape.verb == "base":
        return previous.tag == "noun" and singular(previous.word) != previous.word
    # In "the audit logs expire", the verb is the second candidate.
    return following.verb != "base" or (following.noun and shapes[at + 2].fixed != "prep")


def _finite_verb_follows(shapes: list[_Shape], at: int) -> bool:
    """Whether the noun phrase at `at` runs on to a word that can only be its verb."""
    for shape in shapes[at + 1 : at + 8]:
        if shape.fixed in ("modal", "aux") or (shape.verb == "s" and not shape.noun):
            return True
        if shape.fixed in ("punct", "sub", "and", "pron", "det", "num"):
            return False
    return False

"""Splitting a statement into clauses, and a clause into its grammatical parts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from univocal.checks.audit.claims.model import Force, Reach
from univocal.checks.audit.sections import IDENTIFIER
from univocal.checks.audit.statements import Statement
from univocal.language.lists import lines, word_set
from univocal.language.tagging import FINITE, NOMINAL, Tag, Token
from univocal.language.words import lemma, readings, singular

_LONGEST_CLAUSE = 60
_FORCES: dict[str, Force] = {
    **dict.fromkeys(("must", "shall", "mustn't", "shan't"), "must"),
    **dict.fromkeys(("should", "shouldn't", "ought"), "should"),
    **dict.fromkeys(("can", "cannot", "can't"), "can"),
    "may": "may",
}
_PARAPHRASES = {word: rest for word, *rest in map(str.split, lines("claims", "paraphrased-modals"))}
_NEGATIONS = ("not", "never", "no", "cannot", "nobody", "nothing", "none")
_REASON = re.compile(
    r",? (?:because|so that|in order to|to (?:prevent|avoid|ensure|protect))\b|, (?:since|so|as"
    r"|which)\b"
)
# These say little beyond tying a noun on: "the size of a page" is "the page size".
_NEUTRAL_PREPOSITIONS = ("of", "for", "in", "at", "on", "by", "as")
_SAME_VERBS = {
    verb: verbs[0]
    for verbs in map(str.split, lines("claims", "same-verbs")[::-1])
    for verb in verbs
}
_REFERENCE = re.compile(rf"[(\[](?:see [^()]*|{IDENTIFIER.pattern}(?:, \S+)*)[)\]]")
_CONTENT = frozenset(("noun", "adj", "num", "verb", "participle", "gerund"))
_ENDS_DIRECTION = frozenset(("punct", "sub", "modal", "aux", "verb"))
_HEDGES = word_set("claims", "hedges")
_GOVERNING = (word_set("claims", "condition-words") | {"but"}) - {"once"}
_ATTRIBUTES = word_set("claims", "attributes")
_UNSPECIFIC = _ATTRIBUTES | word_set("claims", "placeholders")
_MEANINGFUL = word_set("claims", "meaningful")


class Clause(NamedTuple):
    condition: list[Token]
    """What stands before the subject, as in `On the free plan,`."""
    subject: list[Token]
    verbs: list[Token]
    """The verb group, with its adverbs."""
    rest: list[Token]

    @property
    def tokens(self) -> list[Token]:
        return [*self.condition, *self.subject, *self.verbs, *self.rest]

    @property
    def main_verb(self) -> Token:
        return next(token for token in reversed(self.verbs) if token.tag != "adv")

    @property
    def force(self) -> Force:
        return next((_FORCES[t.word] for t in self.verbs if t.word in _FORCES), "is")

    @property
    def is_passive(self) -> bool:
        return self.main_verb.tag == "participle"

    @property
    def is_negated(self) -> bool:
        negators = [*self.subject[:1], *self.verbs, *self.rest[:1]]
        return sum(_negates(token.word) for token in negators) % 2 == 1

    @property
    def reach(self) -> Reach:
        return reach_of(self.subject)


def read_clauses(statement: Statement) -> Iterator[Clause]:
    tokens = _without_asides(statement)
    if not tokens or len(tokens) > _LONGEST_CLAUSE:
        return
    if any(token.word in _HEDGES for token in tokens):
        return
    condition, tokens = _leading_condition(tokens)
    # A later condition may govern every clause, so such a sentence stays whole.
    governed = any(token.word in _GOVERNING for token in tokens[1:])
    subject: list[Token] = []
    for part in [tokens] if governed else _split(tokens):
        if clause := _parse(condition, part, subject):
            subject = clause.subject
            yield clause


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


def topic_words(tokens: Iterable[Token]) -> frozenset[str]:
    """What tokens are about, whatever their order, number or voice. Direction is kept."""
    words: list[str] = []
    direction = ""
    for text, word, _, _, tag in tokens:
        if tag == "prep":
            direction = "" if word in _NEUTRAL_PREPOSITIONS else f"{word} "
            words.append(direction)
        elif tag == "code":
            words.append(direction + text)
        elif tag in _CONTENT:
            for part in word.split("-"):
                words.append(direction + base_form(part))
        else:
            words.append(_function_word(word, tag))
        if tag in _ENDS_DIRECTION:
            direction = ""
    return frozenset(filter(None, words))


@cache
def _function_word(word: str, tag: Tag) -> str:
    """What it adds to a topic. Most add nothing."""
    if tag == "sub" or word in _MEANINGFUL or (tag == "adv" and word.endswith("ly")):
        return "if" if word in ("when", "whenever") else word
    if _negates(word):
        return "not"
    return word if tag == "punct" and word not in ".,;:()\"'!—–-" else ""


def _negates(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


@cache
def base_form(word: str) -> str:
    """One form for a word's inflections, and for verbs that mean the same."""
    base = lemma(word)
    return _SAME_VERBS.get(base, "have" if base == "has" else base)


def without_negation(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if not _negates(token.word)]


def _without_asides(statement: Statement) -> list[Token]:
    """The tokens less a closing reason, a bracketed reference and the full stop."""
    prose, tokens = statement.prose, list(statement.tokens)
    skipped = [found.span() for found in _REFERENCE.finditer(statement.text)]
    if reason := _REASON.search(prose):
        skipped.append((reason.start(), len(prose)))
    for start, end in skipped:
        tokens = [token for token in tokens if not start <= token.start - statement.start < end]
    while tokens and tokens[-1].word in (".", "!", ";", ","):
        tokens.pop()
    return tokens


def _leading_condition(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    if tokens[0].tag not in ("sub", "prep", "adv", "participle") or tokens[0].word in (
        "only",
        "never",
        "always",
    ):
        return [], tokens
    comma = next((at for at, token in enumerate(tokens) if token.word == ","), None)
    if comma is None or (
        tokens[0].tag != "sub" and any(t.tag in ("modal", "aux") for t in tokens[:comma])
    ):
        return (tokens, []) if tokens[0].tag == "sub" else ([], tokens)
    return tokens[:comma], tokens[comma + 1 :]


def _split(tokens: list[Token]) -> Iterator[list[Token]]:
    start, depth, has_verb = 0, 0, False
    for at, token in enumerate(tokens):
        depth += (token.word == "(") - (token.word == ")")
        has_verb = has_verb or token.tag in FINITE
        if depth or not has_verb or token.word not in (";", ",", "and") or at + 1 == len(tokens):
            continue
        following = tokens[at + 1 : at + 6]
        new_clause = (
            following[0].tag in FINITE
            or following[0].word == "never"
            or (following[0].tag == "det" and any(t.tag in FINITE for t in following))
        )
        if (
            token.word == ";"
            or (token.word == "and" and new_clause)
            or (token.word, following[0].word) in ((",", "then"), ("and", "then"))
        ):
            yield [t for t in tokens[start:at] if t is not tokens[at - 1] or t.word != ","]
            start, has_verb = at + 1, False
            if following[0].word in ("then", "after", "otherwise"):
                return  # What follows holds only at that later time.
    yield tokens[start:]


def _parse(condition: list[Token], tokens: list[Token], inherited: list[Token]) -> Clause | None:
    tokens = _with_plain_modals(tokens)
    first = _first_verb(tokens)
    if first is None:
        return None
    last = first
    while (
        last + 1 < len(tokens)
        and (tokens[last].tag in ("modal", "aux", "adv"))
        and (tokens[last + 1].tag in ("aux", "adv", "verb", "participle"))
    ):
        last += 1
    while first and tokens[first - 1].tag == "adv":
        first -= 1
    while (
        tokens[last].tag == "adv"
        and tokens[last].word not in _NEGATIONS
        and tokens[last].word != "always"
    ):
        last -= 1
    subject = tokens[:first] or inherited
    if any(token.tag == "pron" and token.word not in ("that", "which", "who") for token in subject):
        return None
    return Clause(condition, subject, tokens[first : last + 1], tokens[last + 1 :])


def _with_plain_modals(tokens: list[Token]) -> list[Token]:
    """`is not allowed to edit` as `cannot edit`, and `has to` as `must`."""
    for at, token in enumerate(tokens[1:-2], 1):
        if tokens[at + 1].word not in ("to", "from"):
            continue
        verb = tokens[at + 2]
        if verb.word != "be" and "verb" not in readings(verb.word):
            continue
        negated = tokens[at - 1].word in ("not", "never")
        start = at - 1 - negated
        if token.word in ("has", "have", "needs", "need") and tokens[at - 1].tag == "noun":
            group, start = ["must"], at
        elif token.word in _PARAPHRASES and start >= 0 and tokens[start].word in ("is", "are"):
            modal, affirms = _PARAPHRASES[token.word]
            if negated and modal == "must":
                continue  # "is not required to" forbids nothing.
            group = [modal] + ["not"] * (negated or affirms == "no")
        else:
            continue
        modals = [
            tokens[start]._replace(word=w, tag="adv" if w == "not" else "modal") for w in group
        ]
        main = verb if verb.tag == "aux" else verb._replace(tag="verb")
        return [*tokens[:start], *modals, main, *tokens[at + 3 :]]
    return tokens


def _first_verb(tokens: list[Token]) -> int | None:
    """The main clause's verb: not the one in `files that exceed the limit`."""
    finite = [at for at, token in enumerate(tokens) if token.tag in FINITE]
    for at in finite:
        relative = at and tokens[at - 1].word in ("that", "which", "who", "to")
        if not relative:
            return at
    # The tagger reads "tokens last 5 minutes" as one phrase; its verb stands before the object.
    for at in range(len(tokens) - 2, 0, -1):
        noun, word = tokens[at - 1], tokens[at].word
        agrees = singular(noun.word) != noun.word or word.endswith("s")
        if not finite and noun.tag == "noun" and "verb" in readings(word) and agrees:
            tokens[at] = tokens[at]._replace(tag="verb")
            return at
    return None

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
from univocal.language.tagging import FINITE, Token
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
        return sum(t.word in _NEGATIONS or t.word.endswith("n't") for t in negators) % 2 == 1

    @property
    def reach(self) -> Reach:
        return reach_of(self.subject)


def read_clauses(statement: Statement) -> Iterator[Clause]:
    tokens = _without_asides(statement)
    if not tokens or len(tokens) > _LONGEST_CLAUSE:
        return
    if not word_set("claims", "hedges").isdisjoint(token.word for token in tokens):
        return
    condition, tokens = _leading_condition(tokens)
    # A later condition may govern every clause, so such a sentence stays whole.
    governed = any(
        t.word in word_set("claims", "condition-words") or t.word == "but"
        for t in tokens[1:]
        if t.word != "once"
    )
    subject: list[Token] = []
    for part in [tokens] if governed else _split(tokens):
        if clause := _parse(condition, part, subject):
            subject = clause.subject
            yield clause


def reach_of(subject: list[Token]) -> Reach:
    # In "the size of a page", the head comes first.
    owner_at = next((at for at, token in enumerate(subject) if token.tag == "prep"), len(subject))
    nouns = [t for t in subject if t.tag in ("noun", "code")]
    heads = [singular(t.word) for t in subject[:owner_at] if t.tag in ("noun", "code")]
    attributes, placeholders = word_set("claims", "attributes"), word_set("claims", "placeholders")
    own = [t for t in nouns if singular(t.word) not in attributes | placeholders]
    if not heads or subject[0].word in ("this", "these", "that", "those", "its", "their", "such"):
        return "bare"
    if not own and (len(nouns) == 1 or all(singular(t.word) in attributes for t in nouns)):
        return "bare"
    definite = subject[0].word == "the" and len(nouns) == 1
    is_setting = heads[-1] in attributes | placeholders or nouns[0].tag == "code"
    return "partial" if definite or (is_setting and owner_at == len(subject)) else "named"


def topic_words(tokens: Iterable[Token]) -> frozenset[str]:
    """What tokens are about, whatever their order, number or voice. Direction is kept."""
    words, direction = set(), ""
    for token in tokens:
        if token.tag == "prep":
            direction = "" if token.word in _NEUTRAL_PREPOSITIONS else f"{token.word} "
            words.add(direction)
        elif token.tag == "code":
            words.add(direction + token.text)
        elif token.tag in ("noun", "adj", "num", "verb", "participle", "gerund"):
            words.update(direction + base_form(part) for part in token.word.split("-"))
        elif (
            token.tag == "sub"
            or token.word in _MEANINGFUL
            or (token.tag == "adv" and token.word.endswith("ly"))
        ):
            words.add("if" if token.word in ("when", "whenever") else token.word)
        elif token.word in _NEGATIONS or token.word.endswith("n't"):
            words.add("not")
        elif token.tag == "punct" and token.word not in ".,;:()\"'!—–-":
            words.add(token.word)
        if token.tag in ("punct", "sub", "modal", "aux", "verb"):
            direction = ""
    return frozenset(words - {""})


@cache
def base_form(word: str) -> str:
    base = lemma(word)
    kin = (line.split() for line in lines("claims", "same-verbs"))
    return next((verbs[0] for verbs in kin if base in verbs), "have" if base == "has" else base)


def without_negation(tokens: list[Token]) -> list[Token]:
    return [t for t in tokens if t.word not in _NEGATIONS and not t.word.endswith("n't")]


def _without_asides(statement: Statement) -> list[Token]:
    """The tokens less a closing reason, a bracketed reference and the full stop."""
    skipped = [
        found.span()
        for found in re.finditer(
            rf"[(\[](?:see [^()]*|{IDENTIFIER.pattern}(?:, \S+)*)[)\]]", statement.text
        )
    ]
    if reason := _REASON.search(statement.prose):
        skipped.append((reason.start(), len(statement.prose)))
    tokens = [
        token
        for token in statement.tokens
        if not any(start <= token.start - statement.start < end for start, end in skipped)
    ]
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
        following = tokens[at + 1 : at + 6]
        if depth or not has_verb or not following:
            continue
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
        link, verb = tokens[at + 1 : at + 3]
        negated = tokens[at - 1].word in ("not", "never")
        start = at - 1 - negated
        if link.word not in ("to", "from") or (
            verb.word != "be" and "verb" not in readings(verb.word)
        ):
            continue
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

"""Splitting a statement into clauses, and a clause into its grammatical parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.checks.audit.rules.contradiction.claims.model import Force, Reach
from univocal.checks.audit.rules.contradiction.claims.topics import negates, reach_of, topic_words
from univocal.english.lists import lines, word_set
from univocal.english.tagging import FINITE, Token
from univocal.english.words import readings, singular

BE = ("is", "are", "be", "isn't", "aren't")

_LONGEST_CLAUSE = 60
_FORCES: dict[str, Force] = {
    **dict.fromkeys(("must", "shall", "mustn't", "shan't"), "must"),
    **dict.fromkeys(("should", "shouldn't", "ought"), "should"),
    **dict.fromkeys(("can", "cannot", "can't"), "can"),
    "may": "may",
}
_PARAPHRASES = {word: rest for word, *rest in map(str.split, lines("claims", "paraphrased-modals"))}
_REASON = re.compile(
    r",? (?:because|so that|in order to|to (?:prevent|avoid|ensure|protect))\b|, (?:since|so|as"
    r"|which)\b"
)
_REFERENCE = re.compile(rf"[(\[](?:see [^()]*|{IDENTIFIER.pattern}(?:, \S+)*)[)\]]")
_COMMA = Token(",", ",", 0, 0, "punct")
_HEDGES = word_set("claims", "hedges")
_GOVERNING = (word_set("claims", "condition-words") | {"but"}) - {"once"}


class Clause:
    def __init__(
        self, condition: list[Token], subject: list[Token], verbs: list[Token], rest: list[Token]
    ) -> None:
        self.condition = condition
        """What stands before the subject, as in `On the free plan,`."""
        self.subject = subject
        self.verbs = verbs
        """The verb group, with its adverbs."""
        self.rest = rest
        self.tokens = condition + subject + verbs + rest
        self.main_verb = [token for token in verbs if token.tag != "adv"][-1]
        self.is_passive = self.main_verb.tag == "participle"
        negators = [token for token in subject[:1] + verbs + rest[:1] if negates(token.word)]
        self.is_negated = len(negators) % 2 == 1

    @property
    def force(self) -> Force:
        return next((_FORCES[t.word] for t in self.verbs if t.word in _FORCES), "is")

    @cached_property
    def reach(self) -> Reach:
        return reach_of(self.subject)

    @cached_property
    def words(self) -> frozenset[str]:
        return topic_words(self.tokens)


def read_clauses(statement: Statement) -> Iterator[Clause]:
    tokens = _without_asides(statement)
    if not tokens or len(tokens) > _LONGEST_CLAUSE:
        return
    if any(token.word in _HEDGES for token in tokens) or "for instance" in statement.text.lower():
        return
    condition, tokens = _leading_condition(tokens)
    # A later condition may govern every clause, so such a sentence stays whole.
    governed = any(token.word in _GOVERNING for token in tokens[1:])
    subject: list[Token] = []
    for part in [tokens] if governed else _split(tokens):
        if clause := _parse(condition, part, subject):
            subject = clause.subject
            yield clause


def roles(clause: Clause) -> tuple[list[Token], list[Token]]:
    """The agent, and the rest with the patient first."""
    rest = clause.rest
    if not clause.is_passive:
        return clause.subject, rest
    pairs = enumerate(pairwise(token.word for token in rest))
    by = next((at for at, (a, b) in pairs if a == "by" and b != "default"), len(rest))
    ends = (at for at in range(by + 1, len(rest)) if rest[at].tag in ("prep", "sub", "punct"))
    end = next(ends, len(rest))
    return rest[by + 1 : end], [*clause.subject, _COMMA, *rest[end:], *rest[:by]]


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
    """The condition, and the rest."""
    first = tokens[0]
    may_lead = first.tag in ("sub", "prep", "adv", "participle")
    if not may_lead or first.word in ("only", "never", "always"):
        return [], tokens
    if first.tag == "sub" and (split := _before_ears_demand(tokens)):
        return split
    comma = next((at for at, token in enumerate(tokens) if token.word == ","), None)
    if comma is None:
        return (tokens, []) if first.tag == "sub" else ([], tokens)
    if first.tag != "sub" and any(token.tag in ("modal", "aux") for token in tokens[:comma]):
        return [], tokens
    return tokens[:comma], tokens[comma + 1 :]


def _before_ears_demand(tokens: list[Token]) -> tuple[list[Token], list[Token]] | None:
    """In `WHEN a ship arrives THEN the gate SHALL …`, a word does the work of the comma."""
    for at, token in enumerate(tokens):
        if token.word == "then" or (token.text == "THE" and at > 1):
            condition = tokens[: at - (tokens[at - 1].word == ",")]
            return condition, tokens[at + (token.word == "then") :]
    return None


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
    verb = _first_verb(tokens)
    if verb is None:
        return None
    start, end = _verb_group(tokens, verb)
    subject = tokens[:start] or inherited
    if any(token.tag == "pron" and token.word not in ("that", "which", "who") for token in subject):
        return None
    return Clause(condition, subject, tokens[start:end], tokens[end:])


def _verb_group(tokens: list[Token], verb: int) -> tuple[int, int]:
    """Where the auxiliaries, adverbs and verbs around a finite verb start and end."""
    first = last = verb
    while first and tokens[first - 1].tag == "adv":
        first -= 1
    for token in tokens[verb + 1 :]:
        continues = token.tag in ("aux", "adv", "verb", "participle")
        if not continues or tokens[last].tag not in ("modal", "aux", "adv"):
            break
        last += 1
    while tokens[last].tag == "adv" and not negates(word := tokens[last].word) and word != "always":
        last -= 1
    return first, last + 1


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
        modals = [tokens[start].read_as("adv" if w == "not" else "modal", w) for w in group]
        main = verb if verb.tag == "aux" else verb.read_as("verb")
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
            tokens[at] = tokens[at].read_as("verb")
            return at
    return None

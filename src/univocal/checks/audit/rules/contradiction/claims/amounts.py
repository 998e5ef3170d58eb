"""Claims about a quantity, and when two of them cannot both hold."""

from __future__ import annotations

import math
from collections.abc import Iterator

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.contradiction.claims.clauses import Clause
from univocal.checks.audit.rules.contradiction.claims.model import Claim, Reach
from univocal.checks.audit.rules.contradiction.claims.topics import topic_words, without_negation
from univocal.english.lists import lines, word_set
from univocal.english.quantities import Quantity, same_amount
from univocal.english.tagging import Token
from univocal.english.words import lemma

_NEGATED = {"above": "max", "below": "min", "min": "below"}
_SAME_TIE = {"in": "after", "of": "", "to": "", "at": "", "by": "", "as": "", "with": ""}
_IMPLIED = {line.split()[0]: set(line.split()[1:]) for line in lines("claims", "implied")}
_EQUATING = ("be", "is", "are", "set", "equal")
_MOST_A_CLAUSE = 4


def amount_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    if not statement.quantities:
        return
    places = {token.start: at for at, token in enumerate(clause.tokens)}
    inside = [quantity for quantity in statement.quantities if quantity.start in places]
    for quantity in inside if len(inside) <= _MOST_A_CLAUSE else ():
        if claim := _claim_in_clause(statement, clause, quantity, places[quantity.start]):
            yield claim


def _claim_in_clause(
    statement: Statement, clause: Clause, quantity: Quantity, at: int
) -> Claim | None:
    """`at` is the place of the quantity's first token."""
    tokens = clause.tokens
    selects = _selects_a_case(clause, tokens[at])
    if selects and quantity.bound == "exact" and tokens[at] not in clause.subject:
        return None  # "If 2 nodes fail" and "if 3 nodes fail" are two cases.
    tie = tokens[at - 1] if at and tokens[at - 1].tag == "prep" else None
    others = [t for t in tokens if not quantity.start <= t.start < quantity.end and t is not tie]
    bound, words = _bound(clause, quantity, others, selects)
    if bound is None:
        return None
    role = _SAME_TIE.get(tie.word, tie.word) if tie else ""
    claim = amount_claim(statement, quantity._replace(bound=bound), words, role)
    claim = claim._replace(reach=_reach(clause), force=clause.force)
    if selects:
        return claim._replace(doubt="two-cases")
    if _is_identifier(clause, claim, tokens[at + 1 : at + 2]):
        return claim._replace(doubt="two-cases")
    return claim


def _selects_a_case(clause: Clause, number: Token) -> bool:
    """Whether a number stands before the verb or in a subclause, and so says where this holds."""
    fronted = number in clause.condition and clause.tokens[0].word in ("after", "within", "every")
    return (number.start < clause.verbs[0].start and not fronted) or any(
        token.tag == "sub" or token.word in ("that", "which", "who")
        for token in clause.rest
        if token.start < number.start
    )


def _reach(clause: Clause) -> Reach:
    """Whatever "is" a number is a property of something."""
    is_property = clause.main_verb.word == "is" and all(t.tag != "prep" for t in clause.subject)
    return "partial" if is_property and clause.reach == "named" else clause.reach


def amount_claim(
    statement: Statement, quantity: Quantity, words: frozenset[str], role: str
) -> Claim:
    """Moves words such as `maximum` and `default` from the topic to the value."""
    at_most, at_least = word_set("claims", "at-most"), word_set("claims", "at-least")
    # "The limit is at least 5" bounds the limit, so there the word stays in the topic.
    if quantity.bound in ("exact", "max") and words & at_most and not words & at_least:
        quantity, words = quantity._replace(bound="max"), words - at_most
    elif quantity.bound in ("exact", "min") and words & at_least and not words & at_most:
        quantity, words = quantity._replace(bound="min"), words - at_least
    if "default" in words:
        role = "default"
    words -= {"default", "value", *word_set("claims", "light-verbs")}
    words = words - _IMPLIED.get(quantity.dimension, set()) or words
    topic = (words, quantity.dimension, quantity.recurring)
    doubt = "approximate" if quantity.bound == "about" else ""
    span = (quantity.start, quantity.end)
    return Claim(statement, "quantity", topic, quantity, span, words, "partial", "is", role, doubt)


def disagree(a: Quantity, b: Quantity) -> bool:
    """Two limits of one kind must be equal; anything else must leave a value that meets both."""
    kinds = {"max": "upper", "below": "upper", "min": "lower", "above": "lower", "about": "exact"}
    if kinds.get(a.bound, a.bound) == kinds.get(b.bound, b.bound):
        by_one = a.dimension == "count" and a.bound != b.bound and _interval(a) == _interval(b)
        return not by_one and not (
            same_amount(a.value, b.value, a, b) and same_amount(a.upper, b.upper, a, b)
        )
    (low, high), (other_low, other_high) = _interval(a), _interval(b)
    low, high = max(low, other_low), min(high, other_high)
    if same_amount(low, high, a, b):
        return a.dimension != "count" and not {a.bound, b.bound}.isdisjoint(("above", "below"))
    return low > high


def _interval(quantity: Quantity) -> tuple[float, float]:
    value = quantity.value
    step = 1 if quantity.dimension == "count" and value.is_integer() else 0
    return {
        "max": (-math.inf, value),
        "below": (-math.inf, value - step),
        "min": (value, math.inf),
        "above": (value + step, math.inf),
        "range": (value, quantity.upper),
    }.get(quantity.bound, (value, value))


def _bound(
    clause: Clause, quantity: Quantity, others: list[Token], selects: bool
) -> tuple[str | None, frozenset[str]]:
    """The bound once the verb is read too: `must not exceed 5` is at most 5."""
    bound, verb = quantity.bound, clause.main_verb
    if selects:
        return bound, topic_words(others)
    if lemma(verb.word) == "exceed" and bound == "exact":
        bound, others = "above", [token for token in others if token is not verb]
    negates_itself = any((t.start, t.word) == (quantity.start, "no") for t in clause.rest[:1])
    if not clause.is_negated or negates_itself:
        return bound, topic_words(others)
    if bound in _NEGATED:
        return _NEGATED[bound], topic_words(without_negation(others))
    return None, frozenset()


def _is_identifier(clause: Clause, claim: Claim, following: list[Token]) -> bool:
    """A bare number after a verb of action, as in `returns 404`, names one outcome of several."""
    quantity = claim.value
    assert isinstance(quantity, Quantity)
    counts = any(token.tag in ("noun", "adj") for token in following) or claim.said[-1].isalpha()
    is_setting = claim.role == "default" or lemma(clause.main_verb.word) in _EQUATING
    is_bare = quantity.dimension == "count" and quantity.bound == "exact"
    return is_bare and not (counts or is_setting)

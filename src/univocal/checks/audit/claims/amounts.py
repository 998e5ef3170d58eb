"""Claims about a quantity, and when two of them cannot both hold."""

from __future__ import annotations

import math
from collections.abc import Iterator

from univocal.checks.audit.claims.clauses import Clause, topic_words, without_negation
from univocal.checks.audit.claims.model import Claim
from univocal.checks.audit.statements import Statement
from univocal.language.lists import lines, word_set
from univocal.language.quantities import Quantity, find_quantities, same_amount
from univocal.language.tagging import Token
from univocal.language.words import lemma

_NEGATED = {"above": "max", "below": "min", "min": "below"}
_SAME_TIE = {"in": "after", "of": "", "to": "", "at": "", "by": "", "as": "", "with": ""}
_IMPLIED = {line.split()[0]: set(line.split()[1:]) for line in lines("claims", "implied")}
_MOST_A_CLAUSE = 4


def quantities_in(statement: Statement) -> list[Quantity]:
    """Those in prose, and those that fill a code span, as `30s` does."""
    block = statement.block
    code = {(mark.start, mark.end) for mark in statement.marked("code")}
    return [
        quantity
        for quantity in find_quantities(block.text, statement.start, statement.end)
        if "\0" not in block.prose[quantity.start : quantity.end]
        or any(quantity.start <= start and end <= quantity.end for start, end in code)
    ]


def amount_claims(statement: Statement, clause: Clause, found: list[Quantity]) -> Iterator[Claim]:
    tokens = clause.tokens
    starts = {token.start for token in tokens}
    inside = [quantity for quantity in found if quantity.start in starts]
    for quantity in inside if len(inside) <= _MOST_A_CLAUSE else ():
        at = next(at for at, token in enumerate(tokens) if token.start == quantity.start)
        fronted = tokens[at] in clause.condition and tokens[0].word in ("after", "within", "every")
        selects = (quantity.start < clause.verbs[0].start and not fronted) or any(
            t.tag == "sub" or t.word in ("that", "which", "who")
            for t in clause.rest
            if t.start < quantity.start
        )
        if selects and quantity.bound == "exact" and tokens[at] not in clause.subject:
            continue  # "If 2 nodes fail" and "if 3 nodes fail" are two cases.
        tie = tokens[at - 1] if at and tokens[at - 1].tag == "prep" else None
        others = [
            t for t in tokens if not quantity.start <= t.start < quantity.end and t is not tie
        ]
        bound, words = _bound(clause, quantity, others, selects)
        if bound is None:
            continue
        role = _SAME_TIE.get(tie.word, tie.word) if tie else ""
        claim = amount_claim(statement, quantity._replace(bound=bound), words, role)
        # Whatever "is" a number is a property of something.
        is_property = (
            clause.main_verb.word == "is"
            and clause.reach == "named"
            and not any(t.tag == "prep" for t in clause.subject)
        )
        claim = claim._replace(reach="partial" if is_property else clause.reach, force=clause.force)
        if selects:
            yield claim._replace(doubt="the numbers may mark two cases")
        elif _is_identifier(clause, claim, tokens[at + 1 : at + 2]):
            yield claim._replace(doubt="both numbers may apply")
        else:
            yield claim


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
    doubt = "a figure is approximate" if quantity.bound == "about" else ""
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
    value, step = (
        quantity.value,
        float(quantity.dimension == "count" and quantity.value.is_integer()),
    )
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
    if not clause.is_negated or (
        clause.rest[0].start == quantity.start and clause.rest[0].word == "no"
    ):
        return bound, topic_words(others)
    if bound in _NEGATED:
        return _NEGATED[bound], topic_words(without_negation(others))
    return None, frozenset()


def _is_identifier(clause: Clause, claim: Claim, following: list[Token]) -> bool:
    """A bare number after a verb of action, as in `returns 404`, names one outcome of several."""
    quantity = claim.value
    assert isinstance(quantity, Quantity)
    counts = any(token.tag in ("noun", "adj") for token in following) or claim.said[-1].isalpha()
    is_setting = claim.role == "default" or lemma(clause.main_verb.word) in (
        "be",
        "is",
        "are",
        "set",
        "equal",
    )
    return (
        quantity.dimension == "count" and quantity.bound == "exact" and not (counts or is_setting)
    )

"""From a page's sentences, labelled bullets and table cells to claims."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.checks.audit.rules.contradiction.claims.agents import agent_claims
from univocal.checks.audit.rules.contradiction.claims.amounts import amount_claim, amount_claims
from univocal.checks.audit.rules.contradiction.claims.clauses import Clause, read_clauses
from univocal.checks.audit.rules.contradiction.claims.model import Claim
from univocal.checks.audit.rules.contradiction.claims.names import (
    is_name,
    members_claim,
    name_claim,
    name_claims,
)
from univocal.checks.audit.rules.contradiction.claims.polarity import polarity_claims
from univocal.checks.audit.rules.contradiction.claims.topics import reach_of, topic_words
from univocal.english.lists import word_set
from univocal.english.tagging import Token, tag_sentence
from univocal.english.words import singular
from univocal.markdown.model import Block

_ANSWERS = {"yes": True, "true": True, "✓": True, "no": False, "false": False, "✗": False}
_LONGEST_VALUE = 30


class _Field(NamedTuple):
    subject: list[Token]
    attribute: list[Token]
    """The column's name, for a cell."""
    values: list[Token]


def read_claims(statement: Statement) -> Iterator[Claim]:
    # What a scenario expects holds for its own inputs alone.
    if statement.claims_nothing or statement.in_scenario:
        return
    if statement.text.endswith(":") and not statement.quantities:
        return  # The list that follows completes it.
    if fields := list(_field_claims(statement)):
        yield from fields
        return
    for number, clause in enumerate(read_clauses(statement)):
        claims = chain(
            amount_claims(statement, clause),
            polarity_claims(statement, clause),
            agent_claims(statement, clause),
            name_claims(statement, clause),
        )
        yield from (claim._replace(clause=number) for claim in claims) if number else claims


def _field_claims(statement: Statement) -> Iterator[Claim]:
    """A cell under its column and row, or a value after its label, reads as `name is value`."""
    field = _read_field(statement)
    if field is None:
        return
    subject, attribute, values = field
    words = topic_words([*subject, *attribute])
    if not words:
        return
    heads = {singular(token.word) for token in attribute or subject}
    is_single_valued = "default" in heads or heads & word_set("claims", "single-valued") - {"type"}
    claim, quantities = None, statement.quantities
    if len(quantities) == 1 and quantities[0].start == values[0].start:
        counted = [token for token in values if token.start >= quantities[0].end]
        if all(token.tag in ("noun", "adj") or token.word == "per" for token in counted):
            claim = amount_claim(statement, quantities[0], words | topic_words(counted), "")
    elif len(values) == 1 and is_single_valued:
        if is_name(values[0]):
            claim = name_claim(statement, words, values[0], "default" in heads)
    elif len(values) == 1 and attribute:
        yield from _state_claims(statement, subject, attribute, values[0])
    elif "value" in heads:
        claim = members_claim(statement, words, values)
    if claim:
        yield claim._replace(reach="bare" if reach_of(subject) == "bare" else "partial")


def _read_field(statement: Statement) -> _Field | None:
    block, page = statement.block, statement.page
    is_cell = block.kind == "cell" and block.column and not statement.label
    is_labelled = statement.label and not statement.id
    if not (is_cell or is_labelled) or statement.previous or block.text[statement.end :].strip():
        return None
    values, first = [token for token in statement.tokens if token.word != "."], page.row(block)[0]
    if not 0 < len(values) <= _LONGEST_VALUE or IDENTIFIER.match(first.text):
        return None
    if is_cell:
        field = _Field(_name_tokens(first), _name_tokens(page.column_header(block)), values)
    else:
        field = _Field(_name_tokens(block, statement.start), [], values)
    return field if field.subject else None


def _state_claims(
    statement: Statement, subject: list[Token], attribute: list[Token], value: Token
) -> Iterator[Claim]:
    """`Required | yes`, `Presence | optional` and `Owner | scheduler`."""
    link = [value.read_as("aux", "is")]
    if [token.word for token in attribute] == ["owner"]:
        clause = Clause([], [value], [value.read_as("verb", "owns")], subject)
        claims = agent_claims(statement, clause)
    elif value.word in _ANSWERS and len(attribute) == 1:
        link += [] if _ANSWERS[value.word] else [value.read_as("adv", "not")]
        claims = polarity_claims(
            statement, Clause([], subject, link, [attribute[0].read_as("adj")])
        )
    elif value.word in ("required", "optional", "mandatory"):
        claims = polarity_claims(statement, Clause([], subject, link, [value.read_as("adj")]))
    else:
        return
    yield from (claim._replace(span=(value.start, value.end)) for claim in claims)


def _name_tokens(block: Block | None, end: int | None = None) -> list[Token]:
    if block is None or len(block.text[:end]) > 80:
        return []
    tokens = tag_sentence(block.text, block.prose, 0, len(block.text[:end]))
    # A name has no verb, whatever its words could be.
    return [
        t.read_as("noun") if t.tag == "verb" else t
        for t in tokens
        if t.word not in (":", "—", "–", "?", "-")
    ]

"""Claims that a setting has a named value, or one of a closed list."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.contradiction.claims.clauses import BE, Clause
from univocal.checks.audit.rules.contradiction.claims.model import Claim
from univocal.checks.audit.rules.contradiction.claims.topics import topic_words
from univocal.english.lists import word_set
from univocal.english.tagging import Token
from univocal.english.words import lemma, singular


def name_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    """`The export format is CSV`, and ``mode` is one of `a` or `b``."""
    verb = clause.main_verb.word
    rest = clause.rest[1:] if [t.word for t in clause.rest[:1]] == ["to"] else clause.rest
    if clause.is_negated or not rest or (verb not in BE and lemma(verb) != "default"):
        return
    subject = topic_words([*clause.condition, *clause.subject])
    if [token.word for token in rest[:2]] == ["one", "of"]:
        rest = rest[2:]
    elif len(rest) == 1:
        heads = {singular(token.word) for token in clause.subject}
        is_default = verb not in BE or "default" in subject
        if is_name(rest[0]) and (is_default or heads & word_set("claims", "single-valued")):
            yield name_claim(statement, subject, rest[0], is_default)._replace(reach=clause.reach)
        return
    elif not subject & {"value", "allow", "valid"} and not any(t.word == "or" for t in rest):
        return
    if claim := members_claim(statement, subject, rest):
        yield claim._replace(reach=clause.reach)


def is_name(token: Token) -> bool:
    return (
        (token.tag == "code" or token.text[0].isupper())
        and token.tag != "num"
        and not token.text[0].isdigit()
    )


def name_claim(statement: Statement, words: frozenset[str], name: Token, is_default: bool) -> Claim:
    words -= {"default", "value"}
    value = frozenset([name.word.strip("\"'")])
    return Claim(
        statement, "name", (words, is_default), value, (name.start, name.end), words, "partial"
    )


def members_claim(statement: Statement, words: frozenset[str], tokens: list[Token]) -> Claim | None:
    """A closed list of values, each one word or code span."""
    tokens = [token for token in tokens if token.word not in (":", '"', "'")]
    dividers = [token.word in (",", "or", "and", "/", "|") for token in tokens]
    members = [token for token, divides in zip(tokens, dividers, strict=True) if not divides]
    adjacent = any(not a and not b for a, b in itertools.pairwise(dividers))
    if len(members) < 2 or adjacent or any(token.word == "etc" for token in members):
        return None
    words -= {"value", "allow", "valid", "possible", "field"}
    value = frozenset(token.word.strip("\"'") for token in members)
    return Claim(
        statement, "members", words, value, (members[0].start, members[-1].end), words, "partial"
    )

"""Indexing claims by topic, and comparing those about the same thing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from univocal.checks.audit.evidence import GRADE_OF
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.contradiction.claims.amounts import disagree
from univocal.checks.audit.rules.contradiction.claims.extract import read_claims
from univocal.checks.audit.rules.contradiction.claims.model import Claim, Conflict, Kind
from univocal.checks.audit.rules.contradiction.claims.setting import separation, setting_of
from univocal.checks.audit.rules.contradiction.relations import BetweenFeatures, Relation
from univocal.core.errors import CheckError
from univocal.core.findings import SEVERITIES
from univocal.core.wording import clipped, quoted
from univocal.english.lists import word_set
from univocal.english.quantities import Quantity
from univocal.english.tagging import NOMINAL
from univocal.english.terms import term_key
from univocal.english.words import singular

Pair = frozenset[Statement]
_Topic = tuple[Kind, Hashable]

_MOST_COMPARED = 1000
_ADVICE = {
    "quantity": "Keep one value, or say under which condition each holds.",
    "polarity": "Keep one statement, or say under which condition each holds.",
    "agent": "Name one party in both places, or say how they share it.",
    "name": "Keep one value, or say under which condition each holds.",
    "members": "Make the lists agree, or say that one is a subset.",
}


class ClaimIndex:
    def __init__(self, kb: KnowledgeBase, relation: Relation) -> None:
        self._kb, self._relation = kb, relation
        self._setting = cache(setting_of)
        self._claims = cache(lambda statement: list(read_claims(statement)))

    def conflicts(self) -> dict[Pair, Conflict]:
        """For each claim, its surest conflict with one that comes before it."""
        found: dict[Pair, Conflict] = {}
        for claims in self._kb.project.progress.through("comparing claims", self._contested()):
            for claim, other, doubt in self._clashes(claims):
                pair = frozenset((claim.statement, other.statement))
                if pair not in found or _doubtfulness(doubt) < _doubtfulness(found[pair].evidence):
                    found[pair] = _conflict(claim, other, doubt)
        return found

    def settles(self, one: Statement, other: Statement) -> bool:
        """Whether every clause of the two shares a claim, so that comparing those is enough."""
        ours, theirs = self._claims(one), self._claims(other)
        topics = [
            {(c.kind, c.topic) for c in claims if c.kind != "agent"} for claims in (ours, theirs)
        ]
        shared = topics[0] & topics[1]
        compared = {claim.clause for claim in ours + theirs if (claim.kind, claim.topic) in shared}
        return bool(shared) and all(claim.clause in compared for claim in ours + theirs)

    def _contested(self) -> list[list[Claim]]:
        """The claims on each topic that has two stances. The cache spares reading any others."""
        made: dict[_Topic, list[tuple[Page, int, int, Hashable]]] = {}
        for page in self._kb.through("reading claims", self._relation.pages):
            for topic, number, at, stance in page.cached("claims", self._outline):
                made.setdefault(topic, []).append((page, number, at, stance))
        return [
            [self._claims(page.statements[number])[at] for page, number, at, _ in places]
            for places in made.values()
            if len(places) > 1 and len({stance for *_, stance in places}) > 1
        ]

    def _outline(self, page: Page) -> list[tuple[_Topic, int, int, Hashable]]:
        """Each claim's topic, its statement's number, its place among that one's, its stance."""
        return [
            ((claim.kind, claim.topic), statement.number, at, claim.stance)
            for statement in page.english_statements
            for at, claim in enumerate(self._claims(statement))
        ]

    def _clashes(self, claims: list[Claim]) -> Iterator[tuple[Claim, Claim, str]]:
        earlier: dict[Hashable, Claim] = {}
        for claim in claims:
            if clash := self._surest_clash(claim, earlier.values()):
                yield claim, *clash
            holds = claim.value if claim.kind == "polarity" else None
            key = (claim.said, holds, claim.role, self._setting(claim), claim.statement.path)
            earlier.setdefault(key, claim)
            if len(earlier) > _MOST_COMPARED:
                raise CheckError(
                    f"{claim.statement.path}:{claim.statement.line}: over {_MOST_COMPARED:,} "
                    "different statements on this subject are too many to compare; "
                    "name each one's subject in its sentence, or exclude the file"
                )

    def _surest_clash(self, claim: Claim, others: Iterable[Claim]) -> tuple[Claim, str] | None:
        doubtful = []
        for other in others:
            doubt = self._doubt(claim, other)
            if doubt == "":
                return other, doubt
            if doubt:
                doubtful.append((other, doubt))
        return min(doubtful, key=lambda pair: (_doubtfulness(pair[1]), pair[1]), default=None)

    def _doubt(self, one: Claim, other: Claim) -> str | None:
        """None when the two can both hold; else why they might yet, or "" if they cannot."""
        if one.statement.text == other.statement.text or (clash := self._clash(one, other)) is None:
            return None
        apart = separation(one, other, self._setting(one), self._setting(other))
        related = self._relation.doubt(one.statement, other.statement)
        if apart is None or related is None:
            return None
        doubts = [apart, clash, one.doubt, other.doubt]
        if isinstance(self._relation, BetweenFeatures):
            is_sure = not any(doubts[1:]) and apart in ("", "other-headings")
            return related if is_sure and _names_a_shared_thing(one) else None
        return max(filter(None, [*doubts, related]), key=_doubtfulness, default="")

    def _clash(self, one: Claim, other: Claim) -> str | None:
        a, b = one.value, other.value
        if isinstance(a, Quantity) and isinstance(b, Quantity):
            return _amount_clash(one, other, a, b)
        if isinstance(a, bool) or isinstance(b, bool):
            return None if a == b else _polarity_clash(*((one, other) if a else (other, one)))
        assert isinstance(a, frozenset) and isinstance(b, frozenset)
        if one.kind == "members":
            return None if a == b or a.isdisjoint(b) else "differing-lists"
        if a <= b or b <= a or self._are_aliases(one.said, other.said):
            return None
        if one.kind == "name" or (one.role and other.role):
            return ""
        return "only-one-party" if "only" in (one.role, other.role) else None

    def _are_aliases(self, one: str, other: str) -> bool:
        keys = [
            term_key(name.lower().removeprefix("only ").removeprefix("the "))
            for name in (one, other)
        ]
        entries = [self._kb.glossary.by_key.get(key) for key in keys]
        shortened = (
            len(min(keys, key=len)) > 3 and max(keys).startswith(min(keys)) and max(keys).isalpha()
        )
        return (
            keys[0] == keys[1] or shortened or (entries[0] is not None and entries[0] is entries[1])
        )


def _doubtfulness(evidence: str) -> int:
    return SEVERITIES.index(GRADE_OF[evidence].severity) if evidence else 0


def _names_a_shared_thing(claim: Claim) -> bool:
    """In "the system must respond within 2 s", each feature means its own part of the system."""
    start, end = claim.span if claim.kind == "quantity" else (0, 0)
    nouns = {
        singular(token.word)
        for token in claim.statement.tokens
        if token.tag in NOMINAL and not start <= token.start < end
    }
    is_named = claim.reach == "named" or claim.kind == "polarity"
    return is_named and bool(nouns - word_set("claims", "actors"))


def _amount_clash(one: Claim, other: Claim, a: Quantity, b: Quantity) -> str | None:
    ties = {one.role, other.role} - {"", "default"}
    if len(ties) > 1 or not disagree(a, b):
        return None
    if (one.role == "default") != (other.role == "default") and a.bound == b.bound:
        return "default-or-target"
    if {one.force, other.force} == {"must", "should"} and a.bound == b.bound != "exact":
        return "default-or-target"
    if a.bound == b.bound == "exact" and {one.force, other.force} & {"can", "may"}:
        return "two-cases"
    return ""


def _polarity_clash(affirmed: Claim, denied: Claim) -> str | None:
    if affirmed.role != denied.role:
        # "X must not be logged" binds everyone.
        if denied.role or denied.force == "is":
            return None if affirmed.role or denied.force == "is" else "other-party"
        return "" if denied.force == "must" else "other-party"
    forces = (affirmed.force, denied.force)
    if forces in (
        ("can", "is"),
        ("may", "is"),
        ("can", "should"),
        ("may", "should"),
        ("can", "must"),
    ):
        return "two-cases"
    return None if forces == ("may", "may") and "not" not in denied.said else ""


def _conflict(one: Claim, other: Claim, doubt: str) -> Conflict:
    sides = [_sentence(claim.statement) for claim in (one, other)]
    return Conflict(
        f"{quoted(sides[0], 110)} conflicts with {quoted(sides[1], 110)}",
        _ADVICE[one.kind],
        (one.locate("says this"), other.locate("but this says otherwise")),
        " | ".join(sorted(clipped(side, 300) for side in sides)),
        doubt or "same-subject",
    )


def _sentence(statement: Statement) -> str:
    """A value needs its name to make sense."""
    page, block = statement.page, statement.block
    if len(statement.text.split()) > 4 or not (statement.label or block.column):
        return statement.text.rstrip(".")
    if block.kind == "cell":
        return f"{page.row(block)[0].text}, {page.column_name(block)}: {statement.text}"
    return f"{statement.label}: {statement.text}".lstrip(": ").rstrip(".")

"""Indexing claims by topic, and comparing those about the same thing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from operator import itemgetter

from univocal.checks.audit.rules.contradiction.claims.amounts import disagree
from univocal.checks.audit.rules.contradiction.claims.extract import read_claims
from univocal.checks.audit.rules.contradiction.claims.model import Claim, Conflict, Kind
from univocal.checks.audit.rules.contradiction.claims.setting import separation, setting_of
from univocal.core.wording import clipped, quoted
from univocal.kb.knowledge_base import KnowledgeBase
from univocal.kb.page import Page
from univocal.kb.statements import Statement
from univocal.language.quantities import Quantity
from univocal.language.terms import term_key

Pair = frozenset[Statement]
_Topic = tuple[Kind, Hashable]

# The file that is likeliest to be wrong comes first.
_AUTHORITY = {"index": -1, "architecture": 1, "glossary": 2, "properties": 3, "spec": 4}
_MOST_COMPARED = 60
_ADVICE = {
    "quantity": "Keep one value, or say under which condition each holds.",
    "polarity": "Keep one statement, or say under which condition each holds.",
    "agent": "Name one party in both places, or say how they share it.",
    "name": "Keep one value, or say under which condition each holds.",
    "members": "Make the lists agree, or say that one is a subset.",
}


class ClaimIndex:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._setting = cache(setting_of)
        self._claims = cache(lambda statement: list(read_claims(statement)))

    def conflicts(self) -> dict[Pair, Conflict]:
        """For each claim, its surest conflict with one that comes before it."""
        found: dict[Pair, Conflict] = {}
        for claims in self._kb.project.progress.through("comparing claims", self._contested()):
            for claim, other, doubt in self._clashes(claims):
                if claim.statement.path not in self._kb.paths:
                    continue  # The parent reports its own.
                pair = frozenset((claim.statement, other.statement))
                if pair not in found or (found[pair].doubt and not doubt):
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
        pages = self._kb.inherited_pages + sorted(self._kb.current_pages, key=_weakest_last)
        made: dict[_Topic, list[tuple[Page, int, int, Hashable]]] = {}
        for page in self._kb.through("reading claims", pages):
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
            if len(earlier) < _MOST_COMPARED:
                holds = claim.value if claim.kind == "polarity" else None
                earlier.setdefault((claim.said, holds, claim.role, self._setting(claim)), claim)

    def _surest_clash(self, claim: Claim, others: Iterable[Claim]) -> tuple[Claim, str] | None:
        doubtful = []
        for other in others:
            doubt = self._doubt(claim, other)
            if doubt == "":
                return other, doubt
            if doubt:
                doubtful.append((other, doubt))
        return min(doubtful, key=itemgetter(1), default=None)

    def _doubt(self, one: Claim, other: Claim) -> str | None:
        """None when the two can both hold; else why they might yet, or "" if they cannot."""
        if one.statement.text == other.statement.text or (clash := self._clash(one, other)) is None:
            return None
        apart = separation(one, other, self._setting(one), self._setting(other))
        if apart is None:
            return None
        return apart or clash or one.doubt or other.doubt

    def _clash(self, one: Claim, other: Claim) -> str | None:
        a, b = one.value, other.value
        if isinstance(a, Quantity) and isinstance(b, Quantity):
            return _amount_clash(one, other, a, b)
        if isinstance(a, bool) or isinstance(b, bool):
            return None if a == b else _polarity_clash(*((one, other) if a else (other, one)))
        assert isinstance(a, frozenset) and isinstance(b, frozenset)
        if one.kind == "members":
            return (
                None
                if a == b or a.isdisjoint(b)
                else "one list may be a subset, or another field's"
            )
        if a <= b or b <= a or self._are_aliases(one.said, other.said):
            return None
        if one.kind == "name" or (one.role and other.role):
            return ""
        return "one party may include the other" if "only" in (one.role, other.role) else None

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


def _weakest_last(page: Page) -> int:
    return -max((_AUTHORITY[role] for role in page.roles if role in _AUTHORITY), default=0)


def _amount_clash(one: Claim, other: Claim, a: Quantity, b: Quantity) -> str | None:
    ties = {one.role, other.role} - {"", "default"}
    if len(ties) > 1 or not disagree(a, b):
        return None
    if (one.role == "default") != (other.role == "default") and a.bound == b.bound:
        return "one is only the default"
    if {one.force, other.force} == {"must", "should"} and a.bound == b.bound != "exact":
        return "one may be the target and the other the limit"
    if a.bound == b.bound == "exact" and {one.force, other.force} & {"can", "may"}:
        return "both may be possible"
    return ""


def _polarity_clash(affirmed: Claim, denied: Claim) -> str | None:
    if affirmed.role != denied.role:
        # "X must not be logged" binds everyone.
        if denied.role or denied.force == "is":
            return None if affirmed.role or denied.force == "is" else "another party may do it"
        return "" if denied.force == "must" else "it may hold for another party"
    forces = (affirmed.force, denied.force)
    if forces in (
        ("can", "is"),
        ("may", "is"),
        ("can", "should"),
        ("may", "should"),
        ("can", "must"),
    ):
        return "what is possible need not happen"
    return None if forces == ("may", "may") and "not" not in denied.said else ""


def _conflict(one: Claim, other: Claim, doubt: str) -> Conflict:
    sides = [_sentence(claim.statement) for claim in (one, other)]
    return Conflict(
        f"{quoted(sides[0], 110)} conflicts with {quoted(sides[1], 110)}",
        _ADVICE[one.kind],
        (one.locate("says this"), other.locate("but this says otherwise")),
        " | ".join(sorted(clipped(side, 300) for side in sides)),
        doubt,
    )


def _sentence(statement: Statement) -> str:
    """A value needs its name to make sense."""
    page, block = statement.page, statement.block
    if len(statement.text.split()) > 4 or not (statement.label or block.column):
        return statement.text.rstrip(".")
    if block.kind == "cell":
        return f"{page.row(block)[0].text}, {page.column_name(block)}: {statement.text}"
    return f"{statement.label}: {statement.text}".lstrip(": ").rstrip(".")

"""Lists of the states or values of one thing that disagree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.checks.audit.rules.contradiction.relations import WithinScope
from univocal.checks.audit.rules.contradiction.stems import stems
from univocal.core.findings import Location
from univocal.core.wording import listed, quoted
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, singular

_WORD = r"""(?!(?:and|or)\b)["'“‘]?[A-Za-z][\w-]{0,30}+["'”’]?"""
_MEMBER = rf"{_WORD}(?: {_WORD})?"
_BETWEEN = r"(?:,? (?:and|or) |, ?| ?[/|→] ?| -> )"
_LIST = re.compile(
    r"(?:^|[(\[{]|[:=—] ?|\b(?:are|is|be|of|as|between|by|[a-z]{3,}s) )"
    rf"(?P<list>{_MEMBER}(?:{_BETWEEN}{_MEMBER}){{2,20}})(?=[)\]}};]|\.(?!\w)| [(—-]|$)"
)
_IS_PARTIAL = re.compile(r"\b(?:e\.g|such as|like|including|example|etc|not|except)\b", re.I)
_REACH = 70
_MOST_COMPARED = 60


class _Values(NamedTuple):
    statement: int
    start: int
    end: int
    kind: str
    """What the members are: `state`, `role`."""
    about: frozenset[str]
    members: dict[str, str]
    """As written, by their plain form."""


def differing_values(relation: WithinScope) -> Iterator[tuple[frozenset[Statement], Conflict]]:
    others: list[tuple[Statement, _Values]] = []
    reported: set[frozenset[frozenset[str]]] = set()
    for page in relation.pages:
        for own in page.records(_Values, _read):
            statement = page.statements[own.statement]
            for there, other in others[-_MOST_COMPARED:]:
                if not _disagree(own, other):
                    continue
                pair = frozenset((frozenset(own.members), frozenset(other.members)))
                is_related = relation.doubt(statement, there) in ("", "proposal")
                is_new = pair not in reported and not _are_siblings(statement, there)
                if is_related and is_new:
                    reported.add(pair)
                    yield frozenset((statement, there)), _conflict(statement, own, there, other)
                    break
            others.append((statement, own))


def _are_siblings(one: Statement, other: Statement) -> bool:
    """In one section, or under one label repeated down a page, two lists are of two things."""
    is_repeated = one.label == other.label != ""
    return one.page is other.page and (is_repeated or one.block.section == other.block.section)


def _disagree(one: _Values, other: _Values) -> bool:
    a, b = one.members.keys(), other.members.keys()
    if a == b or len(a & b) < max(2, len(a ^ b)):
        return False
    if a - b and b - a:
        # `progress` and `in progress` are one member.
        return not any(x in y or y in x for x in a - b for y in b - a)
    return len(a ^ b) == 1 and not one.about.isdisjoint(other.about)


def _read(page: Page) -> Iterator[_Values]:
    for statement in page.english_statements:
        if (
            statement.claims_nothing
            or statement.in_scenario
            or not re.search("[,/|→>]", statement.text)
        ):
            continue
        for found in _LIST.finditer(statement.text):
            start, end = found.span("list")
            lead = f"{statement.name} {statement.text[max(start - _REACH, 0) : start]}"
            names = re.split(_BETWEEN, found["list"])
            members = {_plain(name): name.strip("\"'“”‘’") for name in names if name != "null"}
            is_whole = not _IS_PARTIAL.search(f"{lead[-30:]} {found['list']}")
            kind = _kind(lead)
            are_names = not any(re.match(r"(?:an?|the|with) ", name) for name in names)
            if kind and is_whole and are_names and FUNCTION_WORDS.isdisjoint(members):
                span = statement.start + start, statement.start + end
                yield _Values(statement.number, *span, kind, stems(lead) - stems(kind), members)


def _kind(lead: str) -> str:
    words = (singular(word.lower()) for word in re.findall("[A-Z]?[a-z]+", lead))
    last = [word for word in words if word not in FUNCTION_WORDS and word != "one"][-2:]
    return next((word for word in last[::-1] if word in word_set("claims", "kinds of value")), "")


def _plain(member: str) -> str:
    return "".join(map(singular, re.findall(r"[a-z\d]+", member.lower())))


def _conflict(here: Statement, one: _Values, there: Statement, other: _Values) -> Conflict:
    def only(a: _Values, b: _Values) -> str:
        return listed([quoted(name) for key, name in a.members.items() if key not in b.members])

    def locate(statement: Statement, values: _Values, label: str) -> Location:
        return statement.locate(values.start, values.end, label)

    ours, theirs = only(one, other), only(other, one)
    parts = [f"only this one has {ours}"] * bool(ours)
    parts += [f"only the other has {theirs}"] * bool(theirs)
    return Conflict(
        f"two {one.kind} lists differ: {', and '.join(parts)}",
        "Make the lists agree, or say that one is a subset.",
        (locate(here, one, "this list"), locate(there, other, "and this one")),
        " | ".join(sorted(", ".join(own.members) for own in (one, other))),
        "differing-lists",
    )

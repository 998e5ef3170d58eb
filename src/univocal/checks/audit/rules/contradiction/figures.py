"""Figures for one thing that disagree, though the words around them are not the same."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.contradiction.claims.amounts import disagree
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.checks.audit.rules.contradiction.relations import WithinScope
from univocal.checks.audit.rules.contradiction.stems import Rarity, stems
from univocal.core.wording import clipped, quoted
from univocal.english.quantities import Quantity
from univocal.english.tagging import Token
from univocal.english.words import singular

_LEAST_LIKENESS = 0.34
# A figure that stands alone, against one that the scope repeats, is likelier to be a slip.
_LEAST_LIKENESS_IF_LONE = 0.27
_LEAST_LIKENESS_IN_ONE_FILE = 0.5
_WIDEST_RATIO = 6
_SHORTEST_EFFORT_SECONDS = 600
_FEWEST_SHARED = 2
_MOST_COMPARED = 120
_DIVIDER = re.compile(r"[;,()]| [—–-] | and | or | but |\bTHEN\b|\bThen\b")
_LIMITS = re.compile(
    r"\b(?:max(?:imum)?|min(?:imum)?|limit(?:ed|s)?|cap(?:ped|s)?|default|threshold|last|first"
    r"|top)\b",
    re.I,
)
_PREMISE = re.compile(r"\W*(?:Given|When)\b.*?(?:\bThen\b|$)")
_EFFORT = re.compile(r"\b(?:effort|estimat\w+|duration|total|timeline|phase|sprint)\b", re.I)
# In digits, and no time of day.
_IS_MEASURED = re.compile(r"(?!.*\d(?::\d| ?[ap]m\b)).*\d.*", re.I)
_PERCENTILE = re.compile(r"\bp\d\d\b|\b\d\d(?:th|%) (?:percentile|of)", re.I)


class _Figure(NamedTuple):
    statement: int
    quantity: int
    measure: str
    near: frozenset[str]
    """The stems of its own part of the sentence, and of the label or row that names it."""
    far: frozenset[str]
    """Those of the rest of the sentence."""


class _Placed:
    def __init__(self, page: Page, figure: _Figure, rarity: Rarity) -> None:
        self.statement = page.statements[figure.statement]
        self.quantity = self.statement.quantities[figure.quantity]
        self.near = figure.near
        self.weights = {stem: rarity.of(stem) / 2 for stem in figure.far}
        self.weights |= {stem: rarity.of(stem) for stem in figure.near}
        # The constant keeps two short phrases from being alike by one word.
        self.mass = sum(sorted(self.weights.values())) + 2

    def likeness(self, other: _Placed) -> float:
        shared = sorted(self.weights.keys() & other.weights.keys())
        if len(shared) < _FEWEST_SHARED:
            return 0
        weight = sum(min(self.weights[stem], other.weights[stem]) for stem in shared)
        # A plan often restates a long requirement in a few words, so the shorter counts most.
        shorter, longer = sorted((self.mass, other.mass))
        return weight / (math.pow(shorter, 0.8) * math.pow(longer, 0.2))


def rival_figures(relation: WithinScope) -> Iterator[tuple[frozenset[Statement], Conflict]]:
    """Pairs that share rare words, and that no figure of a third value resembles as much."""
    by_measure: dict[str, list[tuple[Page, _Figure]]] = {}
    for page in relation.pages:
        for figure in page.records(_Figure, _read):
            by_measure.setdefault(figure.measure, []).append((page, figure))
    contested = [found for found in by_measure.values() if len(found) > 1]
    if not contested:
        return
    rarity = Rarity(relation.pages)
    for found in contested:
        alike = [_Placed(page, figure, rarity) for page, figure in found]
        for one, other in _rivals(alike):
            if relation.doubt(one.statement, other.statement) in ("", "proposal"):
                yield frozenset((one.statement, other.statement)), _conflict(one, other)


def _rivals(alike: list[_Placed]) -> Iterator[tuple[_Placed, _Placed]]:
    by_stem: dict[str, list[_Placed]] = {}
    pairs: list[tuple[float, _Placed, _Placed]] = []
    closest: dict[_Placed, dict[object, float]] = {one: {} for one in alike}
    uses = Counter(one.quantity.value for one in alike)
    for one in alike:
        earlier = (o for stem in sorted(one.near) for o in by_stem.get(stem, [])[-_MOST_COMPARED:])
        for other in dict.fromkeys(earlier):
            likeness = 0 if one.statement is other.statement else one.likeness(other)
            if likeness >= _least_likeness(one, other, uses):
                pairs.append((likeness, one, other))
                for a, b in ((one, other), (other, one)):
                    closest[a][b.quantity.value] = max(
                        likeness, closest[a].get(b.quantity.value, 0)
                    )
        for stem in one.near:
            by_stem.setdefault(stem, []).append(one)
    reported: set[_Placed] = set()
    for likeness, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        values = (one.quantity.value, other.quantity.value)
        thirds = (s for own in (one, other) for v, s in closest[own].items() if v not in values)
        # When each has a closer match of its own value, there are two things.
        are_two = all(closest[own].get(own.quantity.value, 0) > likeness for own in (one, other))
        is_new = reported.isdisjoint((one, other))
        if is_new and not are_two and max(thirds, default=0) < likeness and _may_clash(one, other):
            reported |= {one, other}
            yield one, other


def _least_likeness(one: _Placed, other: _Placed, uses: Counter[Any]) -> float:
    if one.statement.page is other.statement.page:
        return _LEAST_LIKENESS_IN_ONE_FILE
    fewer, more = sorted(uses[own.quantity.value] for own in (one, other))
    return _LEAST_LIKENESS_IF_LONE if fewer == 1 < more else _LEAST_LIKENESS


def _may_clash(one: _Placed, other: _Placed) -> bool:
    a, b = one.statement, other.statement
    smaller, larger = sorted((one.quantity.value, other.quantity.value))
    names = [stems(own.name or _opening_name(own)) for own in (a, b)]
    if (
        not disagree(one.quantity, other.quantity)
        or larger > smaller * _WIDEST_RATIO
        or one.quantity.recurring != other.quantity.recurring
        or a.block.variant != b.block.variant
        or (a.in_scenario and b.in_scenario)
        or _are_one_frame(a, b)
        or (a.label == b.label != "")
        or (all(names) and names[0].isdisjoint(other.weights) and names[1].isdisjoint(one.weights))
        or (a.block.kind == b.block.kind == "cell" and a.page is b.page)
        or (a.page is b.page and (a.block.section == b.block.section or "tasks" in a.page.roles))
    ):
        return False
    shares = [set(_PERCENTILE.findall(f"{own.label} {own.text}".lower())) for own in (a, b)]
    if all(shares) and shares[0] != shares[1]:
        return False
    return not _also_gives(a, other.quantity) and not _also_gives(b, one.quantity)


def _are_one_frame(one: Statement, other: Statement) -> bool:
    """Where one word is changed, it is changed on purpose. The claims compare such sentences."""
    a, b = (
        {token.word for token in own.tokens if token.tag != "punct" and not _is_figure(own, token)}
        for own in (one, other)
    )
    return len(a - b) == len(b - a) <= 1


def _is_figure(statement: Statement, token: Token) -> bool:
    return any(own.start <= token.start < own.end for own in statement.quantities)


def _opening_name(statement: Statement) -> str:
    """The field that a bullet such as "`title`: at most 255 characters" describes."""
    found = re.match(r"(\w+):", statement.block.text)
    return found[1] if found else ""


def _also_gives(statement: Statement, quantity: Quantity) -> bool:
    """Whether its paragraph, item or row has the other figure too, and so relates the two."""
    return any(
        own.dimension == quantity.dimension and quantity.value in (own.value, own.upper)
        for other in statement.neighbours(6)
        for own in other.quantities
    )


def _read(page: Page) -> Iterator[_Figure]:
    for statement in page.english_statements:
        if statement.claims_nothing or statement.ground == "premise":
            continue
        premise = _PREMISE.match(statement.block.text, statement.start, statement.end)
        for at, quantity in enumerate(statement.quantities):
            if not _IS_MEASURED.fullmatch(statement.block.text, quantity.start, quantity.end):
                continue
            is_input = premise and quantity.start < premise.end()
            measure = "" if is_input or _is_effort(statement, quantity) else _measure(statement, at)
            if measure:
                yield _Figure(statement.number, at, measure, *_words_around(statement, quantity))


def _is_effort(statement: Statement, quantity: Quantity) -> bool:
    """How long some work will take says nothing of the system."""
    is_long = "time" in quantity.dimension and quantity.value >= _SHORTEST_EFFORT_SECONDS
    if not is_long or not statement.page.looks_ahead:
        return False
    is_bracketed = statement.block.text[: quantity.start].rstrip("~").endswith("(")
    is_bracketed &= statement.block.text.startswith(")", quantity.end)
    return is_bracketed or _EFFORT.search(f"{statement.label} {statement.text}") is not None


def _measure(statement: Statement, at: int) -> str:
    """Its dimension, or what it counts; nothing for a bare number that limits nothing."""
    quantity = statement.quantities[at]
    if quantity.dimension != "count":
        return quantity.dimension
    for token in [t for t in statement.tokens if t.start >= quantity.end][:3]:
        if token.tag not in ("noun", "adj", "participle"):
            break
        if singular(token.word) != token.word and token.text.islower():
            return f"of {singular(token.word)}"
    named = _LIMITS.search(statement.block.text, max(quantity.start - 30, 0), quantity.start)
    return "count" if named or quantity.bound != "exact" else ""


def _words_around(
    statement: Statement, quantity: Quantity
) -> tuple[frozenset[str], frozenset[str]]:
    text = statement.block.text
    before, after = text[statement.start : quantity.start], text[quantity.end : statement.end]
    before, after = before[-300:], after[:300]
    parts = _DIVIDER.split(before)
    near = stems(f"{parts[-1]} {_DIVIDER.split(after)[0]}")
    if len(near) < _FEWEST_SHARED and len(parts) > 1:
        near |= stems(parts[-2])
    near |= stems(statement.name)
    return near, stems(f"{before} {after}") - near


def _conflict(one: _Placed, other: _Placed) -> Conflict:
    a, b = (own.statement.text.rstrip(".") for own in (one, other))
    restates_a_requirement = one.statement.page is not other.statement.page and any(
        own.statement.is_binding and own.statement.page.is_normative for own in (one, other)
    )
    return Conflict(
        f"{quoted(a, 110)} gives another figure than {quoted(b, 110)}",
        "Keep one value, or say what each is for.",
        (
            one.statement.locate(one.quantity.start, one.quantity.end, "says this"),
            other.statement.locate(other.quantity.start, other.quantity.end, "and this"),
        ),
        " | ".join(sorted(clipped(side, 300) for side in (a, b))),
        "other-words" if restates_a_requirement else "alike-figures",
    )

"""Comparing the claims that are about the same thing."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial

from univocal.checks.audit.kb.ids import replaced_requirements, requirement_over
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.contradiction.claims import Claim, read_claims
from univocal.checks.audit.rules.contradiction.context import PROPOSED, Side, doubt_between
from univocal.core.errors import CheckError
from univocal.english.lists import word_set
from univocal.english.quantities import Quantity, disagree
from univocal.english.terms import term_key
from univocal.project.today import is_retired

Clash = tuple[Side, Side, str]
_Judge = Callable[[Side, Side], str | None]
"""None when two claims that clash can both hold; else why they might, or "" if they cannot."""

_MOST_COMPARED = 1000
# The file that is likeliest to be wrong comes last, so that a finding points there first.
_RANK = {"index": 1, "architecture": -1, "glossary": -2, "properties": -3, "spec": -4}


def conflicts(kb: KnowledgeBase) -> Iterator[Clash]:
    """Each claim's surest conflict with an earlier one, and the doubt about it."""
    inherited, features = kb.inherited_pages, kb.feature_specs
    if own := [page for page in kb.current_pages if not is_retired(kb.project, page.path)]:
        own.sort(key=lambda page: min((_RANK[r] for r in page.roles if r in _RANK), default=0))
        yield from _compare(kb, inherited + own, partial(_within_scope, set(inherited)))
    current = sorted((p for p in features if not p.is_record), key=lambda p: "delta" in p.roles)
    yield from _compare(kb, current, partial(_between_features, features))


def _compare(kb: KnowledgeBase, pages: list[Page], judge: _Judge) -> Iterator[Clash]:
    for sides in _contested(pages):
        earlier: dict[Hashable, Side] = {}
        for side in sides:
            found: tuple[Side, str] | None = None
            for other in earlier.values():
                clash = _clash(kb, side, other)
                if clash is not None and (doubt := judge(side, other)) is not None:
                    if not (doubt or clash):
                        found = other, ""
                        break
                    found = found or (other, doubt or clash)
            if found:
                yield side, *found
            place = side.page, frozenset(side.conditions), frozenset(side.topics)
            earlier.setdefault((side.statement.text, side.claim.role, side.said, place), side)
            if len(earlier) > _MOST_COMPARED:
                raise CheckError(
                    f"{side.page.path}:{side.statement.locate().line}: over {_MOST_COMPARED:,}"
                    " statements on one subject are too many to compare; name each one's "
                    "subject in its sentence, or exclude the file"
                )


def _contested(pages: list[Page]) -> Iterator[list[Side]]:
    """The claims on each topic that has two values. The cache spares reading any others."""
    made: dict[Hashable, list[tuple[Page, int, int, Hashable]]] = {}
    for page in pages:
        for topic, number, at, value in page.cached("claims", _outline):
            made.setdefault(topic, []).append((page, number, at, value))
    claims = cache(read_claims)
    for places in made.values():
        if len(places) > 1 and len({value for *_, value in places}) > 1:
            found = ((page.statements[number], at) for page, number, at, _ in places)
            yield [Side(statement, claims(statement)[at]) for statement, at in found]


def _outline(page: Page) -> list[tuple[Hashable, int, int, Hashable]]:
    """As plain data, and with no place in a quantity, so that equal values are equal."""
    return [
        (topic, own.number, at, value[2:] if isinstance(value, Quantity) else value)
        for own in page.english_statements
        for at, (topic, value, *_) in enumerate(read_claims(own))
    ]


def _within_scope(inherited: set[Page], one: Side, other: Side) -> str | None:
    if one.page in inherited and other.page in inherited:
        return None  # The parent reports its own.
    doubt = doubt_between(one.page, other.page, other.page in inherited)
    if doubt is None or not one.is_apart_from(other):
        return doubt
    if one.conditions and other.conditions:
        return None
    # In files of one kind, a label is a field of a form: each story has its own estimate.
    is_label = one.is_field and other.is_field and isinstance(one.claim.value, Quantity)
    is_specific = len(one.claim.words) > 1 and "bare" not in (one.claim.naming, other.claim.naming)
    is_pair = is_label and is_specific and one.page.roles != other.page.roles
    return "their headings may name different things" if is_pair else None


def _between_features(scopes: dict[Page, KnowledgeBase], one: Side, other: Side) -> str | None:
    """A delta meets the specs as they would be after it."""
    are_binding = one.statement.is_binding and other.statement.is_binding
    # In "the system must respond within 2 s", each feature means its own part of the system.
    nouns = {token.word for token in one.statement.tokens if token.tag in ("noun", "code")}
    nouns -= {*one.said.lower().split()} if isinstance(one.claim.value, Quantity) else set()
    naming, value = one.claim.naming, one.claim.value
    is_named = naming == "named" or (naming == "partial" and isinstance(value, bool))
    is_shared = is_named and not word_set("claims", "actors").issuperset(map(term_key, nouns))
    is_comparable = are_binding and is_shared and one.conditions == other.conditions
    if scopes[one.page] is scopes[other.page] or not is_comparable:
        return None
    if "delta" not in one.page.roles:
        return "each feature speaks for itself"
    change = [] if "delta" in other.page.roles else scopes[one.page].with_role("delta")
    is_replaced = any(requirement_over(other.statement) in replaced_requirements(p) for p in change)
    return None if is_replaced else PROPOSED


def _clash(kb: KnowledgeBase, one: Side, other: Side) -> str | None:
    """None when the two values can both hold; else why they might, or "" if they cannot."""
    a, b = one.claim.value, other.claim.value
    if one.statement.text == other.statement.text:
        return None
    if isinstance(a, Quantity) and isinstance(b, Quantity):
        return _amount_clash(one.claim, other.claim, a, b)
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return None if a <= b or b <= a or _are_aliases(kb, one.said, other.said) else ""
    yes, no = (one.claim, other.claim) if a else (other.claim, one.claim)
    if yes.role != no.role:  # "X must not be logged" binds everyone.
        return "" if a != b and not no.role and no.force == "must" else None
    is_exception = yes.force in ("can", "may") and no.force in ("is", "should")
    is_option = (yes.force, no.force) == ("may", "may") and "not" not in (other if a else one).said
    is_forbidden_ability = (yes.force, no.force) == ("can", "must")
    return None if a == b or is_exception or is_option or is_forbidden_ability else ""


def _amount_clash(one: Claim, other: Claim, a: Quantity, b: Quantity) -> str | None:
    forces, roles = {one.force, other.force}, {one.role, other.role}
    is_option = a.bound == b.bound == "exact" and forces & {"can", "may"}
    if len(roles - {"", "default"}) > 1 or is_option or not disagree(a, b):
        return None
    is_target = forces == {"must", "should"} and a.bound != "exact"
    if a.bound == b.bound and (is_target or ("default" in roles and len(roles) == 2)):
        return "one may be only a default or a target"
    is_rough = "about" in (a.bound, b.bound) or one.is_loose or other.is_loose
    return "a figure is approximate" if is_rough else ""


def _are_aliases(kb: KnowledgeBase, *names: str) -> bool:
    keys = (term_key(name.lower().removeprefix("only ").removeprefix("the ")) for name in names)
    (one, other), entries = sorted(keys), kb.glossary.by_key
    is_shortened = len(one) > 3 and other.startswith(one) and other.isalpha()
    return one == other or is_shortened or (one in entries and entries[one] is entries.get(other))

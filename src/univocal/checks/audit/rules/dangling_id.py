import re
from collections.abc import Iterator

from univocal.checks.audit.kb.ids import (
    CRITERION,
    TRACED,
    Id,
    as_numbers,
    cited_ids,
    declared_ids,
    named_requirements,
    replaced_requirements,
)
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Location, Rule
from univocal.core.grouping import grouped
from univocal.core.wording import quoted

_SPEC = "- **FR-1**: The gate must lock.\n"

RULE = Rule(
    __name__,
    "warning",
    "a reference names a requirement that does not exist",
    """A feature cites a requirement, story or criterion, such as `FR-007` or `Requirements: 2.3`,
and its spec declares others of that series but not this one. Or a delta modifies, removes or
renames a requirement that the spec does not have.""",
    example={"specs/gate/spec.md": f"{_SPEC}\nSee FR-2.\n"},
    mended={"specs/gate/spec.md": _SPEC},
)

_NOT_HERE = (
    r"(?i)\b(?:removed|deleted|dropped)\b(?! [a-z]+s\b)"
    r"|\b(?:former(?:ly)?|renumbered|superseded|merged into|e\.g)\b"
    r"|\b\d{3}-[a-z]|\b(?:spec|feature|epic|story)s?[ -]#?\d|(?<![\w-])\d{3}(?:'s| (?-i:[A-Z]{2}))"
)
_OPENS_A_LINE = r"(?:\[[^\]]{0,12}\]|[^\w(|]|[A-Z]{4,12}:)*+"


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    if not kb.parent:
        return  # Outside a feature, an id is as often another document's.
    known: dict[str, set[tuple[int, ...]]] = {}
    for page in (page for page in (*kb.pages, *kb.inherited_pages) if page.is_normative):
        # An id that opens a line of a spec exists, however oddly that line is written.
        odd = (i for i in cited_ids(page) if re.fullmatch(_OPENS_A_LINE, i.locate(page).before))
        for own in (own for own in (*declared_ids(page), *odd) if own.family in TRACED):
            known.setdefault(own.family, set()).add(as_numbers(own.number))
    for page in (page for page in kb.current_pages if "notes" not in page.roles):
        cited = (own for own in (cited_ids(page) if known else ()) if _is_missing(own, known))
        lost = grouped((own.name, own.locate(page)) for own in cited if _is_meant_here(page, own))
        for name, places in lost.items():
            yield _finding(name, f"{name} is cited, but never declared", places)
        if "delta" in page.roles:
            yield from _unknown_names(page, list(kb.parent.feature_specs))


def _is_missing(own: Id, known: dict[str, set[tuple[int, ...]]]) -> bool:
    numbers, cited = known.get(own.family, set()), as_numbers(own.number)
    is_unnumbered = own.family == CRITERION and all(other[0] != cited[0] for other in numbers)
    if not numbers or (is_unnumbered and cited[:1] in known.get("Requirement", {cited[:1]})):
        return False
    # `FR-3a` and `FR-3.1` are parts of `FR-3`, and the other way round.
    return not any(other[: len(cited)] == cited[: len(other)] for other in numbers)


def _is_meant_here(page: Page, own: Id) -> bool:
    block = page.document.blocks[own.block]
    before, after = block.text[max(own.start - 60, 0) : own.start], block.text[own.end :][:40]
    is_past = not {"past", "disowned"}.isdisjoint(page.kinds_over(block))
    return not (is_past or after.startswith("+") or re.search(_NOT_HERE, f"{before} {after}"))


def _unknown_names(delta: Page, specs: list[Page]) -> Iterator[Finding]:
    """Another open change may add the requirement first."""
    capability = delta.path.rpartition("/specs/")[2]
    unknown = replaced_requirements(delta).difference(
        own.name
        for page in specs
        if page.path.endswith(f"/specs/{capability}")
        for own in named_requirements(page)
        if own.operation == "to"
        or "delta" not in page.roles
        or (page is not delta and own.operation in ("", "added"))
    )
    for own in (own for own in named_requirements(delta) if own.name in unknown):
        place = own.locate(delta)
        message = f"the delta changes {quoted(place.text)}, which specs/{capability} does not have"
        yield _finding(own.name, message, [place])


def _finding(name: str, message: str, places: list[Location]) -> Finding:
    advice = "Cite one that exists, or add the one that is missing."
    return RULE.finding(message, advice, places, name, data={"id": name})

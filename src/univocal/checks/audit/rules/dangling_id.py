import re
from collections import Counter
from collections.abc import Iterator

from univocal.checks.audit.kb.deltas import named_requirements
from univocal.checks.audit.kb.ids import CRITERION, Id, as_numbers, cited_ids
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.tracing import STANDARD_FAMILIES, families
from univocal.core.findings import Finding, Location, Rule
from univocal.core.wording import quoted

RULE = Rule(
    __name__,
    "warning",
    "a reference names a requirement that does not exist",
    """The text cites an id such as `FR-007`, `US2` or `T031`, and its scope declares others of that
series but not this one. `Requirements: 2.3` cites the third criterion under Requirement 2, and
`ADR-0007` a decision record. A delta that modifies, removes or renames a requirement must name one
that the spec has. An id that is said to be gone, or to be another feature's, is left alone.""",
    example={"specs/gate.md": "- **FR-1**: The gate must lock, unless FR-2 applies.\n"},
    mended={"specs/gate.md": "- **FR-1**: The gate must lock.\n"},
)

_NOT_HERE = re.compile(
    r"\b(?:removed|deleted|dropped)\b(?! [a-z]+s\b)"
    r"|\b(?:former(?:ly)?|renumbered|superseded|merged into|e\.g)\b"
    r"|\b\d{3}-[a-z]|\b(?:spec|feature|epic|story)s?[ -]#?\d|\b\d{3}(?:'s| [A-Z]{2})",
    re.I,
)
_ONLY_MARKS = re.compile(r"(?:\[[^\]]{0,12}\]|[^\w(|]|[A-Z]{4,12}:)*+")
_CITES_A_NAME = re.compile(r"\b(?:[Ss]ee|in|under|by|per|follows?) Requirement: \W?(\w[^.;,)\"]*)")
_MOST_SLIPS = 2
_RECORD = re.compile(r"\bADR[- ]?0*(\d{1,4})\b")


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    relatives = [*kb.pages, *kb.inherited_pages]
    # A parent may cite any of its features, and each feature has its own series.
    below = {own.key for ids in families(list(kb.feature_specs)).values() for _, own in ids}
    known = {family: _numbers(family, ids) for family, ids in families(relatives).items()}
    for page in kb.current_pages:
        missing: dict[str, list[Location]] = {}
        cited = cited_ids(page) if "notes" not in page.roles else []
        unknown = [own for own in cited if _is_missing(own, known) and own.key not in below]
        lacking = Counter(family for family, _ in {own.key for own in unknown})
        for own in unknown:
            # When many of a project's own series are missing, they are declared somewhere else.
            is_traced = own.family in STANDARD_FAMILIES or lacking[own.family] <= _MOST_SLIPS
            if is_traced and _is_meant_here(page, own):
                missing.setdefault(own.name(page), []).append(own.locate(page))
        for name, places in missing.items():
            yield _finding(name, f"{name} is cited, but never declared", places)
        if "delta" in page.roles and kb.parent:
            yield from _unknown_names(page, list(kb.parent.feature_specs))
        if page.is_normative:
            yield from _unknown_citations(page, kb)
    yield from _unknown_records(kb.with_role("decision"))


def _numbers(family: str, declared: list[tuple[Page, Id]]) -> set[str]:
    """An id that opens a line of a declaring file exists, however oddly that line is written."""
    numbers = {own.number for _, own in declared}
    for page in dict.fromkeys(page for page, _ in declared):
        doubted = (
            own for own in cited_ids(page) if own.family == family and own.number not in numbers
        )
        numbers |= {own.number for own in doubted if _ONLY_MARKS.fullmatch(own.locate(page).before)}
    return numbers


def _is_missing(own: Id, known: dict[str, set[str]]) -> bool:
    if own.family not in known or own.number in known[own.family]:
        return False
    numbers = [as_numbers(number) for number in known[own.family]]
    cited = as_numbers(own.number)
    if own.family == CRITERION:
        has_criteria = any(declared[0] == cited[0] for declared in numbers)
        # Nothing can be said of a requirement whose criteria are not numbered.
        return has_criteria or str(cited[0]) not in known.get("Requirement", {str(cited[0])})
    if own.family == "task":
        numbers = [declared for declared in numbers if len(declared) > 1]
    # `FR-3a` and `FR-3.1` are parts of `FR-3`, and the other way round.
    return not any(declared[: len(cited)] == cited[: len(declared)] for declared in numbers)


def _is_meant_here(page: Page, own: Id) -> bool:
    block = page.document.blocks[own.block]
    around = (
        block.text[max(own.start - 60, 0) : own.start] + " " + block.text[own.end : own.end + 40]
    )
    is_past = not {"past", "disowned"}.isdisjoint(page.kinds_over(block))
    is_open_range = block.text.startswith("+", own.end)
    return not is_past and not is_open_range and not _NOT_HERE.search(around)


def _unknown_names(delta: Page, specs: list[Page]) -> Iterator[Finding]:
    """Another open change may add the requirement first."""
    capability = delta.path.rpartition("/specs/")[2]
    known = {
        own.name
        for page in specs
        if page.path.endswith(f"/specs/{capability}")
        for own in named_requirements(page)
        if own.operation == "to"
        or "delta" not in page.roles
        or (page is not delta and own.operation in ("", "added"))
    }
    for own in named_requirements(delta):
        if own.operation in ("modified", "removed", "from") and own.name not in known:
            place = delta.document.locate(delta.document.blocks[own.block], own.start, own.end)
            message = (
                f"the delta changes {quoted(place.text)}, which specs/{capability} does not have"
            )
            yield _finding(own.name, message, [place])


def _unknown_citations(page: Page, kb: KnowledgeBase) -> Iterator[Finding]:
    """As in "see Requirement: Gate lock", where more words may follow the name."""
    blocks = (block for block in page.document.blocks if "Requirement: " in block.prose)
    citations = [
        (block, found) for block in blocks for found in _CITES_A_NAME.finditer(block.prose)
    ]
    if not citations:
        return
    pages = [*kb.pages, *(kb.parent.feature_specs if kb.parent else ())]
    names = {own.name for other in pages for own in named_requirements(other)}
    for block, found in citations:
        cited = found[1].lower()
        if names and not any(cited.startswith(name) or name.startswith(cited) for name in names):
            place = page.document.locate(block, *found.span(1))
            yield _finding(found[1], f"no requirement is named {quoted(found[1])}", [place])


def _unknown_records(records: list[Page]) -> Iterator[Finding]:
    names = (page.path.rpartition("/")[2] for page in records)
    known = {as_numbers(name)[0] for name in names if as_numbers(name)}
    for page in (page for page in records if not page.is_record):
        cited = {
            int(found[1]): page.document.locate(block, *found.span())
            for block in page.document.blocks
            if not block.marks or not any(block.marked("link"))
            for found in _RECORD.finditer(block.prose)
        }
        for place in (cited[number] for number in sorted(cited.keys() - known)):
            yield _finding(
                place.text, f"{place.text} is cited, but no record has that number", [place]
            )


def _finding(name: str, message: str, places: list[Location]) -> Finding:
    return Finding(
        RULE,
        RULE.severity,
        message,
        "Cite one that exists, or add the one that is missing.",
        tuple(places),
        subject=name,
        data={"id": name},
        title="Dangling id",
    )

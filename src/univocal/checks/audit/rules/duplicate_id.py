import posixpath
import re
from collections.abc import Iterator

from univocal.checks.audit.kb.ids import (
    CRITERION,
    Id,
    declared_ids,
    named_requirements,
    replaced_requirements,
    requirement_over,
)
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Location, Rule
from univocal.core.wording import quoted

RULE = Rule(
    __name__,
    "warning",
    "one id is given to two things",
    """Two requirements, stories or tasks of one file have the same id or name, two decision records
have the same number, or a delta adds a name that its spec has. A reference to it could mean either.
Ids may start again in each file.""",
    example={"specs/gate.md": "- **FR-1**: The gate must lock.\n- **FR-1**: Ships must wait.\n"},
    mended={"specs/gate.md": "- **FR-1**: The gate must lock.\n- **FR-2**: Ships must wait.\n"},
)

_UNIQUE_IN_FILE = re.compile(r"N?FR.*|REQ.*|SC|US|Story|Requirement|Property")


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in (page for page in kb.current_pages if page.is_normative or "tasks" in page.roles):
        uses: dict[object, list[Id]] = {}
        for own in declared_ids(page):
            if (series := _series(page, own)) is not None:
                uses.setdefault((own.key, series), []).append(own)
        for first, *others in uses.values():
            if again := [own.locate(page, "again") for own in others if own.block != first.block]:
                finding = _finding(others[0].name, again, first.locate(page, "first"))
                yield finding._replace(subject=_stored_name(page, others[0]))
        named = [own for own in named_requirements(page) if own.operation not in ("from", "to")]
        earliest = {own.name: own for own in reversed(named)}
        for later in (own for own in named if earliest[own.name] != own):
            place = later.locate(page, "again")
            yield _finding(quoted(place.text), [place], earliest[later.name].locate(page, "first"))
    for delta in kb.with_role("delta"):
        path = re.sub(r"(?<=openspec/)changes/[^/]+/", "", delta.path)
        for spec in kb.parent.feature_specs if kb.parent else ():
            yield from _names_added_again(delta, spec) if spec.path == path != delta.path else ()
    yield from _repeated_record_numbers(kb.with_role("decision"))


def _stored_name(page: Page, own: Id) -> str:
    """Baselines know some of a story's criteria by their first words."""
    words = page.document.blocks[own.block].text[own.start : own.end]
    return words if own.family == "AC" and "A" in words else own.name


def _series(page: Page, own: Id) -> object:
    """What two declarations must share to collide, or None if this only repeats the id."""
    block = page.document.blocks[own.block]
    kinds = page.kinds_over(block)
    if block.kind == "cell" or not {"past", "disowned"}.isdisjoint(kinds):
        return None
    if "tasks" in page.roles:
        marker = page.list_marker(block)
        return "tasks" if own.family == "T" and marker and marker["box"] else None
    if "story" in page.roles and own.family != "AC":
        return None  # Its notes quote the ids of other stories.
    is_unique = _UNIQUE_IN_FILE.fullmatch(own.family)
    if block.kind == "heading":
        return block.depth, block.section[:1] if is_unique else block.section
    if is_unique and kinds[-1:] == ["requirements"]:
        return block.kind, block.depth
    is_listed = own.family in (CRITERION, "AC") or "requirements" in kinds or not block.section[1:]
    return (block.group or block.section) if is_listed else None


def _names_added_again(delta: Page, spec: Page) -> Iterator[Finding]:
    taken = {own.name: own for own in named_requirements(spec)}
    for own in named_requirements(delta):
        is_new = own.operation == "added" and own.name not in replaced_requirements(delta)
        # A change that is synced but not yet archived has the same text in both.
        if is_new and own.name in taken and _text(delta, own.name) != _text(spec, own.name):
            again = own.locate(delta, "again")
            yield _finding(quoted(again.text), [again], taken[own.name].locate(spec, "first"))


def _text(page: Page, name: str) -> list[str]:
    return [own.text for own in page.statements if requirement_over(own) == name]


def _repeated_record_numbers(records: list[Page]) -> Iterator[Finding]:
    earlier: dict[tuple[str, str], str] = {}
    for page in records:
        folder, name = posixpath.split(page.path)
        number = re.match(r"(?i)(?:adr[-_]?)?0*(\d+)", name)
        first = earlier.setdefault((folder, number[1]), page.path) if number else page.path
        # `0003-cache.de.md` is a translation of `0003-cache.md`.
        if number and not name.startswith(posixpath.basename(first).partition(".")[0]):
            yield _finding(f"record number {number[1]}", [Location(page.path)], Location(first))


def _finding(name: str, again: list[Location], first: Location) -> Finding:
    where = f"line {first.line}" if first.path == again[0].path else first.path
    message = f"{name} is already taken, at {where}"
    advice = "Give one of them an id of its own, and update what cites it."
    return RULE.finding(message, advice, (*again, first), name, data={"id": name})

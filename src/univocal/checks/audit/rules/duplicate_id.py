import posixpath
import re
from collections.abc import Iterator

from univocal.checks.audit.kb.deltas import (
    Named,
    named_requirements,
    replaced_requirements,
    requirement_over,
)
from univocal.checks.audit.kb.ids import CRITERION, Id, declared_ids, is_task
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sections import kind_of
from univocal.core.findings import Finding, Location, Rule
from univocal.core.wording import quoted

RULE = Rule(
    __name__,
    "warning",
    "one id is given to two things",
    """Two requirements, criteria, stories or tasks of one file have the same id, number or name, or
two decision records have the same number. A delta must not add a name that its spec already has. A
reference to it could mean either. Ids may start again in each file and under each story, and a
table or summary that repeats them declares nothing.""",
    example={"specs/gate.md": "- **FR-1**: The gate must lock.\n- **FR-1**: Ships must wait.\n"},
    mended={"specs/gate.md": "- **FR-1**: The gate must lock.\n- **FR-2**: Ships must wait.\n"},
)

_UNIQUE_IN_FILE = re.compile(r"N?FR.*|REQ.*|SC|US|Story|Requirement|Property")
_REPEATS = re.compile(r"trac[ei]|coverage|map|matrix|summary|status|progress|verif|valid", re.I)
_RECORD_NUMBER = re.compile(r"(?:adr[-_]?)?0*(\d+)", re.I)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages:
        if "notes" not in page.roles:
            yield from _repeated_ids(page)
            yield from _repeated_names(page)
    for delta in kb.with_role("delta"):
        yield from _names_added_again(kb, delta)
    yield from _repeated_record_numbers(kb.with_role("decision"))


def _repeated_ids(page: Page) -> Iterator[Finding]:
    uses: dict[object, dict[int, Id]] = {}
    series, last = 0, ""
    for own in declared_ids(page):
        if own.family == "task":
            series += own.number == "1" != last  # The numbering starts again.
            last = own.number
        if (reach := _reach(page, own)) is not None:
            uses.setdefault((own.key, reach, series), {}).setdefault(own.block, own)
    for first, *others in (by_block.values() for by_block in uses.values()):
        if others:
            again = [own.locate(page, "again") for own in others]
            yield _finding(others[0].name(page), again, first.locate(page, "first"))


def _reach(page: Page, own: Id) -> object:
    """What two declarations must share to collide, or None if this only repeats the id."""
    block = page.document.blocks[own.block]
    titles = [title for title in page.titles_over(block) if title != page.document.title]
    if block.kind == "cell" or not {"past", "disowned"}.isdisjoint(map(kind_of, titles)):
        return None
    if "tasks" in page.roles:
        is_numbered = own.family in ("T", "task") and is_task(page, block)
        return (
            ("task", "." in own.number or own.family == "T" or block.group) if is_numbered else None
        )
    if own.family == CRITERION:
        return block.group or block.section
    if "story" in page.roles and own.family != "AC":
        return None  # Its notes quote the ids of other stories.
    if own.family == "Property" and block.kind == "paragraph":
        return block.kind, block.section[:2]
    if block.kind == "heading":
        is_everywhere = _UNIQUE_IN_FILE.fullmatch(own.family) and page.is_normative
        return block.depth, block.section[:1] if is_everywhere else block.section
    if not page.is_normative or any(map(_REPEATS.search, titles[:1])) or "Map" in "".join(titles):
        return None
    if _UNIQUE_IN_FILE.fullmatch(own.family) and "requirements" in map(kind_of, titles):
        return block.kind, block.depth
    return block.kind, block.group or block.section


def _repeated_names(page: Page) -> Iterator[Finding]:
    earlier: dict[str, Named] = {}
    for own in named_requirements(page):
        if own.operation not in ("from", "to") and earlier.setdefault(own.name, own) is not own:
            again = _locate(page, own, "again")
            yield _finding(quoted(again.text), [again], _locate(page, earlier[own.name], "first"))


def _names_added_again(kb: KnowledgeBase, delta: Page) -> Iterator[Finding]:
    path = re.sub(r"(?<=openspec/)changes/[^/]+/", "", delta.path)
    specs = kb.parent.feature_specs if kb.parent else {}
    for spec in (page for page in specs if page.path == path and page is not delta):
        freed = replaced_requirements(delta)
        taken = {own.name: own for own in named_requirements(spec) if own.name not in freed}
        for own in named_requirements(delta):
            is_taken = own.operation == "added" and own.name in taken
            # A change that is synced but not yet archived has the same text in both.
            if is_taken and _text(delta, own.name) != _text(spec, own.name):
                again = _locate(delta, own, "again")
                yield _finding(quoted(again.text), [again], _locate(spec, taken[own.name], "first"))


def _text(page: Page, name: str) -> list[str]:
    return [own.text for own in page.statements if requirement_over(own) == name]


def _locate(page: Page, named: Named, label: str) -> Location:
    return page.document.locate(page.document.blocks[named.block], named.start, named.end, label)


def _repeated_record_numbers(records: list[Page]) -> Iterator[Finding]:
    earlier: dict[tuple[str, str], str] = {}
    for page in records:
        folder, name = posixpath.split(page.path)
        number = _RECORD_NUMBER.match(name)
        first = earlier.setdefault((folder, number[1]), page.path) if number else page.path
        # `0003-cache.de.md` is a translation of `0003-cache.md`.
        if number and not name.startswith(posixpath.basename(first).partition(".")[0]):
            yield _finding(f"record number {number[1]}", [Location(page.path)], Location(first))


def _finding(name: str, again: list[Location], first: Location) -> Finding:
    where = f"line {first.line}" if first.path == again[0].path else first.path
    return Finding(
        RULE,
        RULE.severity,
        f"{name} is already taken, at {where}",
        "Give one of them an id of its own, and update what cites it.",
        (*again, first),
        subject=name,
        data={"id": name},
        title=f"Duplicate id {name}",
    )

"""The ids and requirement names that a page declares, and those that it cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.core.findings import Location
from univocal.core.patterns import lazy
from univocal.markdown.model import Block

CRITERION = "criterion"
"""The family of `2.3`, the third criterion of Requirement 2. That id is never written there."""
TRACED = ("FR", "NFR", "SC", "US", "AC", "REQ", "Requirement", CRITERION)
"""The series of ids that name requirements."""

_ID = lazy(
    r"(?<![\w/.#])(?<![^\d]-)(?<!Phase )"
    r"((?:[A-Z]{1,8}[-_])*[A-Z]{1,8})[-_]?(\d{1,5}(?:\.\d+)*[a-z]?)(?!\w|-[a-z]|\.\w)"
)
_NUMBERED = lazy(r"\W*(User Story|Story|Requirement|Property) (\d+(?:\.\d+)*[a-zA-Z]?)\b")
_CITES_CRITERIA = lazy(
    r"\b(?:Requirements?|Reqs?\b\.?):? *"
    r"((?:\d+(?:\.\d+)?(?!\w|\.\d)(?: ?[-–] ?|,? (?:and )?|,|$|(?=\W)))++)"
)
_CITES_ACS = lazy(r"\(AC:? ((?:#?\d+(?: ?[-–] ?|, ?)?)++)\)")
_NUMBER_OR_RANGE = lazy(r"(\d+(?:\.\d+)?)(?: ?[-–] ?#?(\d+(?:\.\d+)?))?")
_OWN_NUMBER = lazy(r"(\d(?<![\w.].)\d*\.\d+)\.? (?=(?:WHEN|WHILE|WHERE|IF|THE|GIVEN|FOR)\b)")
_TO = lazy(r" ?(?:[-–]|\.\.+|to|through|thru) ?")
_REQUIREMENT = lazy(r"(?:(FROM|TO): *)?#* *Requirement: *(.*\S)", re.I)
_OPERATION = lazy(r"(ADDED|MODIFIED|REMOVED|RENAMED) Requirements\b", re.I)


class Id(NamedTuple):
    family: str
    number: str
    """Without leading zeros, so that `FR-001` is `FR1`."""
    block: int
    start: int
    end: int
    written: str = ""
    """Empty where the text has only its number, or its place in a list."""
    since: str = ""
    """When it ends a range, the number that starts it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.family, self.number

    @property
    def name(self) -> str:
        return self.written or f"{self.family} {self.number}"

    def locate(self, page: Page, label: str = "") -> Location:
        return page.document.locate(page.document.blocks[self.block], self.start, self.end, label)


def declared_ids(page: Page) -> list[Id]:
    return page.records(Id, _declared)


def cited_ids(page: Page) -> list[Id]:
    """Every mention, also those that declare."""
    return page.records(Id, _cited)


def as_numbers(number: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", number)))


def covers(citation: Id, declared: Id) -> bool:
    """A range covers what lies between its ends, and a requirement all of its criteria."""
    is_whole = (citation.family, declared.family) == ("Requirement", CRITERION)
    if not is_whole and citation.family != declared.family:
        return False
    first, last = as_numbers(citation.since or citation.number), as_numbers(citation.number)
    return first <= as_numbers(declared.number)[: len(last)] <= last


def _declared(page: Page) -> Iterator[Id]:
    requirement, level = "", 0
    for block, lead in zip(page.document.blocks, page.leads, strict=True):
        if block.kind == "heading" and block.depth <= level:
            requirement = ""
        if block.column or (block.kind == "cell" and not block.row):
            continue
        is_bold = block.marks and block.marks[0].kind == "strong"
        if lead.id and (found := _ID.match(block.text, lead.id_start)):
            yield _id(found, block)
        elif (block.kind == "heading" or is_bold) and (found := _NUMBERED.match(block.text)):
            family = "US" if found[1] == "User Story" else found[1]
            start, end = found.start(1), found.end()
            yield Id(family, _plain(found[2]), block.number, start, end, block.text[start:end])
            if found[1] == "Requirement" and block.kind == "heading":
                requirement, level = _plain(found[2]), block.depth
        if "spec" in page.roles:
            yield from _criteria(page, block, requirement)


def _criteria(page: Page, block: Block, requirement: str) -> Iterator[Id]:
    for found in _OWN_NUMBER.finditer(block.text):
        yield Id(CRITERION, found[1], block.number, *found.span(1))
    is_story_criterion = "story" in page.roles and "requirements" in page.kinds_over(block)
    if is_story_criterion:
        # Under a bold line, "6." starts no list, and the criteria run on as one paragraph.
        for found in re.finditer(r"(?<!\S)(\d{1,2})\. ", block.text):
            yield Id("AC", found[1], block.number, *found.span(1))
    is_listed = (requirement or is_story_criterion) and block.kind == "item" and block.depth == 1
    if is_listed and (marker := page.list_marker(block)) and marker["number"]:
        number = block.row if marker["number"] == "1" else int(marker["number"])  # As in 1, 1, 1.
        key = (CRITERION, f"{requirement}.{number}") if requirement else ("AC", str(number))
        yield Id(*key, block.number, 0, min(len(block.text), 60))


def _cited(page: Page) -> Iterator[Id]:
    for block in page.document.blocks:
        last = None
        for found in _ID.finditer(block.prose):
            own = _id(found, block)
            if last and _TO.fullmatch(block.text, last.end, own.start):
                own = own._replace(since=last.number)
            yield (last := own)
        if "spec" not in page.roles:
            yield from _listed(block, _CITES_CRITERIA, CRITERION)
        if "story" in page.roles:
            yield from _listed(block, _CITES_ACS, "AC")


def _listed(block: Block, pattern: re.Pattern[str], family: str) -> Iterator[Id]:
    for numbers in pattern.finditer(block.prose):
        for found in _NUMBER_OR_RANGE.finditer(block.prose, *numbers.span(1)):
            first, last = _plain(found[1]), found[2] or ""
            is_whole = family == CRITERION and "." not in first
            own = Id("Requirement" if is_whole else family, first, block.number, *found.span(1))
            yield own
            if last.count(".") == first.count(".") and last:
                yield Id(own.family, _plain(last), block.number, *found.span(2), since=first)


def _id(found: re.Match[str], block: Block) -> Id:
    return Id(re.sub("[-_]", "", found[1]), _plain(found[2]), block.number, *found.span(), found[0])


def _plain(number: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", number)


class Named(NamedTuple):
    name: str
    """In lower case."""
    operation: str
    """In a delta: `added`, `modified`, `removed`, or `from` and `to` for a rename."""
    block: int
    start: int
    end: int

    def locate(self, page: Page, label: str = "") -> Location:
        return page.document.locate(page.document.blocks[self.block], self.start, self.end, label)


def named_requirements(page: Page) -> list[Named]:
    return page.records(Named, _read)


def replaced_requirements(delta: Page) -> set[str]:
    """The names of those that must exist before the delta, and are not the same after it."""
    named = named_requirements(delta)
    return {own.name for own in named if own.operation in ("modified", "removed", "from")}


def requirement_over(statement: Statement) -> str:
    found = map(_REQUIREMENT.match, statement.page.titles_over(statement.block))
    return next((_name(heading) for heading in found if heading), "")


def _read(page: Page) -> Iterator[Named]:
    for block in page.document.blocks:
        if found := _REQUIREMENT.match(block.text):
            titles = map(_OPERATION.match, page.titles_over(block))
            operation = next((title[1].lower() for title in titles if title), "")
            if block.kind == "heading" or operation in ("removed", "renamed"):
                operation = (found[1] or operation).lower()
                yield Named(_name(found), operation, block.number, *found.span(2))


def _name(found: re.Match[str]) -> str:
    return " ".join(found[2].lower().split())

"""Requirements that are known by name, and what a delta does to them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.core.findings import Location

_REQUIREMENT = re.compile(r"(?:(FROM|TO): *)?#* *Requirement: *(.*\S)", re.I)
_OPERATION = re.compile(r"(ADDED|MODIFIED|REMOVED|RENAMED) Requirements\b", re.I)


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

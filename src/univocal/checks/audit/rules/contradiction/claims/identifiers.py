"""Lists of ids (`P1, P2, P4`) against each other, and ranges (`P1-P9`) against the headings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.outline import WIDEST_ROW
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.core.wording import quoted
from univocal.english.tagging import NOMINAL
from univocal.english.words import singular
from univocal.markdown.model import Block

_ID = re.compile(r"([A-Z]{1,5}-?)(\d{1,4})\b(?!\.\d)")
_RANGE = re.compile(r"\b([A-Z]{1,5}-?)(\d{1,4})(?: ?[–-] ?|\.\.| to | through )\1(\d{1,4})\b")
_LIST = re.compile(r"\b([A-Z]{1,5}-?)\d{1,4}(?:(?:, (?:and |or )?| and | or )\1\d{1,4}\b){2,}")
_IS_COMPLETE = re.compile(r"(?::| are| beyond| other than| except| besides| only)\s*$")
_MOST_COMPARED = 40
_MOST_MARKS = 200
_REACH = 4000


class _Series(NamedTuple):
    statement: Statement
    span: tuple[int, int]
    ids: frozenset[str]
    nouns: frozenset[str]

    @property
    def text(self) -> str:
        return self.statement.block.text[self.span[0] : self.span[1]]


class _Numbering(NamedTuple):
    """The ids of one prefix that a page defines."""

    page: Page
    first: int
    last: int
    last_block: Block


def stale_ranges(kb: KnowledgeBase) -> Iterator[Conflict]:
    """A range that starts at the first id, next to a link to the file that defines the ids."""
    statements = [
        s for page in kb.current_pages for s in page.statements_with("ranges", _has_range)
    ]
    by_prefix = _numberings(kb.current_pages) if statements else {}
    for statement in statements:
        linked = _linked_files(kb, statement)
        means_all = "index" in statement.page.roles or re.search(r"\ball\b", statement.prose)
        for found in _RANGE.finditer(statement.text):
            by_path = by_prefix.get(found[1], {})
            homes = by_path.keys() if means_all and not linked else by_path.keys() & linked
            if len(homes) == 1 and _is_stale(statement, found, by_path[min(homes)]):
                yield _range_conflict(statement, found, by_path[min(homes)])


def differing_lists(page: Page) -> Iterator[Conflict]:
    """Two lists on one page that each give all the ids of one kind, and differ a little."""
    earlier: list[_Series] = []
    statements = page.statements_with("lists of ids", _complete_lists)
    for series in chain.from_iterable(map(_complete_lists, statements)):
        for other in earlier[-_MOST_COMPARED:]:
            if series.nouns & other.nouns and len(series.ids ^ other.ids) == 1:
                short, long = sorted((series, other), key=lambda s: len(s.ids))
                yield Conflict(
                    f"{quoted(short.text)} lacks {min(long.ids - short.ids)}, "
                    f"which {quoted(long.text)} has",
                    "Make the lists agree, or say that one is a subset.",
                    (
                        short.statement.locate(*short.span, "this list"),
                        long.statement.locate(*long.span, "and this one"),
                    ),
                    f"{short.text} | {long.text}",
                    "differing-lists",
                )
                break
        earlier.append(series)


def _has_range(statement: Statement) -> bool:
    if statement.page.looks_ahead:
        return False  # Plans and tasks speak of ranges to group the work.
    return not statement.claims_nothing and _RANGE.search(statement.text) is not None


def _linked_files(kb: KnowledgeBase, statement: Statement) -> set[str]:
    page = statement.page
    row = page.row(statement.block)[:WIDEST_ROW]
    marks = islice((mark for block in row for mark in block.marks), _MOST_MARKS)
    targets = (kb.resolve(page.path, mark.target) for mark in marks if mark.kind == "link")
    return {target.path for target in targets if target and not target.anchor}


def _is_stale(statement: Statement, found: re.Match[str], ids: _Numbering) -> bool:
    prefix, text = found[1], statement.block.text
    around = text[max(0, statement.start - _REACH) : statement.end + _REACH]
    if int(found[2]) != ids.first or f"{prefix}{ids.last}" in around:
        return False
    return not any(r[1] == prefix and int(r[3]) == ids.last for r in _RANGE.finditer(around))


def _range_conflict(statement: Statement, found: re.Match[str], ids: _Numbering) -> Conflict:
    start, end = (statement.start + at for at in found.span())
    opening = _ID.match(ids.last_block.text)
    assert opening
    highest = ids.page.document.locate(ids.last_block, *opening.span(), "the last one")
    verb = "goes on to" if ids.last > int(found[3]) else "ends at"
    return Conflict(
        f"{quoted(found[0])} is given, but {highest.path} {verb} {highest.text}",
        "Update the range.",
        (statement.locate(start, end, "the range"), highest),
        found[0],
        "stale-range",
    )


def _numberings(pages: list[Page]) -> dict[str, dict[str, _Numbering]]:
    """By prefix, then by path."""
    found: dict[str, dict[str, _Numbering]] = {}
    for page in pages:
        for prefix, ids in page.cached("ids", _defined_ids).items():
            numbering = _Numbering(page, min(ids), max(ids), page.document.blocks[ids[max(ids)]])
            found.setdefault(prefix, {})[page.path] = numbering
    return found


def _defined_ids(page: Page) -> dict[str, dict[int, int]]:
    """The number of the first heading, bullet or row that each id opens."""
    found: dict[str, dict[int, int]] = {}
    for block in page.document.blocks:
        if not block.column and (opening := _ID.match(block.text)) and not _RANGE.match(block.text):
            found.setdefault(opening[1], {}).setdefault(int(opening[2]), block.number)
    return {prefix: ids for prefix, ids in found.items() if len(ids) > 1}


def _complete_lists(statement: Statement) -> list[_Series]:
    series = []
    for found in _LIST.finditer(statement.text):
        before = statement.text[: found.start()]
        is_citation = before.count("(") > before.count(")")
        if _IS_COMPLETE.search(before) and not is_citation:
            start, end = (statement.start + at for at in found.span())
            lead = [t for t in statement.tokens if t.start < start and t.tag in NOMINAL]
            nouns = frozenset(singular(token.word) for token in lead[-2:])
            ids = frozenset(match[0] for match in _ID.finditer(found[0]))
            series.append(_Series(statement, (start, end), ids, nouns))
    return series

"""Lists of ids (`P1, P2, P4`) against each other, and ranges (`P1-P9`) against the headings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.claims.model import Conflict
from univocal.checks.audit.knowledge_base import KnowledgeBase
from univocal.checks.audit.page import Page
from univocal.checks.audit.statements import Statement
from univocal.findings import Location
from univocal.language.words import singular
from univocal.wording import quoted

_ID = re.compile(r"([A-Z]{1,5}-?)(\d{1,4})\b(?!\.\d)")
_RANGE = re.compile(r"\b([A-Z]{1,5}-?)(\d{1,4})(?: ?[–-] ?|\.\.| to | through )\1(\d{1,4})\b")
_LIST = re.compile(r"\b([A-Z]{1,5}-?)\d{1,4}(?:(?:, (?:and |or )?| and | or )\1\d{1,4}\b){2,}")
_IS_COMPLETE = re.compile(r"(?::| are| beyond| other than| except| besides| only)\s*$")
_MOST_COMPARED = 40


class _Series(NamedTuple):
    statement: Statement
    span: tuple[int, int]
    ids: frozenset[str]
    nouns: frozenset[str]

    @property
    def text(self) -> str:
        return self.statement.block.text[self.span[0] : self.span[1]]


def stale_ranges(kb: KnowledgeBase) -> Iterator[Conflict]:
    """A range that starts at the first id, next to a link to the file that defines the ids."""
    pages = {page.path: page for page in kb.current_pages}
    defined = {page.path: _defined_ids(page) for page in pages.values()}
    for page in pages.values():
        for statement in page.statements:
            for found in _RANGE.finditer(statement.text) if statement.standing != "aside" else ():
                links = (
                    m.target for block in page.row(statement.block) for m in block.marked("link")
                )
                homes = [
                    t.path for link in links if (t := kb.resolve(page.path, link)) and not t.anchor
                ]
                homes = homes or (
                    [*pages]
                    if re.search(r"\ball\b", statement.prose) or page.role == "index"
                    else []
                )
                series = [
                    defined[home][found[1]]
                    for home in dict.fromkeys(homes)
                    if found[1] in defined.get(home, ())
                ]
                if len(series) == 1 and (conflict := _range_conflict(statement, found, series[0])):
                    yield conflict


def differing_lists(page: Page) -> Iterator[Conflict]:
    """Two lists on one page that each give all the ids of one kind, and differ a little."""
    earlier: list[_Series] = []
    for series in _complete_lists(page):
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
                    "one list may be a subset",
                )
                break
        earlier.append(series)


def _range_conflict(
    statement: Statement, found: re.Match[str], ids: dict[int, Location]
) -> Conflict | None:
    first, last = int(found[2]), int(found[3])
    others = [int(r[3]) for r in _RANGE.finditer(statement.block.text[:4000]) if r[1] == found[1]]
    if first != min(ids) or max(ids) in others or f"{found[1]}{max(ids)}" in statement.block.text:
        return None
    place = statement.locate(
        statement.start + found.start(), statement.start + found.end(), "the range"
    )
    highest = ids[max(ids)]
    verb = "goes on to" if max(ids) > last else "ends at"
    return Conflict(
        f"{quoted(found[0])} is given, but {highest.path} {verb} {highest.text}",
        "Update the range.",
        (place, highest),
        found[0],
        "the range may mean only some of them",
    )


def _defined_ids(page: Page) -> dict[str, dict[int, Location]]:
    """The ids that open the page's headings, or else its bullets and rows."""
    found: dict[str, dict[int, Location]] = {}
    for block in page.document.blocks:
        if not block.column and (opening := _ID.match(block.text)) and not _RANGE.match(block.text):
            place = page.document.locate(block, *opening.span(), "the last one")
            found.setdefault(opening[1], {}).setdefault(int(opening[2]), place)
    return {prefix: ids for prefix, ids in found.items() if len(ids) > 1}


def _complete_lists(page: Page) -> Iterator[_Series]:
    for statement in page.english_statements:
        for found in _LIST.finditer(statement.text):
            if _IS_COMPLETE.search(statement.text[: found.start()]):
                span = (statement.start + found.start(), statement.start + found.end())
                lead = [
                    t for t in statement.tokens if t.start < span[0] and t.tag in ("noun", "code")
                ]
                nouns = frozenset(singular(token.word) for token in lead[-2:])
                yield _Series(
                    statement, span, frozenset(m[0] for m in _ID.finditer(found[0])), nouns
                )

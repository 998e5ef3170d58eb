"""An announced count against the list that it announces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.core.wording import clipped, counted, quoted
from univocal.english.quantities import Quantity
from univocal.english.tagging import Token
from univocal.english.words import singular
from univocal.markdown.model import Block

_ANNOUNCES = re.compile(
    r"\b(?:has|have|are|consists? of|comprises?|defines?|supports?|offers?|provides?|contains?"
    r"|includes?|uses?|exposes?|following|in|into|through|of) (?:the |these )?$|^(?:the |these )?$",
    re.I,
)
_PICKS_SOME = re.compile(
    r"\b(?:if|when|after|first|last|top|any|next|other|more|at least|between|both|(?:one|two"
    r"|\d+) of(?= the)|per|each of)\b",
    re.I,
)
_SEVERAL_IN_ONE = re.compile(r"/|,| and | or |&|\d[–-][A-Z]*\d")


class _Item(NamedTuple):
    block: Block
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]


class _Announcement(NamedTuple):
    number: float
    start: int
    end: int
    """With `start`, where the number and what it counts stand."""
    is_sure: bool
    """Whether the list can only be of what is counted."""


def miscounts(page: Page) -> Iterator[Conflict]:
    for statement in page.statements_with("miscounts", _miscount):
        if statement.block.number not in page.foreign_blocks and (found := _miscount(statement)):
            yield found


def _miscount(statement: Statement) -> Conflict | None:
    lead, colon, tail = statement.prose.partition(":")
    inline = bool(tail.strip())
    has_list = "," in tail if inline else statement.block.number in statement.page.children
    if not colon or not has_list or statement.claims_nothing:
        return None
    colon_at = statement.start + len(lead)
    said = _announcement(statement, colon_at)
    if said is None:
        return None
    items = (
        _inline_items(statement, colon_at + 1)
        if inline
        else _listed_items(statement, int(said.number))
    )
    if len(items) < 2 or len(items) == said.number:
        return None
    announced = quoted(statement.block.text[said.start : said.end])
    last = statement.page.document.locate(*items[-1], f"item {len(items)}")
    return Conflict(
        f"{announced} are announced, but the list has {counted(len(items), 'item')}",
        "Correct the count, or the list.",
        (statement.locate(said.start, said.end, "the count"), last),
        clipped(statement.text, 300),
        _doubt(said, items, inline) or "miscount",
    )


def _announcement(statement: Statement, colon_at: int) -> _Announcement | None:
    counts = [_as_count(statement, q) for q in statement.quantities if q.end <= colon_at]
    if len(counts) != 1 or not _could_count_a_list(count := counts[0]):
        return None
    before = statement.block.prose[statement.start : count.start]
    named = [token for token in statement.tokens if count.end <= token.start < colon_at]
    plural = _counted_noun(named)
    if plural is None or _PICKS_SOME.search(before) or not _ANNOUNCES.search(before):
        return None
    ends_lead = plural is named[-1]
    if not ends_lead and before.strip():
        return None
    is_sure = ends_lead and not re.search(r"\b(?:of|in|into) (?:the|these) $", before)
    return _Announcement(count.value, count.start, plural.end, is_sure)


def _could_count_a_list(quantity: Quantity) -> bool:
    is_plain = (quantity.dimension, quantity.unit, quantity.bound) == ("count", 1, "exact")
    return is_plain and 2 <= quantity.value <= 40


def _counted_noun(following: list[Token]) -> Token | None:
    for token in following[:4]:
        if token.word.endswith("s") and singular(token.word) != token.word:
            return token
        if token.tag in ("prep", "det", "punct"):
            break
    return None


def _doubt(said: _Announcement, items: list[_Item], inline: bool) -> str:
    names = (re.split(r"[:—–(]", item.text)[0] for item in items)
    if len(items) < said.number and any(map(_SEVERAL_IN_ONE.search, names)):
        return "other-list"
    if not said.is_sure:
        return "other-list"
    if inline and any(len(item.text.split()) > 3 for item in items):
        return "other-list"
    return ""


def _as_count(statement: Statement, quantity: Quantity) -> Quantity:
    """In `four day types`, the unit only describes what is counted."""
    written = re.fullmatch(
        r"([a-z]+) [a-z]{2,}[^s]", statement.block.text[quantity.start : quantity.end], re.I
    )
    if written is None:
        return quantity
    end = quantity.start + written.end(1)
    return quantity._replace(
        end=end, value=quantity.value / quantity.unit, dimension="count", unit=1
    )


def _listed_items(statement: Statement, announced: int) -> list[_Item]:
    page, lead = statement.page, statement.block
    blocks = page.children.get(lead.number, [])
    if not blocks or (
        lead.kind == "item" and blocks[0].kind == "item" and blocks[0].depth <= lead.depth
    ):
        return []
    columns = max(block.column for block in blocks) + 1
    if blocks[0].kind == "cell" and announced in (columns, columns - 1):
        return []  # The table may give each a column.
    rows = {block.row: block for block in reversed(blocks) if block.row and not block.column}
    # A code block or paragraph between items splits one list into several.
    later = page.document.blocks[blocks[-1].number + 1 : blocks[-1].number + 12]
    if len(rows) < announced and any(
        b.kind == "item" and b.section == lead.section and b.depth == blocks[0].depth for b in later
    ):
        return []
    return [_Item(block, 0, min(len(block.text), 60)) for _, block in sorted(rows.items())]


def _inline_items(statement: Statement, start: int) -> list[_Item]:
    prose = statement.block.prose[start : statement.end].rstrip(".")
    if re.search(r"[();:—]|\betc\b|\be\.g\b|\bincluding\b|/", prose) or "," not in prose:
        return []
    parts = re.finditer(r"(?:^|,? (?:and|or) |, ) ?((?:(?!,| and | or ).)+)", prose)
    items = [_Item(statement.block, start + part.start(1), start + part.end(1)) for part in parts]
    joins = len(re.findall(r" (?:and|or) ", prose))
    continues = any(
        token.tag in ("aux", "modal", "sub", "pron", "prep")
        or token.word in ("each", "all", "both")
        for token in statement.tokens
        if token.start >= start
    )
    return [] if joins > 1 or continues else items

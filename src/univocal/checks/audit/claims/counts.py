"""An announced count against the list that it announces."""

from __future__ import annotations

import re
from collections.abc import Iterator

from univocal.checks.audit.claims.amounts import quantities_in
from univocal.checks.audit.claims.model import Conflict
from univocal.checks.audit.statements import Statement
from univocal.documents.model import Block
from univocal.language.quantities import Quantity
from univocal.language.words import singular
from univocal.wording import clipped, counted, quoted

_ANNOUNCES = re.compile(
    r"\b(?:has|have|are|consists? of|comprises?|defines?|supports?|offers?|provides?|contains?"
    r"|includes?"
    r"|uses?|exposes?|following|in|into|through|of) (?:the |these )?$|^(?:the |these )?$",
    re.I,
)
_PICKS_SOME = re.compile(
    r"\b(?:if|when|after|first|last|top|any|next|other|more|at least|between|both|(?:one|two"
    r"|\d+) of(?= the)|per|each of)\b",
    re.I,
)
_SEVERAL_IN_ONE = re.compile(r"/|,| and | or |&|\d[–-][A-Z]*\d")


def miscounts(statement: Statement) -> Iterator[Conflict]:
    lead, colon, tail = statement.prose.partition(":")
    if not colon or statement.standing == "aside":
        return
    end = statement.start + len(lead)
    counts = [_as_count(statement, q) for q in quantities_in(statement) if q.end <= end]
    if (
        len(counts) != 1
        or counts[0][3:6] != ("count", 1, "exact")
        or not 2 <= counts[0].value <= 40
    ):
        return
    count = counts[0]
    before = statement.block.prose[statement.start : count.start]
    named = [token for token in statement.tokens if count.end <= token.start < end]
    plural = next(
        (
            at
            for at, t in enumerate(named[:4])
            if t.word.endswith("s") and singular(t.word) != t.word
        ),
        None,
    )
    if (
        plural is None
        or _PICKS_SOME.search(before)
        or any(t.tag in ("prep", "det", "punct") for t in named[:plural])
    ):
        return
    items = (
        _inline_items(statement, end + 1)
        if tail.strip()
        else _listed_items(statement, int(count.value))
    )
    ends_there = plural == len(named) - 1
    if (
        len(items) < 2
        or len(items) == count.value
        or not _ANNOUNCES.search(before)
        or not (ends_there or not before.strip())
    ):
        return
    doubt = (
        ""
        if ends_there and not re.search(r"\b(?:of|in|into) (?:the|these) $", before)
        else "the list may be of something else"
    )
    if len(items) < count.value and any(
        _SEVERAL_IN_ONE.search(re.split(r"[:—–(]", i.text)[0]) for i in items
    ):
        doubt = "an item may name several"
    if tail.strip():
        doubt = doubt or (
            ""
            if all(len(i.text.split()) <= 3 for i in items)
            else "the commas may not divide items"
        )
    announced = statement.block.text[count.start : named[plural].end]
    last = items[-1]
    yield Conflict(
        f"{quoted(announced)} are announced, but the list has {counted(len(items), 'item')}",
        "Correct the count, or the list.",
        (
            statement.locate(count.start, named[plural].end, "the count"),
            statement.page.document.locate(last.block, last.start, last.end, f"item {len(items)}"),
        ),
        clipped(statement.text, 300),
        doubt,
    )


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


class _Item:
    def __init__(self, block: Block, start: int, end: int) -> None:
        self.block, self.start, self.end = block, start, end
        self.text = block.text[start:end]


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

"""Definitions, in the forms that glossaries and entity lists give them."""

import re
from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sentences import LONGEST_SENTENCE
from univocal.core.findings import Location
from univocal.core.patterns import lazy
from univocal.markdown.model import Block, Span

_DIVIDER = lazy(r"\s*(?:[:—–=]|\s--?\s)\s*")
_BETWEEN_NAMES = lazy(r"\s*(?:/|,|, or|or|and)\s*")
_REMARK = lazy(r"\s*\(([^()]{1,80})\)")
_PART_OF_ENTRY = lazy(
    r"(?:also (?:known as|called)|aka|alias(?:es)?|synonyms?|abbreviation|definition|meaning"
    r"|see(?: also)?|related(?: terms)?|examples?|avoid|notes?):",
    re.I,
)
_NO_TERM = lazy(r"\b(?:is|are|see|note|example)\b|[.!?] ", re.I)
_DEFINES = lazy(
    r'(?:An? |Each )?"?(?!The )([^\W\d][\w\' -]{0,50}?)"?(?: \([^()]{1,40}\))? '
    r"(?:means?|refers? to|(?:is|are)(?: defined as|(?= (?:an?|the|any|one) ))) (.+)"
)
_ALIAS_COLUMN = lazy("alias|synonym|abbrev|acronym|also", re.I)
_MEANING_COLUMN = lazy(r"meaning|definition|description|what|explanation", re.I)
_HEADING = lazy(r"[\d. ]*(?:key |domain |core |data )?entities\b", re.I)


class Definition(NamedTuple):
    page: Page
    block: Block
    start: int
    end: int
    """`block.text[start:end]` is the term as written."""
    names: tuple[str, ...]
    meaning: str
    remark: str = ""
    """What stands in brackets after the term: an alias or a qualifier."""
    meaning_at: tuple[Block, int] | None = None

    def locate(self, label: str = "") -> Location:
        return self.page.document.locate(self.block, self.start, self.end, label)

    def locate_meaning(self, label: str = "") -> Location:
        block, start = self.meaning_at or (self.block, self.start)
        return self.page.document.locate(block, start, len(block.text.rstrip()), label)


def defined_in_sentences(page: Page) -> Iterator[Definition]:
    """`A lease is a …`, and `lease means …`. `The lease is a …` speaks of one lease."""
    for own in page.english_statements:
        found = _DEFINES.match(own.block.text, own.start, own.end)
        if found and len(found[1].split()) <= 4:
            yield Definition(page, own.block, *found.span(1), (found[1],), found[2])


def read_entries(page: Page, blocks: list[Block]) -> list[Definition]:
    """The entries of a glossary or an entity list: headings, led paragraphs, bullets and rows."""
    entries = {
        block.number: entry
        for block in blocks
        if block.number not in page.metadata_blocks and (entry := block_entry(page, block))
    }
    for block in blocks:
        is_heading = block.kind == "heading" and block.text.strip() != page.document.title
        if is_heading and (entry := _heading_entry(page, block, entries)):
            entries[block.number] = entry
    return [entries[number] for number in sorted(entries) if entries[number].names]


def _heading_entry(page: Page, heading: Block, entries: Container[int]) -> Definition | None:
    under = page.document.blocks[heading.number + 1 : heading.number + 5]
    for first in under[:1]:
        # A heading over entries or over deeper headings is a group, not a term.
        if first.number in entries or (first.kind == "heading" and first.depth > heading.depth):
            return None
    body = list(takewhile(lambda b: b.kind != "heading" and b.number not in entries, under))
    entry = _define(page, heading, len(heading.text.rstrip()), body[0] if body else None, 0)
    return entry._replace(meaning=" ".join(block.text for block in body).strip())


def block_entry(page: Page, block: Block) -> Definition | None:
    """The entry that a paragraph, a bullet or a row's first cell opens."""
    if block.kind == "cell":
        return _row_entry(page, block) if block.row and not block.column else None
    if block.kind not in ("paragraph", "item") or block.column or _PART_OF_ENTRY.match(block.text):
        return None
    if not (gap := _gap_after_term(block)):
        return None
    end, start = gap
    if start < len(block.text):
        return _define(page, block, end, block, start)
    following = page.document.blocks[block.number + 1 : block.number + 2]
    body = next((b for b in following if b.kind != "heading" and not _end_of_marked_names(b)), None)
    return _define(page, block, end, body, 0)


def _gap_after_term(block: Block) -> Span | None:
    """Where the term ends, with its remark, and where its meaning starts."""
    text, end = block.text, _end_of_marked_names(block)
    if not end:
        divider = _DIVIDER.search(text, 0, 80)
        term = text[: divider.start()] if divider and divider.end() < len(text) else ""
        is_term = 0 < len(_REMARK.sub("", term).split()) <= 5 and not _NO_TERM.search(term)
        return divider.span() if divider and is_term else None
    end = remark.end() if (remark := _REMARK.match(text, end)) else end
    if divider := _DIVIDER.match(text, end):
        return end, divider.end()
    stands_alone = re.match(r"\s*$|\s+[A-Z]", text[end:]) or text[end - 1] in ":."
    is_term = bool(stands_alone) and block.marks[0].kind == "strong"
    return (end, len(text) - len(text[end:].lstrip())) if is_term else None


def _end_of_marked_names(block: Block) -> int:
    """Where the bold or code names that open a block end, or 0."""
    end = 0
    for mark in block.marks[:12]:
        gap = block.text[end : mark.start]
        is_next = not gap.strip("\0 ") or (end and _BETWEEN_NAMES.fullmatch(gap))
        if mark.start >= end and is_next and mark.kind in ("strong", "code", "emphasis"):
            end = mark.end
    return end


def _row_entry(page: Page, first: Block) -> Definition | None:
    cells = page.row(first)[1:]
    if not cells:
        return None
    meanings = [cell for cell in cells if _MEANING_COLUMN.search(page.column_name(cell))]
    meaning = meanings[-1] if meanings else max(cells, key=lambda cell: len(cell.text))
    entry = _define(page, first, len(first.text), meaning, 0)
    aliases = (cell.text for cell in cells if _ALIAS_COLUMN.search(page.column_name(cell)))
    return entry._replace(names=entry.names + _split_names(", ".join(aliases)[:LONGEST_SENTENCE]))


def _define(page: Page, block: Block, end: int, body: Block | None, start: int) -> Definition:
    written = block.text[: min(end, LONGEST_SENTENCE)]
    written = re.sub(r"\{#[^}]*\}$", "", written).rstrip(":. ")
    remark = _REMARK.search(written)
    names = _split_names(_REMARK.sub("", written) if "()" not in written else written)
    meaning = body.text[start:].strip() if body else ""
    at = (body, start) if body and meaning else None
    return Definition(page, block, 0, len(written), names, meaning, remark[1] if remark else "", at)


def _split_names(written: str) -> tuple[str, ...]:
    # `a/b` may be a path as well as two names, so it counts both ways.
    names = [name.strip("\0 ") for name in re.split(r"\s+/\s*|\s*/\s+|,\s+|\s+or\s+", written)]
    names += [p for n in names if re.fullmatch(r"[\w -]+/[\w -]+", n) for p in n.split("/")]
    # A signature such as `f : A → B` or `f(x)` defines its first word.
    names = [re.sub(r"(?<=\w)(?: : .*|\(.*\))$", "", name) for name in names]
    return tuple(name for name in names if re.search(r"\w", name) and len(name) <= 80)


def read_entities(page: Page) -> list[Definition]:
    under = page.under(_HEADING.match)
    entries = read_entries(page, [b for b in under if b.kind != "item" or b.depth == 1])
    # What stands under an entity's own heading are its fields.
    headed = {entry.block.number for entry in entries if entry.block.kind == "heading"}
    return [entry for entry in entries if headed.isdisjoint(entry.block.section)]

"""Definitions, in the forms that glossaries, entity lists and running text give them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from univocal.checks.audit.page import Page
from univocal.checks.audit.sections import IDENTIFIER
from univocal.checks.audit.statements import Statement
from univocal.documents.model import Block
from univocal.findings import Location
from univocal.language.phrases import noun_phrases

_DIVIDER = re.compile(r"\s*(?:[:—–=]|\s--?\s)\s*")
_BETWEEN_NAMES = re.compile(r"\s*(?:/|,|, or|or|and)\s*")
_REMARK = re.compile(r"\s*\(([^()]{1,80})\)")
_PART_OF_ENTRY = re.compile(
    r"(?:also (?:known as|called)|aka|alias(?:es)?|synonyms?|abbreviation|definition|meaning"
    r"|see(?: also)?|related(?: terms)?|examples?|avoid|notes?):",
    re.I,
)
_MEANING_COLUMN = re.compile(r"meaning|definition|description|what|explanation", re.I)
_DEFINES = re.compile(
    r"(?:An?|The|Each)?\s*\"?(?P<term>[^\W\d][\w' -]{0,50}?)\"?(?: \([^()]{1,40}\))?"
    r" (?P<verb>means?|refers? to|(?:is|are) defined as|denotes?|stands for"
    r"|(?:is|are)(?= (?:an?|the|any|one) )) (?P<meaning>.+)"
)
_NAMES_IT = re.compile(
    r"(?:called|known as|termed|referred to as|named|define[sd]?|hereafter) (?:an? |the )?\"?$"
)
_CHRISTENS = re.compile(
    r"\b(?:we|they) (?:will )?(?:call|name|term|refer to)\b|^call\b|\bforms?\b|\bmakes? up\b", re.I
)
_ACRONYM = r"[A-Z][A-Z\d&]{1,7}s?"
_EXPANSION = re.compile(
    rf"\b(?P<short>{_ACRONYM}) \((?P<long>[^()]{{4,80}})\)|\((?:the "
    rf"|or )?\"?(?P<after>{_ACRONYM})\"?[),;]"
)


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
        if self.meaning_at is None:
            return self.locate(label)
        block, start = self.meaning_at
        return self.page.document.locate(block, start, len(block.text.rstrip()), label)


def read_entries(page: Page, blocks: list[Block]) -> list[Definition]:
    """The entries of a glossary or an entity list: headings, led paragraphs, bullets and rows."""
    entries = {
        block.number: entry
        for block in blocks
        if block.number not in page.metadata_blocks and (entry := _entry(page, block))
    }
    everything = page.document.blocks
    for block in blocks:
        if block.kind == "heading" and block.text.strip() != page.document.title:
            body = everything[block.number + 1] if block is not everything[-1] else None
            # A heading over entries or over deeper headings is a group, not a term.
            if body and (
                body.number in entries or (body.kind == "heading" and body.depth > block.depth)
            ):
                continue
            body = body if body and body.kind != "heading" else None
            entry = _define(page, block, len(block.text.rstrip()), body, 0)
            under = everything[block.number + 1 : block.number + 5]
            prose = takewhile(lambda b: b.kind != "heading" and b.number not in entries, under)
            entries[block.number] = entry._replace(meaning=" ".join(b.text for b in prose).strip())
    return [entries[number] for number in sorted(entries) if entries[number].names]


def labelled_terms(page: Page) -> Iterator[Definition]:
    """Whatever any page heads, or explains in a bullet or a row."""
    for block in page.document.blocks:
        if block.kind == "heading":
            name = re.sub(rf"^(?:{IDENTIFIER.pattern}|[\d.]+)\W*", "", block.text)
            parts = tuple(
                part.strip() for part in re.split(r"[:—–(),]| and ", name) if part.strip()
            )
            yield Definition(page, block, 0, len(block.text), (name, *parts), "")
        elif (entry := _entry(page, block)) and entry.names:
            yield entry


def defined_in_sentence(statement: Statement) -> Iterator[Definition]:
    """`A lease is a …`, `lease means …`, `… called a lease`, `a lease (a claim on …)`."""
    page, block, offset = statement.page, statement.block, statement.start
    found = _DEFINES.match(statement.text)
    if found and len(found["term"].split()) <= 4:
        start, end, meaning = (offset + at for at in (*found.span("term"), found.start("meaning")))
        yield Definition(
            page, block, start, end, (found["term"],), found["meaning"], "", (block, meaning)
        )
    emphasised = [(mark.start, mark.end) for mark in statement.marked("strong", "emphasis")]
    spans = list(emphasised)
    if re.search(r"[(—:]|call|known as|termed|referred|, (?:an?|the|which|i\.e)", statement.prose):
        spans += [(words[0].start, words[-1].end) for words in noun_phrases(statement.tokens)]
    for start, end in spans:
        before, after = block.text[max(0, start - 30) : start], block.text[end : end + 60]
        explained = re.match(
            r"\"?(?: \((?:an?|the|i\.e\.,?|that is,?) "
            r"|(?: —|:|,) (?:an?|the|i\.e\.|which is|that is)\b"
            r"| (?:is|are) (?:an?|the|one|any|defined)\b| means\b)",
            after,
        )
        in_brackets = re.search(r"\((?:an? |the )?\"?$", before) and after.lstrip('"').startswith(
            ")"
        )
        christens = _CHRISTENS.search(block.prose[statement.start : start]) and not after[:2].strip(
            ' ."'
        )
        glossed = (
            re.match(
                r"\s?:| [—–] | \((?!e\.g|see)[a-z]+ [^()]{5,}\)|, also (?:known|called)", after
            )
            and (start, end) in emphasised
        )
        if explained or glossed or in_brackets or christens or _NAMES_IT.search(before):
            yield Definition(page, block, start, end, (block.text[start:end],), "")


def expansions(page: Page, blocks: Iterable[Block]) -> Iterator[Definition]:
    """Acronyms spelled out, either way round. The names are the short form, then the long."""
    for block in blocks:
        for found in _EXPANSION.finditer(block.text) if "(" in block.text else ():
            group = "short" if found["short"] else "after"
            short = found[group].removesuffix("s")
            long = found["long"] or _spelled_before(
                block.text[max(0, found.start() - 120) : found.start()], short
            )
            yield Definition(page, block, *found.span(group), (short, long), long)


def spells(short: str, long: str) -> bool:
    """Whether the letters of `short` stand in order in `long`, from its first."""
    letters = iter(long.lower())
    return long[:1].lower() == short[:1].lower() and all(
        c in letters for c in short.lower() if c.isalpha()
    )


def _spelled_before(text: str, short: str) -> str:
    words = text.split()
    candidates = (" ".join(words[-count:]) for count in range(1, len(short) + 3))
    by_initials = " ".join(words[-len(short) :])
    if "".join(word[0] for word in by_initials.split()).lower() == short.lower():
        return by_initials
    return next((long for long in candidates if spells(short, long)), "")


def _entry(page: Page, block: Block) -> Definition | None:
    if block.kind == "cell":
        return _row_entry(page, block) if block.row and not block.column else None
    if block.kind not in ("paragraph", "item") or block.column or _PART_OF_ENTRY.match(block.text):
        return None
    end = _end_of_marked_names(block)
    if end:
        if remark := _REMARK.match(block.text, end):
            end = remark.end()
        rest = block.text[end:]
        divider = _DIVIDER.match(rest)
        stands_alone = re.match(r"\s*$|\s+[A-Z]", rest) or block.text[end - 1] in ":."
        if not divider and not (stands_alone and block.marks[0].kind == "strong"):
            return None
        start = end + (divider.end() if divider else len(rest) - len(rest.lstrip()))
    else:
        divider = _DIVIDER.search(block.text[:80])
        end, start = divider.span() if divider else (0, 0)
        if not 0 < len(_REMARK.sub("", block.text[:end]).split()) <= 5 or start >= len(block.text):
            return None
        if re.search(r"\b(?:is|are|see|note|example)\b|[.!?] ", block.text[:end], re.I):
            return None
    if start < len(block.text):
        return _define(page, block, end, block, start)
    following = page.document.blocks[block.number + 1 : block.number + 2]
    body = next((b for b in following if b.kind != "heading" and not _end_of_marked_names(b)), None)
    return _define(page, block, end, body, 0)


def _end_of_marked_names(block: Block) -> int:
    """Where the bold or code names that open a block end, or 0."""
    end = 0
    for mark in block.marks[:12]:
        if mark.start < end:
            continue
        gap = block.text[end : mark.start]
        if mark.kind not in ("strong", "code", "emphasis") or (
            gap.strip("\0 ") and not (end and _BETWEEN_NAMES.fullmatch(gap))
        ):
            break
        end = mark.end
    return end


def _row_entry(page: Page, first: Block) -> Definition | None:
    cells = page.row(first)[1:]
    if not cells:
        return None
    meaning = next(
        (c for c in reversed(cells) if _MEANING_COLUMN.search(page.column_name(c))), None
    )
    entry = _define(
        page, first, len(first.text), meaning or max(cells, key=lambda c: len(c.text)), 0
    )
    aliases = (
        c.text
        for c in cells
        if re.search("alias|synonym|abbrev|acronym|also", page.column_name(c), re.I)
    )
    return entry._replace(names=entry.names + tuple(n for a in aliases for n in _split_names(a)))


def _define(page: Page, block: Block, end: int, body: Block | None, start: int) -> Definition:
    written = re.sub(r"\{#[^}]*\}$", "", block.text[:end]).rstrip(":. ")
    remark = _REMARK.search(written)
    names = _split_names(_REMARK.sub("", written) if "()" not in written else written)
    meaning = body.text[start:].strip() if body else ""
    at = (body, start) if body and meaning else None
    return Definition(page, block, 0, len(written), names, meaning, remark[1] if remark else "", at)


def _split_names(written: str) -> tuple[str, ...]:
    # `a/b` may be a path as well as two names, so it counts both ways.
    names = [name.strip("\0 ") for name in re.split(r"\s+/\s*|\s*/\s+|,\s+|\s+or\s+", written)]
    names += [
        part for name in names if re.fullmatch(r"[\w -]+/[\w -]+", name) for part in name.split("/")
    ]
    # A signature such as `f : A → B` or `f(x)` defines its first word.
    names = [re.sub(r"(?<=\w)(?: : .*|\(.*\))$", "", name) for name in names]
    return tuple(name for name in names if re.search(r"\w", name) and len(name) <= 80)

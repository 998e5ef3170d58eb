"""Lists against the count that announces them, against each other, and against a range of ids."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.ids import declared_ids
from univocal.checks.audit.kb.page import Page, Statement
from univocal.core.findings import Location
from univocal.core.patterns import lazy
from univocal.core.wording import clipped, quoted
from univocal.english.lists import word_set
from univocal.english.tagging import NOMINAL
from univocal.english.words import FUNCTION_WORDS, singular

_ANNOUNCES = (
    r"(?i)(?:\b(?:has|have|are|comprises?|defines?|supports?|offers?|provides?|contains?|includes?"
    r"|uses?|exposes?|following|through) |^)(?:the |these )?$|\b(?:in|into|of) $"
)
_PICKS_SOME = (
    r"(?i)\b(?:if|when|after|first|last|top|any|next|other|more|between|both|per|each of)\b"
)
_RUNS_ON = r"[();:—/]|\b(?:etc|e\.g|including|each|all|both)\b| (?:and|or) .* (?:and|or) "
_RANGE = lazy(r"([A-Z](?<!\w.)[A-Z]{0,4}-?)(\d{1,4})(?: ?[–-] ?|\.\.| to | through )\1\d{1,4}\b")
_BETWEEN = r"(?:,? (?:and|or) |, ?| ?[/|] ?)"
_MEMBER = r"(?!(?:and|or)\b)[A-Za-z][\w-]{0,30}+"
_LIST = lazy(
    r"(?:\( ?|: ?|are (?<!\ware )|one of |beyond |only (?<!\wonly ))"
    rf"({_MEMBER}(?:{_BETWEEN}{_MEMBER})+)(?=[);]|\.(?!\w)| [(—-]|(?<=\d)[ ,]|$)"
)


class Conflict(NamedTuple):
    message: str
    advice: str
    locations: tuple[Location, ...]
    subject: str
    doubt: str = ""


def miscounts(page: Page) -> Iterator[Conflict]:
    numbers = page.cached(
        "miscounts", lambda _: [s.number for s in page.english_statements if _miscount(s)]
    )
    yield from filter(None, (_miscount(page.statements[number]) for number in numbers))


def _miscount(statement: Statement) -> Conflict | None:
    lead, has_colon, _ = statement.prose.partition(":")
    colon = statement.start + len(lead)
    if not has_colon or lead.rstrip()[-1:] not in "sS\0" or statement.claims_nothing:
        return None
    counts = [quantity for quantity in statement.quantities if quantity.end <= colon]
    if len(counts) != 1 or (count := counts[0]).bound != "exact" or count.end == colon:
        return None
    before = statement.block.prose[statement.start : count.start]
    said = statement.block.text[count.start : colon]
    number, (figure, *named) = count.value / count.unit, said.lower().split()
    # In `four day types`, the unit only describes what is counted.
    is_count = 2 <= number <= 40 and (count.dimension == "count" or figure.isalpha())
    is_plural = [word.endswith("s") and singular(word) != word for word in named]
    is_noun = 0 < len(named) <= 4 and is_plural[-1] and sum(is_plural) == 1
    is_plain = FUNCTION_WORDS.isdisjoint(named) and re.fullmatch(r"[\w -]+", said)
    if not (is_count and is_noun and is_plain and re.search(_ANNOUNCES, before)):
        return None
    items = [] if re.search(_PICKS_SOME, before) else _items(statement, colon + 1, number)
    names = (re.split(r"[:—–(]", item.text)[0] for item in items)
    holds_several = any(re.search(r"[/,&]| and | or |\d[–-][A-Z]*\d", name) for name in names)
    if len(items) in (0, 1, number) or (len(items) < number and holds_several):
        return None
    here = statement.locate(count.start, colon, "the count")
    last, advice = items[-1]._replace(label=f"item {len(items)}"), "Correct the count, or the list."
    message = f"{quoted(said)} are announced, but the list has {len(items)} items"
    return Conflict(message, advice, (here, last), clipped(statement.text, 300))


def _items(statement: Statement, start: int, announced: float) -> list[Location]:
    """Those of the list that follows a colon; none unless it is clear where they end."""
    page, block = statement.page, statement.block
    if prose := block.prose[start : statement.end].rstrip(". "):
        parts = list(re.finditer(r"(?:^|,? (?:and|or) |, ) ?((?:(?!,| and | or ).)+)", prose))
        tags = {token.tag for token in statement.tokens if token.start >= start}
        is_list = "," in prose and all(len(part[1].split()) <= 3 for part in parts)
        has_clause = tags & {"aux", "modal", "sub", "pron", "prep"}
        if not is_list or has_clause or re.search(_RUNS_ON, prose):
            return []
        return [statement.locate(start + part.start(1), start + part.end(1)) for part in parts]
    blocks = page.children.get(block.number, [])
    if not blocks or (block.kind == blocks[0].kind == "item" and blocks[0].depth <= block.depth):
        return []
    rows = {own.row: own for own in reversed(blocks) if own.row and not own.column}
    # A table may give each a column, and a code block between items splits one list in two.
    in_columns = blocks[0].kind == "cell" and announced - max(b.column for b in blocks) in (0, 1)
    later = page.document.blocks[blocks[-1].number + 1 : blocks[-1].number + 12]
    level = "item", block.section, blocks[0].depth
    goes_on = any((own.kind, own.section, own.depth) == level for own in later)
    if in_columns or (len(rows) < announced and goes_on):
        return []
    return [page.document.locate(own, 0, min(len(own.text), 60)) for _, own in sorted(rows.items())]


def differing_lists(pages: list[Page]) -> Iterator[Conflict]:
    """Two lists under one name, of ids or of values, that are mostly the same."""
    earlier: dict[str, dict[frozenset[str], Location]] = {}
    for page in pages:
        for name, number, start, end, members in page.cached("lists", lambda p: list(_lists(p))):
            if members in (others := earlier.setdefault(name, {})):
                continue
            here = others[members] = page.statements[number].locate(start, end, "this list")
            for other, there in others.items():
                extra = len(members - other), len(other - members)
                is_swap = sum(extra) == 2 and page.path in name  # Then the ids are of two things.
                if max(extra) == 1 and len(members & other) > 1 and not is_swap:
                    a, b = sorted((here, there), key=lambda place: len(place.text))
                    message = f"the list {quoted(a.text)} differs from {quoted(b.text)}"
                    advice = "Make the lists agree, or say that one is a subset."
                    doubt = "one list may be a subset, or of another thing"
                    yield Conflict(message, advice, (a, b), f"{a.text} | {b.text}", doubt)
                    break


def _lists(page: Page) -> Iterator[tuple[str, int, int, int, frozenset[str]]]:
    for own in page.english_statements:
        for found in _LIST.finditer(f":{own.text}"):
            start, end = (own.start + at - 1 for at in found.span(1))
            members = frozenset(re.split(_BETWEEN, found[1].lower()))
            for name in _names_of_list(own, start, members):
                yield name, own.number, start, end, members


def _names_of_list(own: Statement, start: int, members: frozenset[str]) -> list[str]:
    before = f"{own.name} {own.block.text[max(own.start, start - 70) : start]}".lower()
    if len(members) > 2 and all(re.fullmatch(r"[a-z]{1,5}-?\d+", member) for member in members):
        nouns = [singular(t.word) for t in own.tokens if t.start < start and t.tag in NOMINAL]
        is_citation = before.count("(") > before.count(")")
        return [] if is_citation else [f"{own.page.path} {noun}" for noun in nouns[-2:]]
    is_partial = "etc" in members or re.search(r"\b(?:e\.g|such as|example|not)\b", before)
    if is_partial or own.claims_nothing or own.in_scenario:
        return []
    words = [singular(word) for word in re.findall(r"\w+", before) if word not in FUNCTION_WORDS]
    kinds = [word for word in words[-2:] if word in word_set("claims", "kinds of value")]
    if kinds and len(members) > 2:
        return kinds[-1:]
    return words[-1:] if before.endswith("one of ") else []


def stale_ranges(pages: list[Page]) -> Iterator[Conflict]:
    """A range such as `P1-P9`, beside a link to a file whose ids run from P1 to another."""
    for page in (page for page in pages if not page.looks_ahead):
        for number, linked in page.cached("ranges", lambda page: list(_linked_ranges(page))):
            homes = [home for home in pages if home.path.rpartition("/")[2] in linked]
            yield from _outdated(page.statements[number], *homes) if len(homes) == 1 else ()


def _linked_ranges(page: Page) -> Iterator[tuple[int, set[str]]]:
    """The statements that have a range, with the names of the files that their row links to."""
    for own in page.statements:
        if not own.claims_nothing and _RANGE.search(own.text):
            links = (mark for cell in page.row(own.block) for mark in cell.marked("link"))
            yield own.number, {link.target.rpartition("/")[2] for link in links}


def _outdated(own: Statement, home: Page) -> Iterator[Conflict]:
    for found in _RANGE.finditer(own.block.text, own.start, own.end):
        series = (i for i in reversed(declared_ids(home)) if i.family == found[1].rstrip("-"))
        ids = {int(i.number): i for i in series if i.number.isdecimal()}
        is_from_first = len(ids) > 1 and min(ids) == int(found[2])
        if is_from_first and ids[max(ids)].name not in own.block.text:
            last = ids[max(ids)].locate(home, "the last one")
            message = f"{quoted(found[0])} is given, but {last.path} ends at {last.text}"
            places = own.locate(*found.span(), "the range"), last
            doubt = "the range may mean only some of them"
            yield Conflict(message, "Update the range.", places, found[0], doubt)

"""The glossary's entries, by every name that they go by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from univocal.checks.audit.kb.glossary.acronyms import expansions, spells
from univocal.checks.audit.kb.glossary.definitions import (
    Definition,
    cached_definitions,
    read_entries,
)
from univocal.checks.audit.kb.glossary.nearest_term import NearestTerm
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sections import kind_of
from univocal.english.naming import cues
from univocal.english.terms import term_key

_ALIAS_IN_MEANING = re.compile(
    rf"(?:^(?:abbreviation|acronym|short|stands) (?:for|of)|{cues('alias')}"
    r"|\bsynonyms?(?=:)"
    r"|\balias(?:es)?(?=:)|\babbreviated(?: as| to)?):? (?:an? |the )?\"?([^.;:()\"]{1,60})",
    re.I,
)


class Glossary:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.entries = [
            entry for page in pages for entry in cached_definitions(page, "entries", _entries)
        ]
        self.by_key: dict[str, Definition] = {}
        """Each entry under the `term_key` of its names and aliases."""
        for entry in self.entries:
            for name in entry.names:
                self.by_key.setdefault(term_key(name), entry)
        for entry in self.entries:
            for alias in _aliases(entry):
                self.by_key.setdefault(term_key(alias), entry)
        for page in (page for page in pages if "glossary" in page.roles):
            for expansion in expansions(page):
                for name in expansion.names if spells(*expansion.names) else ():
                    self.by_key.setdefault(term_key(name), expansion)
        self.by_key.pop("", None)

    @cached_property
    def nearest(self) -> NearestTerm:
        return NearestTerm([entry.names[0] for entry in self.entries])


def _entries(page: Page) -> list[Definition]:
    entries = [e for e in read_entries(page, page.glossary_blocks) if not _is_about_the_page(e)]
    # In a glossary that is a folder, a page's title is its term.
    if page.document.title and "glossary" in page.path.lower().split("/")[:-1]:
        entries += _titled_entry(page)
    return entries


def _is_about_the_page(entry: Definition) -> bool:
    """A line of the file's header, or of its changelog."""
    block, titles = entry.block, list(entry.page.titles_over(entry.block))
    in_header = block.quoted and len(titles) <= 1 and bool(entry.page.metadata_blocks)
    return in_header or (
        block.kind != "heading" and "past" in map(kind_of, titles[1:2]) and block.kind == "item"
    )


def _titled_entry(page: Page) -> Iterator[Definition]:
    blocks, title = page.document.blocks, page.document.title
    heading = next((b for b in blocks if b.kind == "heading" and b.text.strip() == title), None)
    body = next((block for block in blocks if block.kind != "heading"), None)
    # A title in the frontmatter has no block, so its meaning stands in for it.
    if block := heading or body:
        yield Definition(page, block, 0, len(block.text), (title,), body.text if body else "")


def _aliases(entry: Definition) -> Iterator[str]:
    name = entry.names[0]
    remark = re.sub(r"^(?:also|aka|or|formerly):? ", "", entry.remark)
    # `open (ticket state)` qualifies; `Lease token (LT)` and `LT (lease token)` name.
    if remark and (
        remark != entry.remark or remark.isupper() or name.isupper() or spells(remark, name)
    ):
        yield from remark.split(", ")
        inner = re.search(r"\) (\w.*)", entry.block.text[: entry.end])
        if inner:
            yield f"{remark} {inner[1]}"
    for found in _ALIAS_IN_MEANING.finditer(entry.meaning[:600]):
        yield from re.split(r", | or ", found[1])

"""The glossary's entries, by every name that they go by."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.definitions import Definition, read_entries
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sections import kind_of
from univocal.english.terms import term_key

_ALIAS = (
    r"(?i)(?:^(?:abbreviation|acronym|short|stands) (?:for|of)|\ba\.?k\.?a\b\.?|\bsynonyms?(?=:)"
    r"|\b(?:also|sometimes|often|otherwise) (?:called|named|known as|referred to as)"
    r"|\balias(?:es)?(?=:)|\babbreviated(?: as| to)?):? (?:an? |the )?\"?([^.;:()\"]{1,60})"
)
_SPELLED_OUT = r"\b([A-Z]{2,8})s? \(([^()]{4,80})\)"


class Glossary:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.files = [page for page in pages if "glossary" in page.roles]
        """Those of the pages that are a glossary, and do not merely hold one."""
        self.entries = [entry for page in pages for entry in _entries(page)]
        names = [(name, entry) for entry in self.entries for name in entry.names]
        names += ((alias, entry) for entry in self.entries for alias in _aliases(entry))
        self.by_key = {key: entry for name, entry in reversed(names) if (key := term_key(name))}
        """Each entry under the `term_key` of its names and aliases."""


def _entries(page: Page) -> Iterator[Definition]:
    yield from (e for e in read_entries(page, page.glossary_blocks) if not _is_about_the_page(e))
    # In a glossary that is a folder, a page's title is its term.
    blocks, title = page.document.blocks, page.document.title
    if title and blocks and "glossary" in page.path.lower().split("/")[:-1]:
        meaning = next((block.text for block in blocks if block.kind != "heading"), "")
        yield Definition(page, blocks[0], 0, len(blocks[0].text), (title,), meaning)


def _is_about_the_page(entry: Definition) -> bool:
    """A line of the file's header, or of its changelog."""
    block, titles = entry.block, entry.page.titles_over(entry.block)
    in_header = block.quoted and len(titles) <= 1 and bool(entry.page.metadata_blocks)
    return in_header or (block.kind == "item" and "past" in map(kind_of, titles[1:2]))


def _aliases(entry: Definition) -> Iterator[str]:
    name, meaning = entry.names[0], entry.meaning[:600]
    remark = re.sub(r"^(?:also|aka|or|formerly):? ", "", entry.remark)
    # `open (ticket state)` qualifies; `Lease token (LT)` and `LT (lease token)` name.
    is_acronym = remark.isupper() or name.isupper()
    if is_acronym or remark != entry.remark or remark[:1] == name[0].lower():
        yield from remark.split(", ")
        if inner := re.search(r"\) (\w.*)", entry.block.text[: entry.end]):
            yield f"{remark} {inner[1]}"
    for names in re.findall(_ALIAS, meaning):
        yield from re.split(r", | or ", names)
    for short, long in re.findall(_SPELLED_OUT, meaning):
        yield from (short, long) if short[0] == long[0].upper() else ()

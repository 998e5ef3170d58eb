"""One file of the knowledge base, with the views of it that the rules share."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import Literal, TypeVar

from univocal.core.digest import digest
from univocal.documents.metadata import read_metadata
from univocal.documents.model import Block, Document
from univocal.kb.sentences import find_sentences
from univocal.kb.statements import Statement
from univocal.language.detection import is_english
from univocal.project.project import Project
from univocal.project.roles import heads_a_glossary

T = TypeVar("T")
Keywords = Literal["declared", "used", ""]

WIDEST_ROW = 100
"""How many cells of a row, or paragraphs of an item, are read as each other's context."""

_KEYWORD = re.compile(r"\b(?:MUST|SHALL|SHOULD)\b")
_HABIT = 5
_LONGEST_NAME = 200


class Page:
    def __init__(self, document: Document, project: Project) -> None:
        self._project = project
        self.document = document
        self.path = document.path
        self.roles = project.roles(self.path)
        self.standing = project.standing(self.path)
        self.is_record = self.standing == "record"
        self.metadata, self.metadata_blocks = read_metadata(document)

    def cached(self, name: str, derive: Callable[[Page], T], given: object = None) -> T:
        """What `derive` makes of this page, kept from run to run.

        That must be plain data, and depend on nothing but the page and the `repr` of `given`.
        """
        key = digest(
            self.document.digest + repr((name, self.path, sorted(self.roles), given)).encode()
        )
        return self._project.shelf("audit").get(key, lambda: derive(self))

    def statements_with(self, name: str, test: Callable[[Statement], object]) -> list[Statement]:
        """Those that pass a test, which must depend on nothing but the page."""
        numbers = self.cached(name, lambda page: [s.number for s in page.statements if test(s)])
        return [self.statements[number] for number in numbers]

    @cached_property
    def glossary_blocks(self) -> list[Block]:
        """All of a glossary file, or what stands under a heading such as Glossary."""
        blocks = self.document.blocks
        if "glossary" in self.roles:
            return blocks
        headings = {b.number for b in blocks if b.kind == "heading" and heads_a_glossary(b.text)}
        return [b for b in blocks if not headings.isdisjoint(b.section)] if headings else []

    @property
    def is_normative(self) -> bool:
        return not self.roles.isdisjoint(("spec", "properties"))

    @property
    def has_glossary(self) -> bool:
        return "glossary" in self.roles or bool(self.glossary_blocks)

    @cached_property
    def statements(self) -> list[Statement]:
        sentences = self.cached("sentences", find_sentences)
        return [Statement(self, number, sentence) for number, sentence in enumerate(sentences)]

    @cached_property
    def english_statements(self) -> list[Statement]:
        """For the rules that read grammar, which would only find nonsense in another language."""
        return self.statements if self.is_english else []

    @cached_property
    def is_english(self) -> bool:
        return self.cached("language", _is_in_english)

    @cached_property
    def keywords(self) -> Keywords:
        """Whether the page marks its requirements with RFC 2119's capitals."""
        return self.cached("keywords", _use_of_keywords)

    @cached_property
    def rows(self) -> dict[tuple[int, int], list[Block]]:
        """The blocks of each table row and list item, by group and row."""
        found: dict[tuple[int, int], list[Block]] = {}
        for block in self.document.blocks:
            if block.group:
                found.setdefault((block.group, block.row), []).append(block)
        return found

    @cached_property
    def children(self) -> dict[int, list[Block]]:
        """The list or table that directly follows a block, by that block's number."""
        found: dict[int, list[Block]] = {}
        for block in self.document.blocks:
            if block.group:
                members = found.setdefault(block.parent, [])
                members += [block] if not members or members[0].group == block.group else []
        return found

    @cached_property
    def captions(self) -> dict[int, str]:
        """The bold line that serves as a heading over a block, by the block's number."""
        found, caption = {}, ""
        for block in self.document.blocks:
            if block.kind == "heading":
                caption = ""
            elif block.kind == "paragraph" and _is_bold(block) and len(block.text.split()) <= 6:
                caption = block.text
            elif caption:
                found[block.number] = caption
        return found

    def row(self, block: Block) -> list[Block]:
        return self.rows[block.group, block.row] if block.group else [block]

    def column_header(self, cell: Block) -> Block | None:
        return self._column_headers.get((cell.group, cell.column))

    def column_name(self, cell: Block) -> str:
        header = self.column_header(cell)
        return header.text[:_LONGEST_NAME] if header else ""

    def lead_in(self, block: Block) -> Block | None:
        """The text that introduces a block's list or table."""
        if block.parent < 0:
            return None
        lead = self.document.blocks[block.parent]
        nested = lead.kind == "item" and lead.depth < block.depth
        titles = lead.kind == "paragraph" and len(lead.text) < 50 and lead.text[-1:].isalnum()
        introduces = nested or titles or _is_bold(lead) or lead.text.rstrip().endswith(":")
        return lead if introduces and lead.kind != "heading" else None

    @cached_property
    def _column_headers(self) -> dict[tuple[int, int], Block]:
        cells = (block for block in self.document.blocks if block.kind == "cell")
        return {(cell.group, cell.column): cell for cell in cells if cell.row == 0}


def _is_in_english(page: Page) -> bool:
    return is_english(" ".join(block.prose[:400] for block in page.document.blocks[:200]))


def _use_of_keywords(page: Page) -> Keywords:
    prose = " ".join(block.prose for block in page.document.blocks)
    if len(list(islice(_KEYWORD.finditer(prose), _HABIT))) < _HABIT:
        return ""
    may_declare = "2119" in prose or "bcp" in prose.lower()
    declares = may_declare and re.search(r"\b(?:RFC[ -]?2119|BCP[ -]?14)\b", prose, re.I)
    return "declared" if declares else "used"


def _is_bold(block: Block) -> bool:
    return any(
        m.kind == "strong" and m.end - m.start >= len(block.text) - 1 for m in block.marks[:1]
    )

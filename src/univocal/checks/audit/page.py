"""One file of the knowledge base, with the views of it that the rules share."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeVar

from univocal.cache import digest
from univocal.checks.audit.sections import section_words
from univocal.checks.audit.statements import Statement, find_sentences, statements_from
from univocal.documents.model import Block, Document, Field
from univocal.language.phrases import is_english
from univocal.project import Project

T = TypeVar("T")
Role = Literal["spec", "properties", "glossary", "architecture", "index", "other"]

WIDEST_ROW = 100
"""How many cells of a row, or paragraphs of an item, are read as each other's context."""

_BODY_FIELD = re.compile(
    r"\W*(last[-_ ]?(?:updated|modified|reviewed)|updated|date|status|owner|authors?|version"
    r"|superseded[-_ ]by|supersedes)\s*:\s*(?=\S)",
    re.I,
)
_HABIT = 5
_NO_VALUE = ("", "null", "none", "~", "-", "—", "n/a", "false", "[]")


class Page:
    def __init__(self, document: Document, role: Role, project: Project) -> None:
        self._project = project
        self.document = document
        self.path = document.path
        self.role = role
        self.metadata_blocks: set[int] = set()
        self.metadata = {_key(name): field for name, field in document.metadata.items()}
        """Frontmatter, and lines such as `**Status**: draft` under the title."""
        self._read_body_metadata()

    def cached(self, name: str, derive: Callable[[Page], T], given: object = None) -> T:
        """What `derive` makes of this page, kept from run to run.

        That must be plain data, and depend on nothing but the page and the `repr` of `given`.
        """
        key = digest(self.document.digest + repr((name, self.path, self.role, given)).encode())
        return self._project.shelf("audit").get(key, lambda: derive(self))

    def statements_with(self, name: str, test: Callable[[Statement], object]) -> list[Statement]:
        """Those that pass a test, which must depend on nothing but the page."""
        numbers = self.cached(name, lambda page: [s.number for s in page.statements if test(s)])
        return [self.statements[number] for number in numbers]

    @cached_property
    def is_historical(self) -> bool:
        """Whether it records the past, and so can never block."""
        status = self.metadata["status"].value if "status" in self.metadata else ""
        successor = self.metadata["superseded-by"].value if "superseded-by" in self.metadata else ""
        opening = [block for block in self.document.blocks[:3] if block.kind != "heading"][:1]
        banner = opening and re.match(
            r"\W*(?:this \w+ (?:is|was|has been) )?(\w+)(?: by\b|\s*[.:—–]|$)",
            opening[0].text,
            re.I,
        )
        marks = [
            *re.findall(r"\w+", status)[:1],
            *self.path.split("/")[:-1],
            *re.findall(r"[(\[](\w+)[)\]]", self.document.title),
            banner[1] if banner else "",
        ]
        return (
            any(mark.lower().removesuffix("s") in section_words("historical") for mark in marks)
            or successor.lower() not in _NO_VALUE
            or re.search(r"(?:^|/)(?:change-?log|history)\.\w+$", self.path, re.I) is not None
        )

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_from(self, self.cached("sentences", find_sentences))

    @cached_property
    def english_statements(self) -> list[Statement]:
        """For the rules that read grammar, which would only find nonsense in another language."""
        return self.statements if self.is_english else []

    @cached_property
    def is_english(self) -> bool:
        return self.cached("language", _is_in_english)

    @cached_property
    def keywords(self) -> Literal["declared", "used", ""]:
        """Whether the page marks its requirements with RFC 2119's capitals."""
        prose = " ".join(block.prose for block in self.document.blocks)
        if len(re.findall(r"\b(?:MUST|SHALL|SHOULD)\b", prose)) < _HABIT:
            return ""
        return "declared" if re.search(r"\b(?:RFC[ -]?2119|BCP[ -]?14)\b", prose, re.I) else "used"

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
        return header.text if header else ""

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

    def _read_body_metadata(self) -> None:
        blocks = self.document.blocks
        for block in blocks[:14]:
            if (
                block.kind == "heading"
                and block.text.lower() == "status"
                and blocks[-1] is not block
            ):
                self._add_field("status", blocks[block.number + 1], 0, None)
            elif block.kind != "heading" and all(blocks[n].depth == 1 for n in block.section):
                fields = list(_BODY_FIELD.finditer(block.text[:400]))
                if fields and fields[0].start() == 0:
                    ends = [field.start() for field in fields[1:]]
                    for field, end in zip(fields, [*ends, None], strict=True):
                        self._add_field(field[1], block, field.end(), end)

    def _add_field(self, name: str, block: Block, start: int, end: int | None) -> None:
        if value := block.text[start:end].rstrip():
            span = self.document.span(block, start, start + len(value))
            self.metadata.setdefault(_key(name), Field(value, span))
            self.metadata_blocks.add(block.number)


def _is_in_english(page: Page) -> bool:
    return is_english(" ".join(block.prose[:400] for block in page.document.blocks[:200]))


def _is_bold(block: Block) -> bool:
    return any(
        m.kind == "strong" and m.end - m.start >= len(block.text) - 1 for m in block.marks[:1]
    )


def _key(name: str) -> str:
    return re.sub("[_ ]", "-", name.lower())

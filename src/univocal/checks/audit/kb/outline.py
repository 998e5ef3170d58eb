"""A file's roles, and how its blocks hang together: rows, lists, and what leads into them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from univocal.checks.audit.kb.sections import SectionKind, kind_of
from univocal.markdown.metadata import read_metadata
from univocal.markdown.model import Block, Document
from univocal.project.project import Project

_LONGEST_NAME = 200
_MARKER = re.compile(r"[\s>]*(?:(?P<number>\d+)[.)]|[-*+])\s+(?P<box>\[.\])?")


class Outline:
    def __init__(self, document: Document, project: Project) -> None:
        self.document = document
        self._cache = project.cache
        self.path = document.path
        self.roles = project.roles(self.path)
        self.standing = project.status(self.path)
        self.is_record = self.standing == "record"
        self.is_normative = not self.roles.isdisjoint(("spec", "properties"))
        self.looks_ahead = not self.roles.isdisjoint(("plan", "tasks", "story", "delta"))
        """Whether it may name files that do not exist yet."""
        placement = project.placements.get(self.path)
        self.is_in_framework = bool(placement and placement.files.roles)
        """Whether a layout gave it its role."""
        is_in_specs = "specs" in self.path.split("/") or self.is_in_framework
        self.stands_alone = self.is_normative and not is_in_specs
        """Whether it is the one spec of a knowledge base, or was named as a spec."""
        self.metadata, self.metadata_blocks = read_metadata(document)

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

    @cached_property
    def labels(self) -> dict[int, str]:
        """A line such as `On the free plan:` over a quote or a paragraph, by the block's number."""
        found: dict[int, str] = {}
        for before, block in pairwise(self.document.blocks):
            text = before.text.rstrip()
            if before.quoted and block.quoted and before.number in found:
                found[block.number] = found[before.number]
            elif before.kind == "paragraph" and block.kind == "paragraph":
                is_short, opens_quote = len(text.split()) <= 6, block.quoted and not before.quoted
                is_title = is_short and opens_quote and text[-1:].isalnum()
                if is_title or (text.endswith(":") and (is_short or opens_quote)):
                    found[block.number] = text[-_LONGEST_NAME:]
        return found

    def row(self, block: Block) -> list[Block]:
        return self.rows[block.group, block.row] if block.group else [block]

    def list_marker(self, block: Block) -> re.Match[str] | None:
        """The list's own sign before a block, which its text does not hold."""
        return _MARKER.match(self.document.locate(block, 0, 1).before)

    def is_numbered(self, block: Block) -> bool:
        marker = self.list_marker(block)
        return bool(marker and marker["number"])

    def column_name(self, cell: Block) -> str:
        headers = self.rows.get((cell.group, 0), []) if cell.kind == "cell" else []
        return next((own.text[:_LONGEST_NAME] for own in headers if own.column == cell.column), "")

    def lead_in(self, block: Block) -> Block | None:
        """The text that introduces a block's list or table."""
        if block.parent < 0:
            return None
        lead = self.document.blocks[block.parent]
        nested = lead.kind == "item" and lead.depth < block.depth
        titles = lead.kind == "paragraph" and len(lead.text) < 50 and lead.text[-1:].isalnum()
        introduces = nested or titles or _is_bold(lead) or lead.text.rstrip().endswith(":")
        return lead if introduces and lead.kind != "heading" else None

    def titles_over(self, block: Block) -> Iterator[str]:
        """Its headings, outermost first, then the bold line and the box title over it."""
        yield from (heading.text for heading in self.document.headings(block))
        if block.number in self.captions:
            yield self.captions[block.number]
        if block.title:
            yield block.title

    def kinds_over(self, block: Block) -> list[SectionKind]:
        """The kinds of those titles that have one, outermost first."""
        return [kind for kind in map(kind_of, self.titles_over(block)) if kind]


def _is_bold(own: Block) -> bool:
    return any(m.kind == "strong" and m.end - m.start >= len(own.text) - 1 for m in own.marks[:1])

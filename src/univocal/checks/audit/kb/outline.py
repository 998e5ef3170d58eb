"""A file's roles, and how its blocks hang together: rows, lists, and what leads into them."""

import re
from functools import cached_property
from itertools import pairwise

from univocal.checks.audit.kb.labels import Lead, read_lead, with_keywords_shown
from univocal.checks.audit.kb.sections import SectionKind, kinds_of
from univocal.markdown.metadata import read_metadata
from univocal.markdown.model import Block, Document
from univocal.project.project import Project
from univocal.project.status import LOOKS_AHEAD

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
        self.looks_ahead = not self.roles.isdisjoint(LOOKS_AHEAD)
        placement = project.placements.get(self.path)
        self.is_in_framework = bool(placement and placement.files.roles)
        """Whether a layout gave it its role."""
        is_in_specs = "specs" in self.path.split("/") or self.is_in_framework
        self.stands_alone = self.is_normative and not is_in_specs
        """Whether it is the one spec of a knowledge base, or was named as a spec."""
        self.metadata, self.metadata_blocks = read_metadata(document)

    @cached_property
    def shown_blocks(self) -> list[Block]:
        return list(map(with_keywords_shown, self.document.blocks))

    @cached_property
    def leads(self) -> list[Lead]:
        """By the block's number."""
        return list(map(read_lead, self.shown_blocks))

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
    def _titles(self) -> list[tuple[str, ...]]:
        found, blocks, caption = [], self.document.blocks, ""
        for block in blocks:
            is_caption = block.kind == "paragraph" and _is_bold(block) and _is_short(block)
            caption = "" if is_caption or block.kind == "heading" else caption
            headings = [blocks[number].text for number in block.section]
            found.append((*headings, *filter(None, (caption, block.title))))
            caption = block.text if is_caption else caption
        return found

    @cached_property
    def labels(self) -> dict[int, str]:
        """A line such as `On the free plan:` over a quote or a paragraph, by the block's number."""
        found: dict[int, str] = {}
        for before, block in pairwise(self.document.blocks):
            if before.quoted and block.quoted and before.number in found:
                found[block.number] = found[before.number]
            elif before.kind == block.kind == "paragraph":
                text, opens_quote = before.text.rstrip(), block.quoted and not before.quoted
                is_title = opens_quote and text[-1:].isalnum() and _is_short(before)
                if is_title or (text.endswith(":") and (opens_quote or _is_short(before))):
                    found[block.number] = text[-_LONGEST_NAME:]
        return found

    def row(self, block: Block) -> list[Block]:
        return self.document.rows[block.group, block.row] if block.group else [block]

    def list_marker(self, block: Block) -> re.Match[str] | None:
        """The list's own sign before a block, which its text does not hold."""
        return _MARKER.match(self.document.locate(block, 0, 1).before)

    def is_numbered(self, block: Block) -> bool:
        marker = self.list_marker(block)
        return bool(marker and marker["number"])

    def column_name(self, cell: Block) -> str:
        headers = self.document.rows.get((cell.group, 0), []) if cell.kind == "cell" else []
        return next((own.text[:_LONGEST_NAME] for own in headers if own.column == cell.column), "")

    def lead_in(self, block: Block) -> Block | None:
        """The text that introduces a block's list or table."""
        lead = self.document.blocks[block.parent]
        if block.parent < 0 or lead.kind == "heading":
            return None
        nested = lead.kind == "item" and lead.depth < block.depth
        titles = lead.kind == "paragraph" and len(lead.text) < 50 and lead.text[-1:].isalnum()
        introduces = nested or titles or lead.text.rstrip().endswith(":") or _is_bold(lead)
        return lead if introduces else None

    def titles_over(self, block: Block) -> tuple[str, ...]:
        """Its headings, outermost first, then the bold line and the box title over it."""
        return self._titles[block.number]

    def kinds_over(self, block: Block) -> list[SectionKind]:
        """The kinds of those titles that have one, outermost first."""
        return kinds_of(self._titles[block.number])


def _is_short(own: Block) -> bool:
    return len(own.text.split()) <= 6


def _is_bold(own: Block) -> bool:
    return any(m.kind == "strong" and m.end - m.start >= len(own.text) - 1 for m in own.marks[:1])

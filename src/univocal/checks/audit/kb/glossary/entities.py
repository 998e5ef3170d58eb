"""The entities that a spec lists under `## Entities`."""

import re

from univocal.checks.audit.kb.glossary.definitions import (
    Definition,
    cached_definitions,
    read_entries,
)
from univocal.checks.audit.kb.page import Page

_HEADING = re.compile(r"[\d. ]*(?:key |domain |core |data )?entities\b", re.I)


def has_entities_section(page: Page) -> bool:
    return bool(_sections(page))


def read_entities(page: Page) -> list[Definition]:
    return cached_definitions(page, "entities", _read)


def _sections(page: Page) -> set[int]:
    return {
        b.number for b in page.document.blocks if b.kind == "heading" and _HEADING.match(b.text)
    }


def _read(page: Page) -> list[Definition]:
    blocks, sections = page.document.blocks, _sections(page)
    under = [block for block in blocks if not sections.isdisjoint(block.section)]
    entries = read_entries(
        page, [block for block in under if block.kind != "item" or block.depth == 1]
    )
    # What stands under an entity's own heading are its fields.
    headed = {entry.block.number for entry in entries if entry.block.kind == "heading"}
    return [entry for entry in entries if headed.isdisjoint(entry.block.section)]

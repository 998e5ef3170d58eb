"""The entities that a spec lists under `## Entities`."""

import re

from univocal.checks.audit.kb.glossary.definitions import Definition, read_entries
from univocal.checks.audit.kb.page import Page

_HEADING = re.compile(r"[\d. ]*(?:key |domain |core |data )?entities\b", re.I)


def read_entities(page: Page) -> list[Definition]:
    blocks = page.document.blocks
    sections = {b.number for b in blocks if b.kind == "heading" and _HEADING.match(b.text)}
    under = [block for block in blocks if not sections.isdisjoint(block.section)]
    entries = read_entries(page, [b for b in under if b.kind != "item" or b.depth == 1])
    # What stands under an entity's own heading are its fields.
    headed = {entry.block.number for entry in entries if entry.block.kind == "heading"}
    return [entry for entry in entries if headed.isdisjoint(entry.block.section)]

"""The entities that a spec lists under `## Entities`."""

import re

from univocal.checks.audit.definitions import Definition, read_entries
from univocal.checks.audit.page import Page

_HEADING = re.compile(r"[\d. ]*(?:key |domain |core |data )?entities\b", re.I)


def read_entities(page: Page) -> list[Definition] | None:
    """None when the page has no such section."""
    blocks = page.document.blocks
    sections = {b.number for b in blocks if b.kind == "heading" and _HEADING.match(b.text)}
    if not sections:
        return None
    under = [block for block in blocks if not sections.isdisjoint(block.section)]
    entries = read_entries(
        page, [block for block in under if block.kind != "item" or block.depth == 1]
    )
    # What stands under an entity's own heading are its fields.
    headed = {entry.block.number for entry in entries if entry.block.kind == "heading"}
    return [entry for entry in entries if headed.isdisjoint(entry.block.section)]

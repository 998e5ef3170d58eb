"""A page's status and dates: its frontmatter, and lines such as `**Status**: draft`."""

import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.markdown.model import Block, Document, Field

_FIELD = lazy(
    r"\W*(last[-_ ]?(?:updated|modified|reviewed)|updated|date|status|owner|authors?|version"
    r"|superseded[-_ ]by|supersedes)\s*:\s*(?=\S)",
    re.I,
)
OPENING_BLOCKS = 14
_REACH = 400


def read_metadata(document: Document) -> tuple[dict[str, Field], set[int]]:
    """The fields by key, such as `last-updated`, and the numbers of the blocks that hold any."""
    fields = {_key(name): field for name, field in document.metadata.items()}
    numbers = set()
    for name, block, start, end in _fields_in_body(document):
        if value := block.text[start:end].rstrip():
            span = document.span(block, start, start + len(value))
            fields.setdefault(_key(name), Field(value, span))
            numbers.add(block.number)
    return fields, numbers


def _fields_in_body(document: Document) -> Iterator[tuple[str, Block, int, int | None]]:
    """Each field's name, and where its value stands."""
    blocks = document.blocks
    for block in blocks[:OPENING_BLOCKS]:
        is_opening = not block.section or blocks[block.section[-1]].depth == 1
        if block.kind == "heading":
            if block.text.lower() == "status" and block is not blocks[-1]:
                yield "status", blocks[block.number + 1], 0, None
        elif block.kind == "cell":
            beside = blocks[block.number + 1 : block.number + 2]
            names_status = block.text.rstrip(":") == "Status" and not block.column
            is_one_value = beside and beside[0].column == 1 and "," not in beside[0].text[:20]
            if names_status and is_opening and is_one_value:
                yield "status", beside[0], 0, None
        elif is_opening and _FIELD.match(block.text, 0, _REACH):
            found = list(_FIELD.finditer(block.text, 0, _REACH))
            ends = [*(field.start() for field in found[1:]), None]
            for field, end in zip(found, ends, strict=True):
                yield field[1], block, field.end(), end


def _key(name: str) -> str:
    return name.lower().replace("_", "-").replace(" ", "-")

"""Making edits in a file's bytes, and parsing the result to see that only the words changed."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import count

from univocal.core.errors import UnreadableError
from univocal.decisions.forms import straight
from univocal.fix.edits import Edit
from univocal.fix.model import Splice, spliced
from univocal.markdown.model import Document
from univocal.markdown.parse import parse_file
from univocal.repo.encoding import decode

# Each trial parses the whole file, and an unsafe edit takes several trials to find.
_BYTES_TO_TRY = 4 * 1024 * 1024
_FEWEST_TRIALS = 64
NOT_WRITABLE = "writing it back would change other bytes; save it as UTF-8"


def apply(content: bytes, edits: list[Edit]) -> bytes:
    return with_splices(content, [splice for edit in edits for splice in edit.in_source])


def with_splices(content: bytes, in_source: list[Splice]) -> bytes:
    """Raises UnicodeEncodeError. Offsets count a line end as one character, whatever it is."""
    file = decode(content)
    pairs = [found.start() - n for n, found in enumerate(re.finditer("\r\n", file.saved))]
    splices = [
        Splice(start + bisect_left(pairs, start), end + bisect_left(pairs, end), text)
        for start, end, text in in_source
    ]
    return file.mark + spliced(file.saved, splices).encode(file.encoding)


def safe_edits(document: Document, content: bytes, edits: list[Edit]) -> list[Edit]:
    """Those of the edits that can be made together. Raises UnreadableError if too many cannot."""
    trials = count()
    most_trials = max(_BYTES_TO_TRY // (len(content) + 1), _FEWEST_TRIALS)

    def extended(accepted: list[Edit], tried: list[Edit]) -> list[Edit]:
        if next(trials) > most_trials:
            raise UnreadableError("too many of the new terms would change its markup")
        if not tried or _is_safe(document, content, accepted + tried):
            return accepted + tried
        if len(tried) == 1:
            return accepted
        half = len(tried) // 2
        return extended(extended(accepted, tried[:half]), tried[half:])

    return extended([], edits)


def _is_safe(document: Document, content: bytes, edits: list[Edit]) -> bool:
    try:
        result = parse_file(document.path, apply(content, edits))
    except UnreadableError:
        return False
    by_block: dict[int, list[Splice]] = {}
    for edit in edits:
        by_block.setdefault(edit.use.block.number, []).extend(edit.in_text)
    expected = [straight(spliced(b.text, by_block.get(b.number, []))) for b in document.blocks]
    return [b.text for b in result.blocks] == expected and _frame(result) == _frame(document)


def _frame(document: Document) -> object:
    """All of a document but its words."""
    return (
        [(b.kind, b.section, b.depth, b.group, b.row, b.column, b.quoted) for b in document.blocks],
        [[(mark.kind, mark.target) for mark in block.marks] for block in document.blocks],
        {key: key == "description" or field.value for key, field in document.metadata.items()},
        [comment.text for comment in document.comments],
        document.html_ids,
        [notice.message for notice in document.notices if "frontmatter" in notice.message],
    )

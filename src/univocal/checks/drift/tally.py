"""All that drift needs of one file, as plain data that depends on its content alone."""

import re
from collections import Counter
from itertools import accumulate

from univocal.documents.model import Document

Tally = tuple[str, str, dict[str, int], list[int], list[str], set[str]]
"""The prose, a block a line; the same with only words and spaces; the count of each word as
written; each block's offset; each block's kind; the words in code spans."""

_NOT_IN_A_WORD = re.compile(r"[^\w -]")
_CODE_WORD = re.compile(r"\w[\w-]*")


def tally(document: Document) -> Tally:
    blocks = document.blocks
    lines = [block.prose for block in blocks]
    prose = "\n".join(lines)
    # One space for one character, so that a word's offset is the same in both texts.
    spaced = _NOT_IN_A_WORD.sub(" ", prose)
    starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
    code = [b.text[m.start : m.end] for b in blocks for m in b.marks if m.kind == "code"]
    return (
        prose,
        spaced,
        dict(Counter(spaced.split())),
        starts,
        [block.kind for block in blocks],
        set(_CODE_WORD.findall(" ".join(code))),
    )

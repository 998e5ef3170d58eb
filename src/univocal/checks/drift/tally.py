"""All that drift needs of one file, as plain data that depends on its content alone."""

import re
from collections import Counter
from itertools import accumulate

from univocal.documents.model import Document

Tally = tuple[str, str, dict[str, int], list[int], list[str], set[str]]
"""The prose, a block a line; the same with only words and spaces; the count of each word as
written; each block's offset; each block's kind; the words in code spans and in
the host names of links."""

_ONLY_WORDS = bytes(c if chr(c).isalnum() or chr(c) in "_-" else ord(" ") for c in range(256))
_CODE_WORD = re.compile(r"\w[\w-]*")
_HOST = re.compile(r"://([\w.-]+)")


def tally(document: Document) -> Tally:
    blocks = document.blocks
    lines = [block.prose for block in blocks]
    prose = "\n".join(lines)
    # One byte for one character, so that a word's offset is the same in both texts.
    spaced = prose.encode("latin-1", "replace").translate(_ONLY_WORDS).decode("latin-1")
    starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
    marked = [block for block in blocks if block.marks]
    code = [b.text[m.start : m.end] for b in marked for m in b.marks if m.kind == "code"]
    code += _HOST.findall(" ".join([mark.target for block in marked for mark in block.marks]))
    return (
        prose,
        spaced,
        dict(Counter(spaced.split())),
        starts,
        [block.kind for block in blocks],
        set(_CODE_WORD.findall(" ".join(code))),
    )

"""All that drift needs of one file, as plain data that depends on its content alone."""

import re
import sys
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from univocal.documents.model import Block, Document
from univocal.language.lists import word_set
from univocal.language.words import FUNCTION_WORDS

BREAK = "."
"""Stands for any punctuation, code or end of a block."""
FOREIGN_WORDS = word_set("drift-other-languages")

_BREAKS = bytes(c if chr(c).isalnum() or chr(c) in "_- " else ord("\n") for c in range(256))
_ACCENTED_LEAD_BYTES = b"\xc3\xc4\xc5\xc8"  # In UTF-8.
_FEWEST_ACCENTED = 8
_CODE_WORD = re.compile(r"\w[\w-]*")
_HOST = re.compile(r"://([\w.-]+)")


class Tally(NamedTuple):
    prose: str
    """A block a line."""
    words: list[str]
    """As written, with BREAK wherever more than a space parts two, and at the end."""
    starts: list[int]
    """Each block's offset in `prose`."""
    kinds: list[str]
    lots: bytes
    """For each block, a random byte that its text decides, to draw a sample by."""
    code: tuple[str, ...]
    """The words in code spans, and in the host names of links."""
    foreign_words: int
    is_foreign: bool


def tally(document: Document) -> Tally:
    blocks = document.blocks
    lines = [block.prose for block in blocks]
    prose = "\n".join(lines)
    words = _words(prose)
    foreign = 0 if FOREIGN_WORDS.isdisjoint(words) else sum(map(FOREIGN_WORDS.__contains__, words))
    signs = foreign + _accented_letters(prose)
    return Tally(
        prose,
        words,
        starts=list(accumulate([len(line) + 1 for line in lines], initial=0)),
        kinds=[block.kind for block in blocks],
        lots=bytes([crc32(line.encode()) & 0xFF for line in lines]),
        code=_code_words(blocks),
        foreign_words=foreign,
        is_foreign=signs > 0 and signs > sum(map(FUNCTION_WORDS.__contains__, words)),
    )


def _accented_letters(prose: str) -> int:
    """They tell languages that no list has, unless they are as few as in "café" or a name."""
    count = 0 if prose.isascii() else sum(map(prose.encode().count, _ACCENTED_LEAD_BYTES))
    return count if count >= _FEWEST_ACCENTED else 0


def _code_words(blocks: list[Block]) -> tuple[str, ...]:
    marks = [(block.text, mark) for block in blocks for mark in block.marks]
    code = {text[mark.start : mark.end] for text, mark in marks if mark.kind == "code"}
    code.update(_HOST.findall(" ".join(mark.target for _, mark in marks)))
    return tuple(map(sys.intern, set(_CODE_WORD.findall(" ".join(code)))))


@lru_cache(maxsize=512)  # Copies of a page often differ in their frontmatter alone.
def _words(prose: str) -> list[str]:
    broken = prose.encode("latin-1", "replace").translate(_BREAKS).decode("latin-1")
    stretches = filter(None, broken.replace("  ", "\n").split("\n"))
    # Interned, a word is stored and hashed once, also in the cache.
    return list(map(sys.intern, f" {BREAK} ".join([*stretches, ""]).split()))

"""All that drift needs of one file, as plain data that depends on its content alone."""

import re
import sys
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from univocal.english.detection import FOREIGN_WORDS, is_english
from univocal.markdown.model import Block, Document

BREAK = "."
"""Stands for any punctuation, code or end of a block."""
WORD_CHARACTERS = "0-9A-Za-z_À-ÖØ-öø-\u024f\u1e00-\u1eff-"
"""Of the Latin script, so that a name stands out in Chinese or Russian text."""
TOKEN = re.compile(f"(?!-)[{WORD_CHARACTERS}]+")
"""A word or an identifier, without the hyphens that open a flag."""

_GAP = re.compile(f"(?:[^ {WORD_CHARACTERS}]|  )[^{WORD_CHARACTERS}]*")
_NAME = re.compile(r"[a-z] ([A-Z][A-Za-z]+(?: [A-Z][a-z]+)?)(?![\w-]| [A-Z0-9])")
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
    names: list[str]
    """Each word, or pair of words, that has a capital after a lower-case word in running text."""
    has_foreign_words: bool
    is_english: bool
    """Of its words in the Latin script: only those could be mistaken for English."""

    @property
    def outline(self) -> tuple[int, bool]:
        """What every run needs of every file: the size of its prose, and whether it is English."""
        return len(self.prose), self.is_english


def tally(document: Document) -> Tally:
    blocks = document.blocks
    lines = [block.prose for block in blocks]
    prose = "\n".join(lines)
    # Interned, a word is stored and hashed once, also in the cache.
    words = list(map(sys.intern, _GAP.sub(f" {BREAK} ", f"{prose}\n").split()))
    return Tally(
        prose,
        words,
        starts=list(accumulate([len(line) + 1 for line in lines], initial=0)),
        kinds=[block.kind for block in blocks],
        lots=bytes([crc32(line.encode()) & 0xFF for line in lines]),
        code=_code_words(blocks),
        names=_names(blocks),
        has_foreign_words=not FOREIGN_WORDS.isdisjoint(words),
        is_english=is_english(" ".join(words)),
    )


def _names(blocks: list[Block]) -> list[str]:
    running = "\n".join(block.prose for block in blocks if block.kind in ("paragraph", "item"))
    return [sys.intern(name) for name in _NAME.findall(running) if not name.isupper()]


def _code_words(blocks: list[Block]) -> tuple[str, ...]:
    marks = [(block.text, mark) for block in blocks for mark in block.marks]
    code = {text[mark.start : mark.end] for text, mark in marks if mark.kind == "code"}
    code.update(_HOST.findall(" ".join(mark.target for _, mark in marks)))
    return tuple(map(sys.intern, set(TOKEN.findall(" ".join(code)))))

"""All that drift needs of one file, as plain data that depends on its content alone."""

import re
import sys
from itertools import accumulate

from univocal.documents.model import Document
from univocal.language.lists import word_set
from univocal.language.words import FUNCTION_WORDS

Tally = tuple[str, list[str], list[int], list[str], frozenset[str], int, bool]
"""The prose, a block a line; its words as written, with BREAK wherever more than a space parts
two, and last; each block's offset; each block's kind; the words in code spans and in the host names of
links; how many words are of another language; and whether those prevail."""

BREAK = "."
FOREIGN_WORDS = word_set("drift-other-languages")

_BREAKS = bytes(c if chr(c).isalnum() or chr(c) in "_- " else ord("\n") for c in range(256))
_CODE_WORD = re.compile(r"\w[\w-]*")
_HOST = re.compile(r"://([\w.-]+)")


def tally(document: Document) -> Tally:
    rows = document.rows()
    lines = [row[3] for row in rows]
    prose = "\n".join(lines)
    words = _words(prose)
    foreign = sum(map(FOREIGN_WORDS.__contains__, words))
    is_foreign = foreign > 0 and foreign > sum(map(FUNCTION_WORDS.__contains__, words))
    starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
    marks = [(row[2], mark) for row in rows for mark in row[4]]
    code = {text[start:end] for text, (kind, start, end, _, _) in marks if kind == "code"}
    code.update(_HOST.findall(" ".join([target for _, (_, _, _, target, _) in marks])))
    code_words = frozenset(map(sys.intern, _CODE_WORD.findall(" ".join(code))))
    return prose, words, starts, [row[1] for row in rows], code_words, foreign, is_foreign


def _words(prose: str) -> list[str]:
    broken = prose.encode("latin-1", "replace").translate(_BREAKS).decode("latin-1")
    stretches = filter(None, broken.replace("  ", "\n").split("\n"))
    # Interned, a word is stored and hashed once, also in the cache.
    return list(map(sys.intern, f" {BREAK} ".join([*stretches, ""]).split()))

"""The corpus as a stream of words, to screen pairs in before their uses are looked up."""

import re
from collections.abc import Iterator, Set
from itertools import compress, count, pairwise
from math import log2

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.tally import BREAK
from univocal.checks.drift.corpus.uses import FileWords
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS

GRAMMAR = FUNCTION_WORDS | {BREAK}
DETERMINERS = word_set("function-words", "determiners") - {"that"}
MARGIN = 8
"""So many breaks pad each end, so that a look to either side needs no check."""

MOST_CHARACTERS = 400_000
_LONGEST_BLOCK = 2_000
_GAP = re.compile(r"[^a-z0-9 _'-][^a-z0-9_'-]*")


class Sample:
    """All of a small corpus, and some blocks of a large one."""

    def __init__(self, inventory: Inventory) -> None:
        if inventory.size <= MOST_CHARACTERS:
            text = "\n".join(file.prose for file in inventory.files)
        else:
            text = "\n".join(_drawn(inventory.files, MOST_CHARACTERS / inventory.size))
        margin = [BREAK] * MARGIN
        self.words = margin + _GAP.sub(f" {BREAK} ", text.lower()).split() + margin

    def places(self, wanted: Set[str]) -> Iterator[int]:
        return compress(count(), map(wanted.__contains__, self.words))

    def content(self, at: int, step: int, most: int) -> tuple[str, ...]:
        """The nearest content words of its clause, on the side that `step` walks to."""
        found: tuple[str, ...] = ()
        for word in self.words[at + step : at + step * (most + 4) : step]:
            if word not in GRAMMAR:
                found += (word,)
            if word == BREAK or len(found) == most:
                break
        return found


def _drawn(files: list[FileWords], share: float) -> Iterator[str]:
    """Blocks by their own text, and in steps of size, so that one edit does not redraw the rest."""
    stepped = 2 ** (round(3 * log2(share)) / 3)
    is_drawn = bytes(lot < 256 * stepped for lot in range(256))
    for file in files:
        for start, end in compress(pairwise(file.starts), file.tally.lots.translate(is_drawn)):
            yield file.prose[start : min(end - 1, start + _LONGEST_BLOCK)]

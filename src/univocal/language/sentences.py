"""Splitting prose into sentences."""

import re
from collections.abc import Iterator

_END = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["')\]]*+\s++(?=[^a-z\s])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|approx|incl|fig|eq|resp|viz|mr|mrs|dr|st|al)|\b[a-z]\.[a-z])$", re.I
)


def sentence_spans(prose: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence in one block's prose, without the space around it."""
    start = len(prose) - len(prose.lstrip())
    for end in _END.finditer(prose):
        if not _ABBREVIATION.search(prose[max(start, end.start() - 8) : end.start()]):
            yield start, end.start() + len(end[0].rstrip())
            start = end.end()
    if start < (last := len(prose.rstrip())):
        yield start, last

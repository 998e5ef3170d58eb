"""Splitting prose into sentences."""

import re
from collections.abc import Iterator

_END = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["')\]]*+\s++(?=[^a-z\s])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|approx|incl|fig|eq|resp|viz|mr|mrs|dr|st|al)|\b[a-z]\.[a-z])$", re.I
)
_REACH = 400


def sentence_spans(prose: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence in one block's prose, without the space around it."""
    start = len(prose) - len(prose.lstrip())
    for end in _END.finditer(prose):
        if not _ABBREVIATION.search(prose[max(start, end.start() - 8) : end.start()]):
            yield start, end.start() + len(end[0].rstrip())
            start = end.end()
    if start < (last := len(prose.rstrip())):
        yield start, last


def sentence_around(prose: str, start: int, end: int) -> tuple[int, int]:
    """The extent of the sentence that holds `prose[start:end]`, cut short where it is very long."""
    first = start - len(prose[max(start - _REACH, 0) : start].rpartition("\n")[2])
    line = prose[first : end + _REACH].partition("\n")[0]
    around = [(first + a, first + b) for a, b in sentence_spans(line) if first + b > start]
    return next(((around[0][0], last) for _, last in around if last >= end), (start, end))


def opens_sentence(before: str) -> bool:
    """Whether the word after this prose is the first of a sentence, or follows a colon."""
    *_, (start, _) = sentence_spans(f"{before}A")
    return not re.search(r"[a-zA-Z\0]", before[start:].rpartition(": ")[2])

"""A document as sections of source text, and the sections that are most like one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

from univocal.english.words import FUNCTION_WORDS, lemma
from univocal.markdown.model import Document

CHARACTERS_A_TOKEN = 3.5
"""Markdown with code in it takes more tokens than plain English."""
_LONGEST = 6_000
_WORD = re.compile(r"[^\W\d_][\w-]+")


class Section(NamedTuple):
    path: str
    line: int
    text: str
    """Whole lines of the source."""

    @property
    def tokens(self) -> int:
        """With the tag that goes around it."""
        return tokens_of(f"{self.text}{self.path}") + 12


def tokens_of(text: str) -> int:
    return round(len(text.encode(errors="replace")) / CHARACTERS_A_TOKEN)


def sections_of(document: Document) -> list[Section]:
    lines = re.findall(r".*\n|.+", document.source)
    headings = (document.locate(b, 0, 1).line - 1 for b in document.blocks if b.kind == "heading")
    edges = sorted({0, *headings, len(lines)})
    return [
        Section(document.path, first + 1, "".join(lines[first:end]))
        for start, stop in pairwise(edges)
        for first, end in pairwise(_cuts(lines, start, stop))
    ]


def _cuts(lines: list[str], start: int, stop: int) -> Iterator[int]:
    """A long section is cut at a blank line, or in a long table at any line."""
    yield start
    size = 0
    for at in range(start, stop):
        if size > _LONGEST * (2 if lines[at - 1].strip() else 1):
            yield at
            size = 0
        size += len(lines[at])
    yield stop


class Neighbours:
    """By TF-IDF, which finds the other side of a conflict as often as embeddings do."""

    def __init__(self, sections: list[Section]) -> None:
        self._sections = sections
        counts = [Counter(_content_words(section.text)) for section in sections]
        spread = Counter(word for own in counts for word in own)
        self._weights: dict[Section, dict[str, float]] = {}
        self._holders: dict[str, list[tuple[int, float]]] = {}
        for number, own in enumerate(counts):
            raw = {w: (1 + log(n)) * log(1 + len(sections) / spread[w]) for w, n in own.items()}
            length = sqrt(sum(weight**2 for weight in raw.values()))
            self._weights[sections[number]] = {w: weight / length for w, weight in raw.items()}
            for word, weight in raw.items():
                self._holders.setdefault(word, []).append((number, weight / length))

    def nearest(self, section: Section, most: int) -> list[Section]:
        scores: dict[int, float] = {}
        for word, weight in self._weights[section].items():
            for number, other in self._holders[word]:
                scores[number] = scores.get(number, 0) + weight * other
        ranked = (self._sections[n] for n in sorted(scores, key=lambda n: (-scores[n], n)))
        return [other for other in ranked if other.text != section.text][:most]


def _content_words(text: str) -> Iterator[str]:
    return (lemma(word) for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS)

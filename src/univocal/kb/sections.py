"""What a heading or label says about the text under it."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Literal

from univocal.language.lists import lines
from univocal.language.words import FUNCTION_WORDS, WORD, singular

Standing = Literal["binding", "introductory", "aside"]

IDENTIFIER = re.compile(r"(?:[\w-]{1,40}/)?(?:[A-Z]{1,8}-?){1,3}\d{1,5}(?:\.\d+)*[a-z]?\b")
"""The id of a requirement or property: P1, FR-012, AC-3.2."""

_NUMBERING = re.compile(r"^\W*(?:(?:[A-Z]\.)?\d+(?:\.\d+)*[.):]?\s+)?")
_PARTS = re.compile(r"[,:/&()—–]| - | and | or ")


@cache
def section_words(name: str) -> frozenset[str]:
    """A list from `sections.txt`, each entry as `normal_words` gives it."""
    entries = (entry for line in lines("sections", name) for entry in line.split(", "))
    return frozenset(" ".join(normal_words(entry)) for entry in entries)


def normal_words(heading: str) -> list[str]:
    return [singular(word) for word in WORD.findall(_NUMBERING.sub("", heading).lower())]


@lru_cache(maxsize=4096)
def standing(heading: str) -> Standing:
    """`Design rationale` and `Risks of caching` are asides; `Risk scoring` is not."""
    if IDENTIFIER.match(heading):
        return "binding"
    names = {name for part in _PARTS.split(heading[:200]) for name in _names(normal_words(part))}
    if names & section_words("aside"):
        return "aside"
    return "introductory" if names & section_words("introductory") else "binding"


def _names(words: list[str]) -> set[str]:
    """The whole phrase, and the endings of its head: the words up to the first that qualifies."""
    ends = (
        at
        for at, word in enumerate(words)
        if at and (word in FUNCTION_WORDS or word.endswith(("ed", "found")) or word.isdigit())
    )
    head = words[:1] if words[:1] == ["why"] else words[: next(ends, len(words))]
    return {" ".join(words), " ".join(head[-2:]), " ".join(head[-1:])}

"""What a heading or label says about the text under it."""

import re
from functools import cache, lru_cache
from typing import Literal

from univocal.english.lists import lines, word_set
from univocal.english.words import WORD, singular

SectionKind = Literal["disowned", "past", "aside", "introductory", "requirements", ""]
_KINDS: tuple[SectionKind, ...] = ("disowned", "past", "aside", "introductory", "requirements")

IDENTIFIER = re.compile(r"(?:[\w-]{1,40}/)?(?:[A-Z]{1,8}[-_]?){1,3}\d{1,5}(?:\.\d+)*[a-z]?\b")
"""The id of a requirement or property: P1, FR-012, AC-3.2."""

_NUMBERING = re.compile(r"^\W*(?:(?:[A-Z]\.)?\d+(?:\.\d+)*[.):]?\s+|[IVX]+\.\s+)?")
_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_AFTER_THE_NAME = re.compile(r"(?:of|for|in|to|on|from|with|about|considered|found|\d+|[a-z])\b")


@cache
def section_words(name: str) -> frozenset[str]:
    return frozenset(entry for line in lines("sections", name) for entry in line.split(", "))


_KIND_OF_PHRASE = {phrase: kind for kind in _KINDS[::-1] for phrase in section_words(kind)}


def normal_words(heading: str) -> list[str]:
    return [singular(word) for word in WORD.findall(_NUMBERING.sub("", heading).lower())]


@lru_cache(maxsize=256)
def kinds_of(titles: tuple[str, ...]) -> list[SectionKind]:
    return [kind for kind in map(kind_of, titles) if kind]


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> SectionKind:
    """`Design rationale` and `Risks of caching` are asides; `Credit risk` is a subject."""
    heading = heading[:200]
    if kind := _KIND_OF_PHRASE.get(" ".join(normal_words(heading))):
        return kind
    for kind in map(_kind_of_name, _REMARK.findall(heading)):
        if kind in ("disowned", "past"):
            return kind  # As in `Offline mode (future)`.
    name = re.split(r"[:—–]| - ", _REMARK.sub("", heading))[0]
    kinds = [_kind_of_name(part) for part in re.split(r"[,/&]| and | or ", name)]
    # `Goals / Non-goals` and `History and search` set nothing aside.
    return max(kinds, key=_KINDS.index) if all(kinds) else ""


def _kind_of_name(name: str) -> SectionKind:
    words = normal_words(name)
    if words[:1] == ["why"] or (words[:1] == ["option"] and words[1:] and len(words[1]) <= 2):
        return "aside" if words[0] == "why" else "disowned"
    for start, word in enumerate(words):
        for end in range(len(words), start, -1):
            ends_name = end == len(words) or _AFTER_THE_NAME.fullmatch(words[end])
            if ends_name and (kind := _KIND_OF_PHRASE.get(" ".join(words[start:end]))):
                return kind
        if word not in word_set("sections", "qualifiers"):
            break
    return ""

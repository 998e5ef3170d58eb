"""Finding the phrases of `vague.txt` where they are used, and not quoted or part of a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.english.lists import sections

_SHORTHANDS = {
    "{be}": r"(?:be|is|are|feels?|stays?|remains?) (?:[a-z]+ly |very |always )?(?:[a-z]+(?:,"
    r"| and) ){0,2}?",
    "{end}": r"(?= ?[.,;:!)—]| (?:and|or|but|for|on|in|under|at|when|even|with|to|enough|across"
    r"|against)\b|$)",
}
_OWN_REPLACEMENT = "___ (a number and its unit, or the condition)"
_LOOK_BEHIND = 20
_RESTRICTS = re.compile(r"\b(?:only|no|none|nothing|at most|neither)\b[^.;:]*$", re.I)
_NOT_A_HEDGE = re.compile(r" (?:not|never|only|\d)", re.I)


class Hit(NamedTuple):
    phrase: str
    start: int
    end: int
    family: str
    tier: str
    replacement: str


class _Entry(NamedTuple):
    pattern: str
    section: str
    replacement: str


class PhraseFinder:
    def __init__(self, own_phrases: tuple[str, ...]) -> None:
        own = [_Entry(re.escape(_lower(p)), "project", _OWN_REPLACEMENT) for p in own_phrases]
        # Longer phrases first, so that "as quickly as possible" is not read as "quickly".
        known = sorted(_read_entries(), key=lambda e: not e.section.startswith(("escape", "time")))
        self._entries = own + known

    def find(self, statement: Statement) -> Iterator[Hit]:
        offset = max(statement.start - _LOOK_BEHIND, 0)
        lowered = _lower(statement.block.prose[offset : statement.end])
        for found in self._pattern.finditer(lowered, statement.start - offset):
            name = str(found.lastgroup)
            entry = self._entries[int(name[1:])]
            # After "be", the phrase is the entry's own group, the last before its marker.
            follows_be = entry.pattern.startswith(_SHORTHANDS["{be}"])
            group = self._pattern.groupindex[name] - 1 if follows_be else 0
            start, end = (offset + at for at in found.span(group))
            family, _, tier = entry.section.partition(", ")
            phrase = statement.block.prose[start:end]
            hit = Hit(phrase, start, end, family, tier, entry.replacement)
            if not statement.is_quoted(start) and not _is_exact(statement, hit):
                yield hit

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # Ignoring case, or opening each choice with a group, makes the search four times as slow.
        choices = "|".join(f"(?:{e.pattern})(?P<p{n}>)" for n, e in enumerate(self._entries))
        return re.compile(rf"(?<![\w/.-])(?=\w)(?:{choices})(?![\w/-]|\.\w)")


def _lower(text: str) -> str:
    """Of the same length: `İ` alone has a lower case of two characters."""
    return text.replace("İ", "i").lower()


def _read_entries() -> Iterator[_Entry]:
    replacement = ""
    for section, lines in sections("vague").items():
        for line in lines:
            pattern, _, own = line.partition(" => ")
            replacement = own or replacement
            for shorthand, meaning in _SHORTHANDS.items():
                pattern = pattern.replace(shorthand, meaning)
            yield _Entry(pattern, section, replacement)


def _is_exact(statement: Statement, hit: Hit) -> bool:
    """Names, RFC 2119 keywords, prohibitions, grants of permission, and other senses."""
    prose, phrase = statement.block.prose, hit.phrase
    in_name = hit.start > statement.start or prose[hit.end + 1 : hit.end + 2].isupper()
    if phrase[0].isupper() and in_name and not phrase.isupper():
        return True
    before = prose[max(statement.start, hit.start - 20) : hit.start].lower()
    if phrase.lower() in ("appropriate", "suitable") and before.endswith(
        ("the ", "its ", "their ")
    ):
        return True  # It means the matching one.
    if phrase.lower() == "as required" and hit.family == "escape":
        return not phrase.endswith("required")
    if phrase.lower() != "may":
        return False
    restricted = _RESTRICTS.search(prose[statement.start : hit.start])
    return phrase != "may" or bool(restricted or _NOT_A_HEDGE.match(prose, hit.end))

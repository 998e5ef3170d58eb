"""Finding the phrases of `vague.txt` where they are used, and not quoted or part of a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.statements import Statement
from univocal.language.lists import sections

_SHORTHANDS = {
    "{be}": r"(?:be|is|are|feels?|stays?|remains?) (?:[a-z]+ly |very |always )?(?:[a-z]+(?:,"
    r"| and) ){0,2}?",
    "{end}": r"(?= ?[.,;:!)—]| (?:and|or|but|for|on|in|under|at|when|even|with|to|enough|across"
    r"|against)\b|$)",
}
_OWN_REPLACEMENT = "___ (a number and its unit, or the condition)"
_NOT_A_HEDGE = re.compile(r" (?:not|never|only|\d)", re.I)


class Hit(NamedTuple):
    phrase: str
    start: int
    end: int
    family: str
    harmless: bool
    """Whether the phrase is so often harmless that it never blocks."""
    needs_modal: bool
    """Whether it is harmless in a description, and blocks only after must, shall or should."""
    replacement: str


class _Entry(NamedTuple):
    pattern: str
    section: str
    replacement: str


class PhraseFinder:
    def __init__(self, own_phrases: tuple[str, ...]) -> None:
        self._entries = [_Entry(re.escape(p), "project", _OWN_REPLACEMENT) for p in own_phrases]
        # Longer phrases first, so that "as quickly as possible" is not read as "quickly".
        self._entries += sorted(
            _read_entries(), key=lambda e: not e.section.startswith(("escape", "time"))
        )
        choices = "|".join(f"(?P<p{n}>{entry.pattern})" for n, entry in enumerate(self._entries))
        self._pattern = re.compile(rf"(?<![\w/.-])(?=\w)(?:{choices})(?![\w/-]|\.\w)", re.I)

    def find(self, statement: Statement) -> Iterator[Hit]:
        for found in self._pattern.finditer(statement.block.prose, statement.start, statement.end):
            name = str(found.lastgroup)
            entry, group = self._entries[int(name[1:])], self._pattern.groupindex[name]
            start, end = found.span(group + entry.pattern.startswith(_SHORTHANDS["{be}"]))
            phrase = found.string[start:end]
            if not statement.is_quoted(start) and not _is_exact(statement, phrase, start, end):
                family, _, tier = entry.section.partition(", ")
                yield Hit(
                    phrase,
                    start,
                    end,
                    family,
                    tier == "often harmless",
                    tier == "after must",
                    entry.replacement,
                )


def _read_entries() -> Iterator[_Entry]:
    replacement = ""
    for section, lines in sections("vague").items():
        for line in lines:
            pattern, _, own = line.partition(" => ")
            replacement = own or replacement
            for shorthand, meaning in _SHORTHANDS.items():
                pattern = pattern.replace(shorthand, meaning)
            yield _Entry(pattern, section, replacement)


def _is_exact(statement: Statement, phrase: str, start: int, end: int) -> bool:
    """Names, RFC 2119 keywords, prohibitions and grants of permission."""
    prose = statement.block.prose
    in_name = start > statement.start or prose[end + 1 : end + 2].isupper()
    if phrase[0].isupper() and in_name and not phrase.isupper():
        return True
    if phrase.lower() != "may":
        return False
    restricted = re.search(
        r"\b(?:only|no|none|nothing|at most|neither)\b[^.;:]*$",
        prose[statement.start : start],
        re.I,
    )
    return phrase != "may" or bool(restricted or _NOT_A_HEDGE.match(prose, end))

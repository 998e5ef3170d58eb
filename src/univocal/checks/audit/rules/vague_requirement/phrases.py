"""Finding the phrases of `vague.txt` where they are used, and not quoted or part of a name."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.english.lists import sections

_BE = (
    r"(?:be|is|are|feels?|stays?|remains?) (?:[a-z]+ly |very |always )?(?:[a-z]+(?:,| and) ){0,2}?"
)
_END = (
    r"(?= ?[.,;:!)—]| (?:and|or|but|for|on|in|under|at|when|even|with|to|enough|across|against)\b"
    r"|$)"
)
_OWN_REPLACEMENT = "___ (a number and its unit, or the condition)"
_EXACT = r"(?:the|its|their) (?:appropriate|suitable)$|\b(?:only|no|none|neither)\b[^.;:]*may$"


class Hit(NamedTuple):
    phrase: str
    start: int
    end: int
    family: str
    tier: str
    replacement: str


def find_phrases(statement: Statement, own_phrases: tuple[str, ...]) -> Iterator[Hit]:
    pattern, entries = _compiled(own_phrases)
    prose, offset = statement.block.prose, max(statement.start - 20, 0)
    lowered = _lower(prose[offset : statement.end])
    for found in pattern.finditer(lowered, statement.start - offset):
        name = str(found.lastgroup)
        entry, section, replacement = entries[int(name[1:])]
        # After "be", the phrase is the entry's own group, the last before its marker.
        group = pattern.groupindex[name] - 1 if entry.startswith(_BE) else 0
        start, end = (offset + at for at in found.span(group))
        phrase, (family, _, tier) = prose[start:end], section.partition(", ")
        in_name = start > statement.start or prose[end + 1 : end + 2].isupper()
        is_name = phrase[0].isupper() and in_name and not phrase.isupper()
        is_keyword = phrase.endswith(("MAY", "REQUIRED"))
        is_exact = re.search(_EXACT, prose[statement.start : end], re.I)
        if not (is_name or is_keyword or is_exact or statement.is_quoted(start)):
            yield Hit(phrase, start, end, family, tier, replacement)


@cache
def _compiled(own: tuple[str, ...]) -> tuple[re.Pattern[str], list[tuple[str, str, str]]]:
    """One pattern for all phrases, and the pattern, section and replacement of each."""
    entries, replacement = [(re.escape(_lower(p)), "project", _OWN_REPLACEMENT) for p in own], ""
    # Longer phrases first, so that "as quickly as possible" is not read as "quickly".
    for section in sorted(sections("vague"), key=lambda s: not s.startswith(("escape", "time"))):
        for line in sections("vague")[section]:
            pattern, _, given = line.replace("{be}", _BE).replace("{end}", _END).partition(" => ")
            entries.append((pattern, section, replacement := given or replacement))
    # Ignoring case, or opening each choice with a group, makes the search four times as slow.
    choices = "|".join(f"(?:{entry[0]})(?P<p{n}>)" for n, entry in enumerate(entries))
    return re.compile(rf"(?<![\w/.-])(?=\w)(?:{choices})(?![\w/-]|\.\w)"), entries


def _lower(text: str) -> str:
    """Of the same length: `İ` alone has a lower case of two characters."""
    return text.replace("İ", "i").lower()

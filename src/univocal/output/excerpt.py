"""The source lines of a location, with the columns to underline."""

import unicodedata
from typing import NamedTuple

from univocal.core.findings import Location

_CONTEXT = 44
_LONGEST_MARK = 100
_MOST_LINES = 4


class MarkedLine(NamedTuple):
    number: int
    text: str
    indent: int
    width: int
    label: str


def excerpt(at: Location) -> list[MarkedLine]:
    if not at.text:
        return []
    parts = at.text.split("\n")
    lines = []
    for index, part in enumerate(parts[:_MOST_LINES]):
        marked = part.lstrip() if index else part
        before = part[: len(part) - len(marked)] if index else at.before
        after = at.after if index == len(parts) - 1 else ""
        if len(marked) > _LONGEST_MARK:
            marked, after = marked[:_LONGEST_MARK] + "…", ""
        if len(before + marked + after) > _LONGEST_MARK:
            before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
            after = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…"
        text = before + marked + after
        lines.append(MarkedLine(at.line + index, text, _width(before), _width(marked), ""))
    lines[-1] = lines[-1]._replace(label=at.label)
    return lines


def _width(text: str) -> int:
    """Terminal columns: an accent takes none, an ideograph two."""
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )

"""Taking out merge conflict markers, which would read as a heading's underline and a quote."""

from __future__ import annotations

import re

from univocal.markdown.dialects.code import Code
from univocal.markdown.dialects.translation import Edit, Translation

_MARKER = re.compile(rb"^(?:(?:<{7}|\|{7}|>{7})(?: .*)?|={7}[ \t]*)$\n?", re.M)
_NEXT_ROW = re.compile(rb"(?:[<|=>]{7}.*\n){0,3}[ \t]*+\|(?!\|{6})")


def without_markers(source: bytes) -> tuple[Translation, int] | None:
    """The text with every side kept, and where the first marker stands."""
    code = Code(source)
    edits: list[Edit] = []
    expected = b"<"
    for marker in _MARKER.finditer(source):
        sign, (start, end) = marker[0][:1], marker.span()
        if sign in expected and not code.holds(start):
            expected = {b"<": b"<|=>", b"|": b"<=>", b"=": b"<>", b">": b"<"}[sign]
            follows_marker = bool(edits) and edits[-1][1] == start
            follows_row = follows_marker or source.endswith(b"|\n", 0, start)
            # A blank line would end a table.
            edits.append(
                (start, end, b"" if follows_row and _NEXT_ROW.match(source, end) else b"\n")
            )
    return (Translation(source, edits, []), edits[0][0]) if edits else None

"""Directory trees that are drawn in a code block."""

from __future__ import annotations

import re
from collections.abc import Iterator

from univocal.markdown.model import Span

_BRANCH = re.compile(r"[├└][─ ]|[|+`\\]-- ")
_ENTRY = re.compile(r"^([ \t\xa0>│├└─┬|+`\\-]*+)([\w.@][\w.@/+-]*+)(?=$|\s)", re.M)
_FOLDER_OVER_INDENT = re.compile(r"^( *)[\w.@-][\w.@/-]*/(?: .*)?\n\1 +[\w.@-]", re.M)


def is_tree(code: str) -> bool:
    return bool(_BRANCH.search(code) or _FOLDER_OVER_INDENT.search(code))


def entries(code: str) -> Iterator[tuple[str, Span]]:
    """Each with its whole path from the top of the drawing, and where its own name stands."""
    above: list[tuple[int, str]] = []
    for found in _ENTRY.finditer(code):
        depth, name = len(found[1]), found[2]
        while above and above[-1][0] >= depth:
            above.pop()
        folder = above[-1][1] if above else ""
        path = "" if name.strip("/") == "." else folder + name
        above.append((depth, path and path.rstrip("/") + "/"))
        if path and name.strip("."):
            yield path, found.span(2)

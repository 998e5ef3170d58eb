"""Gathering one block's inline events into its text, its prose and its marks."""

from __future__ import annotations

import re
import unicodedata

from univocal.documents.model import HIDDEN, MarkKind, MarkRow

_TYPOGRAPHY = str.maketrans(
    "‘’“”\u00a0\u202f\u2009\u2007\u2028\t\n\u2010\u2011", "''\"\"" + " " * 7 + "--"
)
_TYPOGRAPHIC = re.compile("[{}]".format("".join(map(chr, _TYPOGRAPHY))))
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# A letter with its combining accents, a character that is never shown, or a run of neither.
_UNIT = f".[\u0300-\u036f]+|[{_INVISIBLE}]|(?:[^{_INVISIBLE}](?![\u0300-\u036f]))+|."
_NEEDS_COMPOSING = re.compile(f"[\u0300-\u036f{_INVISIBLE}]")
_NOT_PROSE = re.compile(
    r"""(?<![\w+.-])(?:[a-z][a-z0-9+.-]{0,20}://|www\.)[^\s<>]*[^\s<>.,;:!?)'"]  # a bare URL
    |(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+  # an e-mail address
    |\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}  # template tags
    |\$\{[^{}]*+\}|\{[\#:./'"][^{}]*+\}|\{[\w$]++(?:[.(\[][^{}]*+)?\}  # expressions""",
    re.X,
)


class Inline:
    """The block that is being read. `finish` empties it for the next one."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.pieces: list[int] = []
        self.marks: list[MarkRow] = []
        self.length = 0
        self._hidden: list[int] = []
        """The numbers of the parts that are no prose."""
        self._open: list[tuple[MarkKind, int, int, str, int]] = []

    def add(self, text: str, start: int, end: int) -> None:
        self.pieces += (self.length, start, end)
        self.parts.append(text)
        self.length += len(text)

    def add_text(self, text: str, start: int, end: int) -> None:
        """Add words, as one form however they were typed."""
        if "  " in text or (not text.isascii() and _NEEDS_COMPOSING.search(text)):
            self._add_by_units(text, start, end)
        else:
            self.pieces += (self.length, start, end)
            self.parts.append(text)
            self.length += len(text)

    def add_hidden(self, text: str, start: int, end: int) -> None:
        self._hidden.append(len(self.parts))
        self.add(text, start, end)

    def add_code(self, text: str, start: int, end: int) -> None:
        offset = self.length
        self.length += len(text)
        self.marks.append(("code", offset, self.length, "", (start, end)))
        self._hidden.append(len(self.parts))
        self.pieces += (offset, start, end)
        self.parts.append(text)

    def open(self, kind: MarkKind, target: str, start: int) -> None:
        self._open.append((kind, self.length, len(self.parts), target, start))

    def close(self, kind: MarkKind, end: int, *, hide: bool = False) -> None:
        """End the innermost mark of this kind, if there is one: HTML tags need not pair up."""
        is_link = kind in ("link", "image")
        for at in range(len(self._open) - 1, max(len(self._open) - 20, -1), -1):
            if self._open[at][0] == kind or (is_link and self._open[at][0] == "wikilink"):
                kind, offset, part, target, start = self._open.pop(at)
                self.marks.append((kind, offset, self.length, target, (start, end)))
                if hide:
                    while self._hidden and self._hidden[-1] >= part:
                        self._hidden.pop()
                    self._hidden += range(part, len(self.parts))
                return

    def finish(self) -> tuple[str, str, tuple[MarkRow, ...], tuple[int, ...]]:
        """The block's text, its prose, its marks and its pieces."""
        parts, marks = self.parts, self.marks
        text = prose = "".join(parts)
        if self._hidden:
            for number in self._hidden:
                parts[number] = HIDDEN * len(parts[number])
            prose = "".join(parts)
            self._hidden.clear()
        if (not text.isascii() or "\t" in text or "\n" in text) and _TYPOGRAPHIC.search(text):
            text, prose = text.translate(_TYPOGRAPHY), prose.translate(_TYPOGRAPHY)
        if "://" in prose or "{" in prose or "@" in prose or "www." in prose:
            prose = _NOT_PROSE.sub(lambda found: HIDDEN * len(found[0]), prose)
        if len(marks) > 1:
            marks.sort(key=_source_start)
        finished = text, prose, tuple(marks), tuple(self.pieces)
        self.parts, self.pieces, self.marks, self._open, self.length = [], [], [], [], 0
        return finished

    def _add_by_units(self, text: str, start: int, end: int) -> None:
        if len(text.encode()) != end - start:
            self.add(text, start, end)
            return
        for unit in [text] if text.isascii() else re.findall(_UNIT, text, re.S):
            for at, part in enumerate(re.split(r"((?<= ) +)", unit)):
                size = len(part.encode())
                if part and at % 2 == 0 and part not in _INVISIBLE:
                    self.add(unicodedata.normalize("NFC", part), start, start + size)
                start += size


def _source_start(mark: MarkRow) -> int:
    return mark[4][0]

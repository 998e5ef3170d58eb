"""Gathering one block's inline events into its text, its prose and its marks."""

import re
import unicodedata
from array import array
from itertools import accumulate
from operator import itemgetter

from univocal.markdown.model import HIDDEN, MAX_NESTING, MarkKind, Span

_TYPOGRAPHY = {
    **dict.fromkeys("\u00a0\u202f\u2009\u2007\u2028\t\n", " "),
    **dict(zip("‘’“”\u2010\u2011", "''\"\"--", strict=True)),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_TYPOGRAPHY)}]")
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# A letter with its combining accents, a character that is never shown, or a run of neither.
_UNIT = f".[\u0300-\u036f]+|[{_INVISIBLE}]|(?:[^{_INVISIBLE}](?![\u0300-\u036f]))+|."
_NEEDS_COMPOSING = re.compile(f"[\u0300-\u036f{_INVISIBLE}]")
_NOT_PROSE = r"""(?x)
    (?<![\w+.-])(?:[a-z][a-z0-9+.-]{0,20}://|www\.)[^\s<>]*[^\s<>.,;:!?)'"]  # a bare URL
    |(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+  # an e-mail address
    |\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}  # template tags
    |\$\{[^{}]*+\}|\{[\#:./'"][^{}]*+\}|\{[\w$]++(?:[.(\[][^{}]*+)?\}  # expressions"""
_MOST_UNCLOSED = 20
_SOURCE = itemgetter(4)

PlainMark = tuple[MarkKind, int, int, str, Span]


class Inline:
    """The block that is being read. `finish` empties it for the next one."""

    __slots__ = ("_open", "hidden", "marks", "parts", "pieces")

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.pieces: list[int] = []
        """Three numbers a part, as in `Block.pieces`. `finish` fills in the first."""
        self.marks: list[PlainMark] = []
        """Until `finish`, they count parts and not characters, as `hidden` does."""
        self.hidden: list[Span] = []
        self._open: list[tuple[MarkKind, int, str, int]] = []

    def add(self, text: str, start: int, end: int) -> None:
        self.pieces += (0, start, end)
        self.parts.append(text)

    def add_text(self, text: str, start: int, end: int) -> None:
        """Add words, as one form however they were typed."""
        if ("  " in text or needs_composing(text)) and len(text.encode()) == end - start:
            self._add_by_units(text, start)
        else:
            self.add(text, start, end)

    def add_hidden(self, text: str, start: int, end: int) -> None:
        self.hidden.append((len(self.parts), len(self.parts) + 1))
        self.add(text, start, end)

    def open(self, kind: MarkKind, target: str, start: int) -> None:
        self._open.append((kind, len(self.parts), target, start))

    def close(self, kind: MarkKind, end: int, *, hide: bool = False) -> None:
        """End the innermost mark of this kind, if there is one: HTML tags need not pair up."""
        opened = self._open
        at = len(opened) - 1
        if at < 0 or (opened[at][0] != kind and (at := self._innermost(kind)) < 0):
            return
        kind, first, target, start = opened.pop(at)
        if at < MAX_NESTING:
            self.marks.append((kind, first, len(self.parts), target, (start, end)))
        if hide:
            while self.hidden and self.hidden[-1][1] > first:
                first = min(first, self.hidden.pop()[0])
            self.hidden.append((first, len(self.parts)))

    def finish(self) -> tuple[str, str, tuple[PlainMark, ...], "array[int]"]:
        """The block's text, its prose, its marks and its pieces."""
        parts, pieces, marks = self.parts, self.pieces, self.marks
        text = prose = "".join(parts)
        placed: tuple[PlainMark, ...] = ()
        if len(parts) > 1 or marks or self.hidden:
            at = [0, *accumulate(map(len, parts))]
            pieces[::3] = at[:-1]
            if marks:
                if len(marks) > 1:
                    marks.sort(key=_SOURCE)
                placed = tuple([(kind, at[a], at[b], to, span) for kind, a, b, to, span in marks])
                marks.clear()
            if self.hidden:
                for first, last in self.hidden:
                    for number in range(first, last):
                        parts[number] = HIDDEN * len(parts[number])
                prose = "".join(parts)
                self.hidden.clear()
        if not text.isascii() or "\t" in text or "\n" in text:
            for sign in set(_TYPOGRAPHIC.findall(text)):
                plain = _TYPOGRAPHY[sign]
                text, prose = text.replace(sign, plain), prose.replace(sign, plain)
        if "://" in prose or "{" in prose or "@" in prose or "www." in prose:
            prose = re.sub(_NOT_PROSE, lambda found: HIDDEN * len(found[0]), prose)
        finished = text, prose, placed, array("I", pieces)
        parts.clear()
        pieces.clear()
        self._open.clear()
        return finished

    def _innermost(self, kind: MarkKind) -> int:
        kinds = (kind, "wikilink") if kind in ("link", "image") else (kind,)
        nearest = reversed(range(len(self._open))[-_MOST_UNCLOSED:])
        return next((at for at in nearest if self._open[at][0] in kinds), -1)

    def _add_by_units(self, text: str, start: int) -> None:
        for unit in [text] if text.isascii() else re.findall(_UNIT, text, re.S):
            for at, part in enumerate(re.split(r"((?<= ) +)", unit)):
                size = len(part.encode())
                if part and at % 2 == 0 and part not in _INVISIBLE:
                    self.add(unicodedata.normalize("NFC", part), start, start + size)
                start += size


def needs_composing(text: str) -> bool:
    return not text.isascii() and _NEEDS_COMPOSING.search(text) is not None

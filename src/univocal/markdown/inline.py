"""Gathering one block's inline events into its text, its prose and its marks."""

import re
import unicodedata
from array import array
from operator import itemgetter

from univocal.core.patterns import lazy
from univocal.markdown.model import HIDDEN, MAX_NESTING, MarkKind, Span

_TYPOGRAPHY = {
    **dict.fromkeys("\u00a0\u202f\u2009\u2007\u2028\t\n", " "),
    **dict(zip("‘’“”\u2010\u2011", "''\"\"--", strict=True)),
}
_TYPOGRAPHIC = lazy(f"[{''.join(_TYPOGRAPHY)}]")
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# A letter with its combining accents, a character that is never shown, or a run of neither.
_UNIT = f".[\u0300-\u036f]+|[{_INVISIBLE}]|(?:[^{_INVISIBLE}](?![\u0300-\u036f]))+|."
_NEEDS_COMPOSING = lazy(f"[\u0300-\u036f{_INVISIBLE}]")
_NOT_PROSE = lazy(r"""(?x)
    (?<![\w+.-])(?:[a-z][a-z0-9+.-]{0,20}://|www\.)[^\s<>]*[^\s<>.,;:!?)'"]  # a bare URL
    |(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+  # an e-mail address
    |\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}  # template tags
    |\$\{[^{}]*+\}|\{[\#:./'"][^{}]*+\}|\{[\w$]++(?:[.(\[][^{}]*+)?\}  # expressions""")
_MOST_UNCLOSED = 20
_SOURCE = itemgetter(4)

PlainMark = tuple[MarkKind, int, int, str, Span]


class Inline:
    """The block that is being read. `finish` empties it for the next one."""

    __slots__ = ("_open", "hidden", "marks", "parts", "pieces", "size")

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.size = 0
        """How many characters the parts have."""
        self.pieces: list[int] = []
        """Three numbers a part, as in `Block.pieces`."""
        self.marks: list[PlainMark] = []
        self.hidden: list[Span] = []
        self._open: list[tuple[MarkKind, int, str, int]] = []

    def add(self, text: str, start: int, end: int) -> None:
        self.pieces += (self.size, start, end)
        self.parts.append(text)
        self.size += len(text)

    def add_text(self, text: str, start: int, end: int) -> None:
        """Add words, as one form however they were typed."""
        if ("  " in text or _NEEDS_COMPOSING.search(text)) and len(text.encode()) == end - start:
            self._add_by_units(text, start)
        else:
            self.add(text, start, end)

    def open(self, kind: MarkKind, target: str, start: int) -> None:
        self._open.append((kind, self.size, target, start))

    def close(self, kind: MarkKind, end: int, *, hide: bool = False) -> None:
        """End the innermost mark of this kind, if there is one: HTML tags need not pair up."""
        opened = self._open
        at = len(opened) - 1
        if at < 0 or (opened[at][0] != kind and (at := self._innermost(kind)) < 0):
            return
        kind, first, target, start = opened.pop(at)
        if at < MAX_NESTING:
            self.marks.append((kind, first, self.size, target, (start, end)))
        if hide:
            while self.hidden and self.hidden[-1][1] > first:
                first = min(first, self.hidden.pop()[0])
            self.hidden.append((first, self.size))

    def finish(self) -> tuple[str, str, tuple[PlainMark, ...], "array[int]"]:
        """The block's text, its prose, its marks and its pieces."""
        text = prose = "".join(self.parts)
        if "\t" in text or "\n" in text or (not text.isascii() and _TYPOGRAPHIC.search(text)):
            for sign, plain in _TYPOGRAPHY.items():
                text = prose = text.replace(sign, plain)
        if self.hidden:
            shown: list[str] = []
            at = 0
            for start, end in self.hidden:
                shown += (text[at:start], HIDDEN * (end - start))
                at = end
            prose = "".join(shown) + text[at:]
            self.hidden.clear()
        if "://" in prose or "{" in prose or "@" in prose or "www." in prose:
            prose = _NOT_PROSE.sub(lambda found: HIDDEN * len(found[0]), prose)
        marks = tuple(sorted(self.marks, key=_SOURCE) if len(self.marks) > 1 else self.marks)
        finished = text, prose, marks, array("I", self.pieces)
        self.parts.clear()
        self.pieces.clear()
        self.size, self.marks, self._open = 0, [], []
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


def may_need_composing(text: str, encoded: bytes) -> bool:
    """In UTF-8, each combining accent starts with one of two bytes."""
    return 0xCC in encoded or 0xCD in encoded or any(sign in text for sign in _INVISIBLE)

"""The containers that are open at a line: admonitions, tabs, components and template blocks."""

from __future__ import annotations

from typing import NamedTuple

from univocal.markdown.dialects.translation import Label
from univocal.markdown.model import MAX_NESTING


class Frame(NamedTuple):
    name: bytes = b""
    """Of the tag that closes it, if one does."""
    floor: int = -1
    """A line that is indented no further than this ends it."""
    indent: int = 0
    """The columns that its lines lose."""
    margin: bytes = b""
    """What they get in their place."""
    variant: str = ""
    title: str = ""

    def lead(self, width: int) -> bytes:
        """What a line that is indented so far starts with in the translation."""
        return self.margin + b" " * (width - self.indent)

    @property
    def gap(self) -> bytes:
        """A blank line."""
        return self.margin.rstrip() + b"\n"


class Frames:
    def __init__(self) -> None:
        self._open = [Frame()]
        self.top = self._open[0]
        self.labels: list[Label] = []

    def __bool__(self) -> bool:
        return len(self._open) > 1

    def push(self, frame: Frame, at: int, label: bytes = b"", title: bytes = b"") -> None:
        """A `label` makes it one of several alternatives."""
        if len(self._open) <= MAX_NESTING:
            if label:
                name = " ".join(label[:100].decode(errors="ignore").split())
                frame = frame._replace(variant=f"{frame.variant[-200:]} {name}".lstrip())
            words = title[:200].translate(None, b"*`").decode(errors="ignore").split()
            frame = frame._replace(title=" ".join([self.top.title[-200:], *words]).strip())
            self._open.append(frame)
            self._moved(at)

    def pop(self, at: int) -> None:
        self._open.pop()
        self._moved(at)

    def close(self, name: bytes, at: int) -> bool:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].name == name:
                del self._open[depth:]
                self._moved(at)
                return True
        return False

    def _moved(self, at: int) -> None:
        left, top = self.top, self._open[-1]
        if (top.variant, top.title) != (left.variant, left.title):
            self.labels.append((at, top.variant, top.title))
        self.top = top

"""What encloses a stretch of a file: an HTML element, a component, an admonition or a branch."""

import re
from bisect import bisect_right

from univocal.markdown.model import MAX_NESTING

_LISTS = (b"ul", b"ol", b"menu")
_CELLS = (b"td", b"th")
# Closing tags are optional for these, so the next one ends them.
_ENDED_BY = {
    b"li": (b"li", b"p"),
    b"p": (b"p",),
    **dict.fromkeys((b"tr", b"tbody"), (b"thead", b"tr", *_CELLS, b"p")),
    **dict.fromkeys(_CELLS, (*_CELLS, b"p")),
    **dict.fromkeys((b"dt", b"dd"), (b"dt", b"dd", b"p")),
}


class Region:
    """The defaults are those of the page. An inner region starts as a copy of its outer one."""

    name = b""
    start = end = 0
    title = variant = ""
    quoted = False
    level = 0
    """Of the HTML heading that it is in."""
    lists = 0
    owner: "Region | None" = None
    """The nearest HTML list or table."""
    place: tuple[int, int] | None = None
    """The row and column in `owner`."""
    quotes = 0
    """How many quote marks its lines start with."""
    floor = 0
    """A line that is indented less ends it."""
    margin = 0
    """The column that its text moves to."""
    indent: int | None = 0
    """The column that its text stands at; None until its first line."""
    tag_column = 0
    ends_at_blank = has_list = False

    def add_title(self, markup: bytes) -> None:
        words = re.sub(rb"<[^<>]*+>|[*`]", b"", markup[:1000]).decode(errors="ignore").split()
        self.title = " ".join([self.title, *words]).strip()[-300:]

    def add_variant(self, label: bytes) -> None:
        words = label[:100].decode(errors="ignore").split()
        self.variant = " ".join([self.variant[-200:], *words]).strip()


class Regions:
    """Those that are open while a file is scanned, and afterwards the one at each byte."""

    def __init__(self) -> None:
        self.top = Region()
        self.open = [self.top]
        self._starts, self._regions = [0], [self.top]
        self._filled: dict[Region, tuple[int, dict[int, int]]] = {}
        """For a list or table: its current row, and the last row that is taken in each column."""

    def at(self, byte: int) -> Region:
        return self._regions[bisect_right(self._starts, byte) - 1]

    def push(self, name: bytes, at: int) -> Region:
        while self.top.name in _ENDED_BY.get(name, ()):
            self.pop(at)
        region = Region()
        vars(region).update(vars(self.top), name=name, start=at, end=0)
        if len(self.open) <= MAX_NESTING:
            self.open.append(region)
            self._move(at)
        return region

    def pop(self, at: int) -> Region:
        region = self.open.pop()
        region.end = at
        self._move(at)
        return region

    def close(self, name: bytes, at: int) -> Region | None:
        """End the innermost region of this name, with those that are open inside it."""
        if all(region.name != name for region in self.open):
            return None
        while (region := self.pop(at)).name != name:
            pass
        return region

    def arrange(self, region: Region, tag: bytes, *, has_header: bool) -> None:
        """Give an HTML element its place in the page's structure."""
        name, owner = region.name, region.owner
        region.quoted |= name == b"blockquote"
        if re.fullmatch(rb"h[1-6]", name):
            region.level = int(name[1:])
        elif name == b"table" or name in _LISTS:
            region.owner, region.place = region, None
            region.lists += name in _LISTS
            self._filled[region] = -has_header, {}  # A header is row 0.
        elif owner and name in (b"tr", b"li"):
            row, taken = self._filled[owner]
            self._filled[owner] = row + 1, taken
            region.place = (row + 1, 0) if name == b"li" else None
        elif owner and name in _CELLS:
            row, taken = self._filled[owner]
            row, column = max(row, 0), 0
            while column < MAX_NESTING and taken.get(column, -1) >= row:
                column += 1
            spans = dict(re.findall(rb"""(col|row)span\s*=\s*["']?([1-9]\d?)""", tag.lower()))
            for spanned in range(column, column + int(spans.get(b"col", 1))):
                taken[spanned] = row + int(spans.get(b"row", 1)) - 1
            region.place = row, column

    def _move(self, at: int) -> None:
        self.top = self.open[-1]
        self._starts.append(max(at, self._starts[-1]))
        self._regions.append(self.top)

"""The HTML elements that are open at a block, as the translator's markers tell them."""

from __future__ import annotations

from univocal.markdown.model import MAX_NESTING, Span

HEADINGS = {f"h{level}": level for level in range(1, 7)}
LISTS = ("ul", "ol", "menu")
CELLS = ("td", "th")
_WIDEST_SPAN = 100
_LONGEST_TITLE = 300


class Container:
    """An open list or table."""

    __slots__ = ("column", "group", "parent", "row")

    def __init__(self, group: int, parent: int) -> None:
        self.group, self.parent = group, parent
        self.row = self.column = 0


class Element:
    """Takes from `outer` whatever it does not change itself."""

    def __init__(self, name: str = "", start: int = 0, outer: Element | None = None) -> None:
        self.name, self.start = name, start
        self.comments: list[tuple[str, Span]] = []
        """Those that cover all of it."""
        self.title: str = outer.title if outer else ""
        self.level: int = HEADINGS.get(name) or (outer.level if outer else 0)
        self.quoted: bool = name == "blockquote" or bool(outer and outer.quoted)
        self.lists: int = (name in LISTS) + (outer.lists if outer else 0)
        self.owner: Element | None = outer.owner if outer else None
        """The nearest list or table."""
        self.part: str = name if name in ("li", *CELLS) else outer.part if outer else ""
        self.box = Container(0, -1)
        self.markdown_depth = 0
        """How many Markdown lists it stands in."""
        self.first_block = 0
        self._next_column = 0
        self._taken: dict[int, int] = {}
        """For a column, the last row that a cell from above reaches."""

    def start_row(self) -> None:
        self.box.row += 1
        self.box.column = self._next_column = 0

    def start_cell(self, columns: int = 1, rows: int = 1) -> None:
        box, column = self.box, self._next_column
        box.row = max(box.row, 0)
        while self._taken.get(column, -1) >= box.row:
            column += 1
        box.column, self._next_column = column, column + max(columns, 1)
        for taken in range(column, min(self._next_column, _WIDEST_SPAN)):
            self._taken[taken] = box.row + rows - 1

    def add_title(self, title: str) -> None:
        self.title = f"{self.title} {title.strip()}".strip()[-_LONGEST_TITLE:]


class Elements:
    def __init__(self) -> None:
        self.top = Element()
        self._open = [self.top]

    def open(self, name: str, start: int) -> Element:
        element = Element(name, start, self.top)
        if len(self._open) <= MAX_NESTING:
            self._open.append(element)
            self.top = element
        return element

    def close(self, name: str | None) -> list[Element]:
        """The elements that end with this one, innermost first. None ends them all."""
        names = [element.name for element in self._open]
        if name is not None and name not in names[1:]:
            return []
        depth = 1 if name is None else len(names) - 1 - names[::-1].index(name)
        closed, self._open = self._open[depth:], self._open[:depth]
        self.top = self._open[-1]
        return closed[::-1]

    def row(self) -> Element | None:
        """The table row that the innermost element is a cell of."""
        is_cell = self.top.name in CELLS and self._open[-2].name == "tr"
        return self._open[-2] if is_cell else None

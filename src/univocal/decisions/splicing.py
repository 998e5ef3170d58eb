"""Adding to and removing from the lists of a YAML text, at the places that the parser reports.

All else stays as it was typed, and no comment is lost.
"""

from __future__ import annotations

import re

import yaml

Route = tuple[str | int, ...]
"""The keys and indexes that lead to a node."""


class YamlText:
    def __init__(self, text: str) -> None:
        self.text = text.removesuffix("\n") + "\n"

    def append(self, route: Route, *lines: str) -> None:
        """Add an item to a list. Several lines are the pairs of a mapping."""
        code, (*above, key) = self._code(), route
        parent = self._node(tuple(above))
        assert isinstance(parent, yaml.MappingNode)
        items, margin = _child(parent, key), parent.value[0][0].start_mark.column
        inline = f"{{{', '.join(lines)}}}" if len(lines) > 1 else lines[0]
        if items is None:
            if parent.flow_style:
                self._insert(_end(code, parent.value[-1][1]), f", {key}: []")
            else:
                self._insert(code.index("\n", _end(code, parent)), f"\n{' ' * margin}{key}: []")
            self.append(route, *lines)
        elif items.value and _is_flow(items):
            self._insert(_end(code, items.value[-1]), f", {inline}")
        elif not items.value and parent.flow_style:
            self._replace(items.start_mark.index, _end(code, items), f" [{inline}]")
        else:
            start, end = items.start_mark.index, _end(code, items)
            like = re.match("- +", code[start:]) or re.search("(?m)^ *- +", code)
            lead = like[0] if like else " " * margin + "  - "
            if items.value:
                lead = " " * items.start_mark.column + lead.lstrip()
            self._insert(code.index("\n", end), f"\n{lead}" + f"\n{' ' * len(lead)}".join(lines))
            if not items.value:
                self._replace(len(code[:start].rstrip()), end, "")

    def remove(self, route: Route, index: int) -> None:
        code, items = self._code(), self._node(route)
        start, end = items.value[index].start_mark.index, _end(code, items.value[index])
        if not _is_flow(items):
            line_start = code.rindex("\n", 0, code.rindex("-", 0, start))
            self._replace(line_start, code.index("\n", end), "")
            if len(items.value) == 1:
                self._insert(code.rindex(":", 0, line_start) + 1, " []")
        elif comma := re.match(r"\s*,\s*", code[end:]):
            self._replace(start, end + comma.end(), "")
        else:
            self._replace(_end(code, items.value[index - 1]) if index else start, end, "")

    def _insert(self, at: int, new: str) -> None:
        self.text = self.text[:at] + new + self.text[at:]

    def _replace(self, start: int, end: int, new: str) -> None:
        """The comments in between move to lines of their own, below."""
        code = self._code()
        lines = zip(self.text[start:end].split("\n"), code[start:end].split("\n"), strict=True)
        comments = [line[len(bare.rstrip()) :].strip() for line, bare in lines]
        self._insert(code.index("\n", end), "".join(f"\n  {text}" for text in comments if text))
        self.text = self.text[:start] + new + self.text[end:]

    def _node(self, route: Route) -> yaml.Node:
        node = yaml.compose(self.text, yaml.BaseLoader)
        for step in route:
            node = node and _child(node, step)
        if not isinstance(node, yaml.Node):
            raise LookupError(route)
        return node

    def _code(self) -> str:
        """The text with spaces for its comments. A `#` in a scalar starts none."""
        parts: list[str] = []
        at = 0
        for token in yaml.scan(self.text, yaml.BaseLoader):
            start, end = token.start_mark.index, token.end_mark.index
            if end > at:
                between = re.sub("#.*", lambda comment: " " * len(comment[0]), self.text[at:start])
                parts += (between, self.text[start:end])
                at = end
        return "".join(parts)


def _child(node: yaml.Node, step: str | int) -> yaml.Node | None:
    values = (
        enumerate(node.value) if isinstance(step, int) else ((k.value, v) for k, v in node.value)
    )
    return dict(values).get(step)


def _is_flow(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _end(code: str, node: yaml.Node) -> int:
    """The parser ends a block where the next token starts."""
    return len(code[: node.end_mark.index].rstrip())

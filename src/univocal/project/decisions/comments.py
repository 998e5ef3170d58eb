"""Taking the comments out of YAML, and putting them back after an edit.

ruamel.yaml ties a comment to the value before it. It would lose the comment with that value, and
put a new item between a comment and the line that it introduces.
"""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple

import yaml


class Line(NamedTuple):
    above: list[str]
    """The comment lines and blank lines before it."""
    code: str
    beside: str
    """The comment after it, with the space between."""


class Commented:
    def __init__(self, text: str) -> None:
        self._lines: list[Line] = []
        self._closing: list[str] = []
        text = text.removesuffix("\n")
        for line, masked in zip(text.split("\n"), _masked(text).split("\n"), strict=True):
            end = len(masked.partition("#")[0].rstrip())
            if end:
                self._lines.append(Line(self._closing, line[:end], line[end:]))
                self._closing = []
            else:
                self._closing.append(line)

    @property
    def bare(self) -> str:
        return "".join(f"{line.code}\n" for line in self._lines)

    def restored(self, edited: str) -> str:
        """`edited` with each comment at the line that it stood at, or where that line was."""
        codes = edited.removesuffix("\n").split("\n")
        places = self._places(codes)
        lines = [Line([], code, "") for code in [*codes, ""]]
        for line, (at, survives) in zip(self._lines, places, strict=True):
            lines[at].above.extend(line.above)
            if survives:
                lines[at] = lines[at]._replace(beside=line.beside)
            elif line.beside.strip():
                lines[at].above.append(line.beside.strip())
        result = [text for line in lines for text in (*line.above, line.code + line.beside)]
        return "".join(f"{text}\n" for text in result[:-1] + self._closing)

    def _places(self, codes: list[str]) -> list[tuple[int, bool]]:
        """For each old line, its place among the new ones, and whether it is still there."""
        old = [line.code.strip() for line in self._lines]
        matcher = SequenceMatcher(None, old, [code.strip() for code in codes], autojunk=False)
        return [
            (min(start + step, end), start + step < end)
            for _, first, last, start, end in matcher.get_opcodes()
            for step in range(last - first)
        ]


def _masked(text: str) -> str:
    """`text` with its scalars blotted out, because a `#` in one starts no comment."""
    characters = list(text)
    for token in yaml.scan(text, yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken):
            for at in range(token.start_mark.index, token.end_mark.index):
                characters[at] = text[at] if text[at].isspace() else "x"
    return "".join(characters)

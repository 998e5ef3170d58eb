"""Vale's INI dialect. `configparser` reads continuations, quotes and repeated keys differently."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

_SUFFIXES = r"[^!].*?(?<=\.)(\w+|\{[\w, ]+\})"
_RAW_QUOTES = ('"""', "`")
_NOT_GLOBS = ("", "formats", "asciidoctor")


class IniError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Setting(NamedTuple):
    key: str
    value: str
    line: int
    section: str = ""

    @property
    def items(self) -> list[str]:
        return [item for part in self.value.split(",") if (item := part.strip())]


def read_settings(text: str) -> list[Setting]:
    """In order, and with repeats."""
    settings, section = [], ""
    lines = enumerate((line.strip() for line in text.split("\n")), 1)
    for number, line in lines:
        if not line or line.startswith(("#", ";")):
            continue
        if line.startswith("["):
            if "]" not in line:
                raise IniError(number, "the section's name has no closing ]")
            name = line[1 : line.rindex("]")]
            section = "" if name == "DEFAULT" else name
            continue
        if not (key := re.match(r"([^=:]+)[=:]", line)):
            raise IniError(number, "expected 'key = value'; to continue a value, end it with \\")
        value = _value(line[key.end() :].strip(), number, lines)
        settings.append(Setting(key[1].strip(), value, number, section))
    return settings


def core(settings: list[Setting]) -> dict[str, Setting]:
    """Those outside any `[section]`. The last one wins."""
    return {setting.key: setting for setting in settings if not setting.section}


def vocabulary_names(settings: list[Setting]) -> tuple[str, ...]:
    """Unlike other keys, `Vocab` lines add up."""
    lines = (s for s in settings if s.key == "Vocab" and not s.section)
    return tuple(dict.fromkeys(name for line in lines for name in line.items))


def checked_suffixes(settings: list[Setting]) -> tuple[str, ...]:
    """Vale matches a glob against the path as it was typed, so only its suffix is certain."""
    globs = {s.section for s in settings if s.value not in ("", "NO")}.difference(_NOT_GLOBS)
    ends = [re.fullmatch(_SUFFIXES, glob) for glob in globs]
    named = [name for end in ends if end for name in re.findall(r"\w+", end[1])]
    named += (s.key for s in settings if s.section == "formats")
    return tuple(named) if ends and all(ends) else ("", *named)


def _value(start: str, number: int, rest: Iterator[tuple[int, str]]) -> str:
    for quote in filter(start.startswith, _RAW_QUOTES):
        lines = []
        for _, line in chain([(number, start.removeprefix(quote))], rest):
            lines.append(line)
            if quote in line:
                return "\n".join(lines).rpartition(quote)[0]
        raise IniError(number, f"the value has no closing {quote}")
    if start.endswith("\\"):
        parts = [start]
        while parts[-1].endswith("\\"):
            parts[-1:] = [parts[-1][:-1], next(rest, (0, ""))[1]]
        return "".join(parts).strip()
    value = re.split(r"[ \t][#;]", start)[0].strip()
    if value.startswith(("'", '"')) and value.find(value[0], 1) == len(value) - 1:
        return value[1:-1]
    return value

"""Word lists, which are data files: an entry a line, `#` comments, `[name]` sections."""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("data")


@cache
def sections(name: str) -> dict[str, list[str]]:
    """The lines of `data/NAME.txt` by section; those before the first are under ""."""
    found: dict[str, list[str]] = {}
    section = ""
    for line in (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").split("\n"):
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            found.setdefault(section, []).append(line)
    return found


def lines(name: str, *chosen: str) -> list[str]:
    """The entries of the chosen sections, or of all."""
    found = sections(name)
    return [line for section in chosen or found for line in found[section]]


@cache
def word_set(name: str, *chosen: str) -> frozenset[str]:
    """The same for a list of single words, which may share a line."""
    return frozenset(word for line in lines(name, *chosen) for word in line.split())


@cache
def units() -> dict[str, tuple[str, float]]:
    """The dimension and size of each spelling of a unit."""
    rows = (line.split(" | ") for line in lines("numbers", "units"))
    return {name: (kind, float(size)) for kind, size, names in rows for name in names.split(", ")}

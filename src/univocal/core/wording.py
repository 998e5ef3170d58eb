"""Small helpers for writing messages."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 5) -> str:
    """`a, b and c`, or `a, b and 3 more`."""
    shown = list(items)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def clipped(text: str, width: int = 120) -> str:
    """`text` on one line, cut to `width`."""
    line = " ".join(text[: width * 8].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def quoted(text: str, width: int = 120) -> str:
    return f'"{clipped(text, width)}"'

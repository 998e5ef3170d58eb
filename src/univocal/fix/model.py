"""What `fix` means to do, before anything is written."""

import re
from bisect import bisect_left
from typing import NamedTuple

from univocal.core.errors import UnreadableError
from univocal.core.findings import Location
from univocal.repo.encoding import decode


class Splice(NamedTuple):
    """`text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    location: Location
    """In the file as it was."""
    new: str | None
    """None for a removed line."""


class Skip(NamedTuple):
    location: Location
    reason: str
    is_unsafe: bool = False
    """Whether `--unsafe` would make the edit."""


class FilePlan(NamedTuple):
    path: str
    before: bytes
    after: bytes
    changes: list[Change]
    skips: list[Skip]


def with_splices(content: bytes, splices: list[Splice]) -> bytes:
    """Raises UnreadableError. Offsets count a line end as one character, whatever it is."""
    file = decode(content)
    if file.mark + file.saved.encode(file.encoding, "replace") != content:
        raise UnreadableError("writing it back would change other bytes; save it as UTF-8")
    pairs = [found.start() - n for n, found in enumerate(re.finditer("\r\n", file.saved))]
    parts, position = [], 0
    for splice in sorted(splices):
        start, end = (at + bisect_left(pairs, at) for at in splice[:2])
        line_end = re.search("\r\n?", file.saved[start:end])
        text = splice.text.replace("\n", line_end[0]) if line_end else splice.text
        parts += [file.saved[position:start], text]
        position = end
    try:
        return file.mark + "".join([*parts, file.saved[position:]]).encode(file.encoding)
    except UnicodeEncodeError as error:
        raise UnreadableError(f"its encoding, {file.encoding}, lacks a new character") from error

"""The plan for one file, and carrying it out: on the disk, or as a patch for `git apply`."""

import os
import re
import sys
from bisect import bisect_left
from difflib import diff_bytes, unified_diff
from pathlib import Path
from typing import NamedTuple

from univocal.core.errors import UnivocalError, UnreadableError, explaining
from univocal.core.findings import Location
from univocal.repo.encoding import decode
from univocal.repo.files import resolve_inside, write_inside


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


def real_path(root: Path, path: str) -> str:
    """The file that a symlink leads to, which is the one to change."""
    real = resolve_inside(root, path)
    return real.relative_to(root).as_posix() if real else path


def write_plan(root: Path, plan: FilePlan) -> None:
    with explaining(OSError, f"{plan.path}: cannot be written"):
        current = (root / plan.path).read_bytes()
    if current != plan.before:
        raise UnivocalError(
            f"{plan.path}: not written, because it changed meanwhile; run fix again"
        )
    is_anothers = sys.platform != "win32" and (root / plan.path).stat().st_uid != os.geteuid()
    if is_anothers and not os.access(root / plan.path, os.W_OK):
        raise UnivocalError(f"{plan.path}: not written, because only its owner may change it")
    write_inside(root, plan.path, plan.after)


def patch(plan: FilePlan, prefix: str) -> bytes:
    """In the file's own encoding. `prefix` leads from the repository's top to the project."""
    old, new = (_name(f"{side}/{prefix}{plan.path}") for side in "ab")
    tab = b"\t" if b" " in old else b""  # It tells where a name with spaces ends.
    before, after = (re.findall(rb"[^\n]*\n|[^\n]+", text) for text in (plan.before, plan.after))
    lines = diff_bytes(unified_diff, before, after, old + tab, new + tab)
    ended = (s if s.endswith(b"\n") else s + b"\n\\ No newline at end of file\n" for s in lines)
    return b"diff --git %s %s\n" % (old, new) + b"".join(ended)


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = re.sub(rb'["\\\x00-\x1f\x7f]', lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"%s"' % escaped

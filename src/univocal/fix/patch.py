"""A plan as a patch for `git apply`. It is bytes, because it holds each file's own encoding."""

import os
import re
from collections.abc import Iterator
from difflib import diff_bytes, unified_diff

from univocal.fix.model import FilePlan

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_NEEDS_ESCAPE = re.compile(rb'["\\\x00-\x1f\x7f]')


def patch(plan: FilePlan, prefix: str) -> bytes:
    """`prefix` leads from the repository's top level to the project's root."""
    old, new = (_name(f"{side}/{prefix}{plan.path}") for side in "ab")
    tab = b"\t" if b" " in old else b""  # It tells where a name with spaces ends.
    header = b"diff --git %s %s\n--- %s%s\n+++ %s%s\n" % (old, new, old, tab, new, tab)
    return header + b"".join(_hunks(plan))


def _hunks(plan: FilePlan) -> Iterator[bytes]:
    lines = diff_bytes(unified_diff, _LINE.findall(plan.before), _LINE.findall(plan.after))
    for line in list(lines)[2:]:
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"%s"' % escaped

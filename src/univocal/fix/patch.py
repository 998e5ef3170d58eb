"""A plan as a patch for `git apply`. It is bytes, because it holds each file's own encoding."""

import os
import re
from difflib import diff_bytes, unified_diff

from univocal.fix.model import FilePlan

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_NO_LINE_END = b"\n\\ No newline at end of file\n"
_NEEDS_ESCAPE = re.compile(rb'["\\\x00-\x1f\x7f]')


def patch(plan: FilePlan, prefix: str) -> bytes:
    """`prefix` leads from the repository's top level to the project's root."""
    old, new = (_name(f"{side}/{prefix}{plan.path}") for side in "ab")
    tab = b"\t" if b" " in old else b""  # It tells where a name with spaces ends.
    before, after = _LINE.findall(plan.before), _LINE.findall(plan.after)
    lines = diff_bytes(unified_diff, before, after, old + tab, new + tab)
    ended = (line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
    return b"diff --git %s %s\n" % (old, new) + b"".join(ended)


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"%s"' % escaped

"""A plan as a patch for `git apply`. It is bytes, because it holds each file's own encoding."""

import os
import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

from univocal.fix.model import FilePlan

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_NEEDS_ESCAPE = re.compile(rb'["\\\x00-\x1f\x7f]')


class _NearMatcher(SequenceMatcher[bytes]):
    """A fix changes lines in place or removes them, so difflib's quadratic search is needless."""

    a: list[bytes]
    b: list[bytes]

    def get_matching_blocks(self) -> list[Match]:
        old, new, blocks = self.a, self.b, list[Match]()
        last_place = {line: number for number, line in enumerate(old)}
        there = 0
        for here, line in enumerate(old):
            if there == len(new):
                break
            if line == new[there]:
                goes_on = blocks and blocks[-1].a + blocks[-1].size == here
                run = blocks.pop() if goes_on else Match(here, there, 0)
                blocks.append(run._replace(size=run.size + 1))
            elif len(old) - here > len(new) - there and last_place.get(new[there], -1) > here:
                continue  # It was removed.
            there += 1
        return [*blocks, Match(len(old), len(new), 0)]


def patch(plan: FilePlan, prefix: str) -> bytes:
    """`prefix` leads from the repository's top level to the project's root."""
    old, new = (_name(f"{side}/{prefix}{plan.path}") for side in "ab")
    tab = b"\t" if b" " in old else b""  # It tells where a name with spaces ends.
    header = b"diff --git %s %s\n--- %s%s\n+++ %s%s\n" % (old, new, old, tab, new, tab)
    return header + b"".join(_hunks(plan))


def _hunks(plan: FilePlan) -> Iterator[bytes]:
    old, new = _LINE.findall(plan.before), _LINE.findall(plan.after)
    for group in _NearMatcher(None, old, new).get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield b"@@ -%s +%s @@\n" % (_range(first[1], last[2]), _range(first[3], last[4]))
        for kind, old_start, old_end, new_start, new_end in group:
            yield from _signed(b" " if kind == "equal" else b"-", old[old_start:old_end])
            yield from _signed(b"+", [] if kind == "equal" else new[new_start:new_end])


def _signed(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _range(start: int, end: int) -> bytes:
    return b"%d" % end if end - start == 1 else b"%d,%d" % (start + (end > start), end - start)


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"%s"' % escaped

"""Finding the code fences that hide prose, because they are closed late or never."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.markdown.unread import has_prose

_NEVER = "not checked: the text after this code fence, which is never closed"
_LATE = "not checked: the text after this code fence, which is not closed before the next one"
_INVERTED = (
    "not checked: the text after this code fence, which opens a block instead of closing one;"
    " give the outer fence of the sample above more marks than the inner ones"
)
_OPENER = re.compile(rb"[ \t]*+(`{3,}|~{3,})(.*)")
_LINE = re.compile(rb"^([ \t>]*+)(`{3,}+|~{3,}+)[ \t]*+([^`\n]*+)$", re.M)
_PROSE_LANGUAGES = (b"markdown", b"md", b"mdx", b"text", b"txt")


class Fence(NamedTuple):
    start: int
    end: int
    is_closed: bool


def hiding_prose(markdown: bytes, fences: list[Fence]) -> Iterator[tuple[int, str]]:
    """The byte where each starts, and its notice."""
    sample_end = -1
    for fence, following in zip(fences, [*fences[1:], None], strict=False):
        opener = _OPENER.match(markdown, fence.start)
        if opener is None or opener.end() < sample_end:
            continue
        column = opener.start(1) - markdown.rfind(b"\n", 0, opener.start(1)) - 1
        inner = next(_fence_lines(markdown, opener, column, fence.end), None)
        end = inner.start() if inner else fence.end
        if opener.end() == sample_end:
            cause = _INVERTED
        elif inner and inner[3]:
            if (found := _end_of_sample(markdown, opener, column)) >= 0:
                sample_end = found
                continue
            cause = _LATE
        elif not fence.is_closed:
            cause, end = _NEVER, fence.end
        elif following and _is_left_over(markdown, following):
            if opener[2].strip().lower() in _PROSE_LANGUAGES:
                continue
            cause = _LATE
        else:
            continue
        if has_prose(markdown[opener.end() : end], column):
            yield fence.start, cause


def _fence_lines(
    markdown: bytes, opener: re.Match[bytes], column: int, end: int
) -> Iterator[re.Match[bytes]]:
    """The later lines whose marks could close this fence."""
    lines = _LINE.finditer(markdown, opener.end(), end)
    return (line for line in lines if line[2].startswith(opener[1]) and len(line[1]) < column + 4)


def _end_of_sample(markdown: bytes, opener: re.Match[bytes], column: int) -> int:
    """Where it ends if its author nested fences in it, or -1 if they do not pair up that way."""
    depth, end = 1, -1
    for line in _fence_lines(markdown, opener, column, len(markdown)):
        depth += 1 if line[3] or not depth else -1
        if not depth and end < 0:
            end = line.end()
    return -1 if depth else end


def _is_left_over(markdown: bytes, fence: Fence) -> bool:
    """Whether it looks like the end of a block whose start closed the fence before."""
    opener = _OPENER.match(markdown, fence.start)
    return not fence.is_closed and opener is not None and not opener[2].strip()

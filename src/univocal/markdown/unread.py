"""Why a part of a file was not read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from univocal.core.errors import UnreadableError
from univocal.core.patterns import lazy

_MOST_TABLE_CHARACTERS = 2 * 1024 * 1024
_TABLE = lazy(r"^(?=[|:> \t]*+-)[-|:> \t]++(?:\n[^|\n]*+\|.*+)++", re.M)
_LFS = lazy(r"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\n(?:ext-.*\n)*oid ")
_COMMENT = lazy(rb"<!-(?=-)(?:.*?-->|(.*))", re.S)
_COMMENT_MARK = lazy(rb"<!--|-->")
_RAW = lazy(rb"\s*+<(pre|script|style|textarea)\b", re.I)
_RAW_MARK = lazy(rb"<(?:(?<![^\n]<)(pre|script|style|textarea)\b|/(?:pre|script|style|textarea)>)")
_TAG = lazy(rb"<[^<>]*+>")
_WORD = lazy(rb"[A-Za-z\xc3-\xff]")
_CODE_SPAN = lazy(rb"`[^`\n]++`")
_PROSE = lazy(
    rb"""^(?:
        \#{2,6}[ ]\w                                      # a heading; one mark starts a comment
      | \|[ :]*+-{3}[-|: ]*+$                             # a table
      | (?=[ ]*+(?:[-*+]|\d++[.)])[ ] | [*_\[>]*+[ ]?(?:[A-Z]|[\xc3-\xdf\xe3-\xed]))
        (?!.*[={}]|.*;$) .*? (?:\w[*,:]*+[ ][a-z]++,?[ ]\w | \]\()  # a sentence, an item, a link
    )""",
    re.M | re.X,
)
_NEVER = "is never closed"
_LATE = "is not closed before the next one"
_HIDES = "not checked: the text after this {}, which {}"
_INVERTED = "opens a block instead of closing the sample above, whose fence needs more marks"
_OPENER = lazy(rb"[ \t]*+(`{3,}|~{3,})(.*)")
_LINE = lazy(rb"\n([ \t>]*+)(`{3,}+|~{3,}+)[ \t]*+([^`\n]*+)$", re.M)
_ANY_LINE = lazy(rb".+")
_PROSE_LANGUAGES = (b"markdown", b"md", b"mdx", b"text", b"txt")


class Fence(NamedTuple):
    start: int
    end: int
    is_closed: bool


class OpenFence(NamedTuple):
    start: int
    prose: int
    """Where the prose that it hides starts."""
    cause: str


def has_prose(hidden: bytes, column: int = 0) -> bool:
    """Whether lines that are indented by `column` look like Markdown text, and not like code."""
    lines = re.sub(rb"(?m)^[ >]{0,%d}" % column, b"", hidden)
    return _PROSE.search(_CODE_SPAN.sub(b"code", lines)) is not None


def refuse_if_unreadable(source: str) -> None:
    if source.startswith("version ") and _LFS.match(source):
        raise UnreadableError("it is a Git LFS pointer; run `git lfs pull` to get its text")
    # A cell costs far more memory than as much prose.
    tables = _TABLE.finditer(source) if len(source) > _MOST_TABLE_CHARACTERS else ()
    if sum(len(table[0]) for table in tables) > _MOST_TABLE_CHARACTERS:
        advice = "keep such data in a CSV file"
        raise UnreadableError(f"its tables are larger than the limit of 2 MiB; {advice}")


def closed_late(markdown: bytes) -> Iterator[tuple[int, str]]:
    """Each `<pre>` or the like that hides prose because only the next one is closed."""
    for first, second in pairwise(_RAW_MARK.finditer(markdown) if b"</" in markdown else ()):
        hidden = markdown[first.end() : second.start()].partition(b"\n\n")[2]
        if first[1] and first[1] == second[1] and has_prose(hidden):
            yield first.start(), _HIDES.format(f"<{first[1].decode()}>", _LATE)


def unread_html(markdown: bytes, start: int, end: int) -> tuple[int, str] | None:
    """For an HTML block that hides text: where in it the cause stands, and the notice."""
    html = markdown[start:end]
    if raw := _RAW.match(html):
        name = raw[1].lower().decode()
        if f"</{name}".encode() in html.lower() or not has_prose(html):
            return None
        return 0, _HIDES.format(f"<{name}>", _NEVER)
    for comment in _COMMENT.finditer(html):
        if comment[1] and _WORD.search(comment[1].partition(b"\n")[2]):
            return comment.start(), _HIDES.format("comment", _NEVER)
        hidden, opens_another, _ = comment[0][4:].partition(b"<!--")
        if opens_another and has_prose(hidden.partition(b"\n\n")[2]):
            following = _COMMENT_MARK.search(markdown, start + comment.end())
            if not (following and following[0] == b"-->"):  # Or its author nested comments.
                return comment.start(), _HIDES.format("comment", _LATE)
    if _WORD.search(_TAG.sub(b"", _COMMENT.sub(b"", html))):
        return 0, "not checked: the text in this HTML block, whose tags could not be read"
    return None


def hiding_prose(markdown: bytes, fences: list[Fence]) -> Iterator[OpenFence]:
    sample_end = -1
    for fence, following in zip(fences, [*fences[1:], None], strict=False):
        opener = _OPENER.match(markdown, fence.start)
        if opener is None or opener.end() < sample_end:
            continue
        column = opener.start(1) - markdown.rfind(b"\n", 0, opener.start(1)) - 1
        inner = next(_fence_lines(markdown, opener, column, fence.end), None)
        end = inner.start(1) if inner else fence.end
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
        lines = _ANY_LINE.finditer(markdown, opener.end(), end)
        if prose := next((line for line in lines if has_prose(line[0], column)), None):
            yield OpenFence(fence.start, prose.start(), cause)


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

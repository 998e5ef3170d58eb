"""Why a part of a file was not read."""

import re

UNCLOSED_FENCE = "not checked: the text after this code fence, which is never closed"
LFS_POINTER = "it is a Git LFS pointer; run `git lfs pull` to get its text"

_LFS = re.compile(r"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\n(?:ext-.*\n)*oid ")
_COMMENT = re.compile(rb"<!-(?=-)(?:.*?-->|(.*))", re.S)
_RAW = re.compile(rb"\s*+<(pre|script|style|textarea)\b", re.I)
_TAG = re.compile(rb"<[^<>]*+>")
_WORD = re.compile(rb"[A-Za-z\xc3-\xff]")


def is_lfs_pointer(source: str) -> bool:
    return _LFS.match(source) is not None


def unread_html(html: bytes) -> tuple[int, str] | None:
    """For an HTML block that hides text: where in it the cause stands, and the notice."""
    if raw := _RAW.match(html):
        name = raw[1].lower().decode()
        if f"</{name}".encode() in html.lower() or b"\n" not in html.strip():
            return None
        return 0, f"not checked: the text after this <{name}>, which is never closed"
    for comment in _COMMENT.finditer(html):
        if comment[1] and _WORD.search(comment[1].partition(b"\n")[2]):
            return (
                comment.start(),
                "not checked: the text after this comment, which is never closed",
            )
    if _WORD.search(_TAG.sub(b"", _COMMENT.sub(b"", html))):
        return 0, "not checked: the text in this HTML block, whose tags could not be read"
    return None

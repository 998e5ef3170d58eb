"""Keeping quoted text plain text: in a terminal, in Markdown and in a workflow's log."""

import re

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_MARKDOWN = r"[\\`*\[\]<>|~$&]|(?<![^\W_])_|_(?![^\W_])|#(?=\s*$)"


def printable(text: str) -> str:
    """`text` on one line, of the same length, with no character that steers a terminal."""
    return re.sub(_CONTROL, lambda found: " " if found[0].isspace() else "?", text)


def markdown_text(text: str) -> str:
    return re.sub(_MARKDOWN, r"\\\g<0>", printable(text))


def markdown_code(text: str) -> str:
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def without_workflow_commands(text: str) -> str:
    """A runner obeys a line that starts with `::`, or holds `##[` anywhere."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text).replace("##[", "## [")

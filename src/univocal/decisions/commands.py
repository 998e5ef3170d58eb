"""The commands that record a decision, written so that sh, PowerShell and cmd.exe read them."""

import os
import re
from collections.abc import Sequence

from univocal.core.wording import quoted

# PowerShell takes curly quotation marks for straight ones.
_SINGLE_MARKS = "'\u2018\u2019\u201a\u201b"
_CURLY_DOUBLE_MARKS = "\u201c\u201d\u201e"
# PowerShell splits a bare word that starts with a dash at a dot or a colon.
_BARE = r"(?!-.*[.:])[\w+./:=-]+"
_LIVE_IN_DOUBLE_QUOTES = rf'[$`%!"{_CURLY_DOUBLE_MARKS}]|\\(?:\\|$)'
# cmd.exe knows no single quotes, so nothing in them may be one of its operators.
_LIVE_IN_SINGLE_QUOTES = rf"[&|<>^{_SINGLE_MARKS}]|%.*%"
_MISREAD_BY_WINDOWS_POWERSHELL = r'"|\s.*\\$'


def command(name: str, *terms: str, root: str | None = None) -> str:
    end_of_flags = ["--"] if any(term.startswith("-") for term in terms) else []
    return _line(name, root, *end_of_flags, *terms)


def spelling_command(variety: str, root: str | None = None) -> str:
    return _line("prefer", root, "--spelling", variety)


def _line(name: str, root: str | None, *arguments: str) -> str:
    flags = [] if root is None else [f"--root={root}"]
    words = [_for_any_shell(word) for word in ("univocal", name, *flags, *arguments)]
    if None in words:
        return "(no command is safe in every shell here; edit the registry by hand)"
    return " ".join(filter(None, words))


def refuse_mangled(terms: Sequence[str]) -> None:
    """Raises ValueError for arguments that still have the quotes that a shell should remove."""
    for number, term in enumerate(terms):
        if "\ufffd" in term:
            raise ValueError(f"{quoted(term)} has lost a character to a wrong encoding")
        for marks in (tuple(_SINGLE_MARKS), tuple(_CURLY_DOUBLE_MARKS)):
            if term.startswith(marks) and any(later.endswith(marks) for later in terms[number:]):
                raise ValueError(
                    f"the shell left the quotation marks in {' '.join(terms[number:])}; "
                    'use straight double ones, as in "two words"'
                )


def _for_any_shell(word: str) -> str | None:
    if re.fullmatch(_BARE, word):
        return word
    if not re.search(_LIVE_IN_DOUBLE_QUOTES, word):
        return f'"{word}"'
    if os.name == "nt" and re.search(_MISREAD_BY_WINDOWS_POWERSHELL, word):
        return None
    # cmd.exe passes these quotes on, and `refuse_mangled` then stops the command.
    return None if re.search(_LIVE_IN_SINGLE_QUOTES, word) else f"'{word}'"

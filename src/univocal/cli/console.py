"""Writing to the user's terminal, pipe or log."""

import os
import sys
from typing import TextIO

from univocal.output.escaping import without_workflow_commands


def say(text: str, stream: TextIO | None = None) -> None:
    """Write text for people, in whatever encoding their terminal has."""
    stream = stream or sys.stdout
    if os.environ.get("GITHUB_ACTIONS"):
        text = without_workflow_commands(text)
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.replace("…", "...").encode(encoding, "replace").decode(encoding)
    _write(text, stream)


def emit(text: str) -> None:
    """Write text for programs: UTF-8 with `\\n`, whatever the locale."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    _write(text, sys.stdout)


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _write(text: str, stream: TextIO) -> None:
    try:
        stream.write(text)
        stream.flush()
    except BrokenPipeError:
        # The reader has seen enough. The verdict stands, and Python's last flush must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

"""Writing to the user's terminal, pipe or log."""

import errno
import io
import os
import sys
from collections.abc import Iterable
from typing import IO, AnyStr, TextIO

from univocal.core.errors import UnivocalError
from univocal.output.escaping import printable, with_commands_stopped, without_workflow_commands


def prepare_streams() -> None:
    sys.stdin = sys.stdin or open(os.devnull, encoding="utf-8")  # noqa: SIM115
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before Python started.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(getattr(stream, "buffer", None), io.RawIOBase):
            # Under PYTHONUNBUFFERED, the rest of a short write is dropped without an error.
            file = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
            buffered = io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)
            setattr(sys, name, buffered)


def safe_for_log(text: str) -> str:
    return without_workflow_commands(text) if _in_workflow() else text


def say(text: str, stream: TextIO | None = None) -> None:
    """Write text for people, in whatever encoding their terminal has."""
    stream = stream or sys.stdout
    text = safe_for_log(text)
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.replace("…", "...").encode(encoding, "replace").decode(encoding)
    _write(text, stream)


def say_lines(lines: Iterable[str], stream: TextIO | None = None) -> None:
    """For lines that may quote a file, and so hold control characters."""
    say("".join(f"{printable(line)}\n" for line in lines), stream)


def tell(line: str) -> None:
    """A remark on the run, apart from its result."""
    say_lines([f"univocal: {line}"], sys.stderr)


def emit(text: str) -> None:
    """Write text for programs: UTF-8 with `\\n`, whatever the locale."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    _write(text, sys.stdout)


def emit_bytes(content: bytes) -> None:
    """For a patch, which must match each file's encoding and line ends."""
    if _in_workflow():
        content = with_commands_stopped(content)
    if hasattr(sys.stdout, "buffer"):
        _write(content, sys.stdout.buffer)
    else:
        _write(content.decode(errors="surrogateescape"), sys.stdout)


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _in_workflow() -> bool:
    return bool(os.environ.get("GITHUB_ACTIONS"))


def _write(content: AnyStr, stream: IO[AnyStr]) -> None:
    try:
        stream.write(content)
        stream.flush()
    except OSError as error:
        # Python's last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader that has seen enough leaves the verdict as it is. Windows reports it as EINVAL.
        if error.errno != errno.EPIPE and (os.name, error.errno) != ("nt", errno.EINVAL):
            raise UnivocalError(f"the output cannot be written: {error.strerror}") from error

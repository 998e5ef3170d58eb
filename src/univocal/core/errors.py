"""The failures that we expect, each with a message for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

_REPORT_IT = "internal error, please report it"
_Kinds = type[Exception] | tuple[type[Exception], ...]


class UnivocalError(Exception):
    """Wrong usage, settings or stored data. Ends the run with exit code 2."""


class CheckError(Exception):
    """One check could not run. The others go on."""


class UnreadableError(Exception):
    """One file could not be read. The message is the cause, without the path."""


@contextmanager
def explaining(
    kind: _Kinds, opening: str, raises: type[Exception] = UnivocalError
) -> Iterator[None]:
    """Turns that kind of failure into a message for the user: `opening: cause`."""
    try:
        yield
    except kind as error:
        raise raises(f"{opening}: {getattr(error, 'strerror', error)}") from error


def describe_bug(error: Exception) -> str:
    """One line about an unexpected failure, with enough in it to find the cause."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = "/".join(frame.filename.replace("\\", "/").split("/")[-2:])
    return f"{_REPORT_IT}: {error!r} at {place}:{frame.lineno}"


def describe(error: Exception) -> str:
    """What to tell the user of any failure that ends a command."""
    return str(error) if isinstance(error, UnivocalError | CheckError) else describe_bug(error)

"""What the names along a path say about it."""

from collections.abc import Iterable
from itertools import accumulate

from univocal.english.lists import word_set


def is_named(path: str, *kinds: str) -> bool:
    """Whether the last name in `path` is in one of these sections of the word list."""
    name = path.rpartition("/")[2].lower().replace("_", "-").replace(" ", "-").strip(".-")
    return name in word_set("names", *kinds)


def folders_above(path: str) -> list[str]:
    """From the outermost to the innermost."""
    return list(accumulate(path.split("/")[:-1], "{}/{}".format))


def own_paths(paths: Iterable[str]) -> list[str]:
    """Those that lie in no folder of samples, and in none of other people's work."""
    kinds = ("samples", "installed", "vendored")
    return [p for p in paths if not any(is_named(f, *kinds) for f in folders_above(p))]


def anchored(path: str) -> str:
    """A pattern for this path alone: one without an inner `/` would match at any depth."""
    return path if "/" in path.rstrip("/") else f"/{path}"

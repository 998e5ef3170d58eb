"""Path patterns in settings, read much as `.gitignore` reads them."""

import re
import unicodedata
from functools import cache

_TOKEN = re.compile(r"\*\*/|\*\*|\*|\?|[^*?]+")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether a pattern names `path` or a folder above it."""
    return bool(patterns) and _compile(patterns).match(_composed(path)) is not None


@cache
def _compile(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("(?:{})(?:/|$)".format("|".join(map(_translate, patterns))))


def _composed(name: str) -> str:
    """macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _translate(pattern: str) -> str:
    pattern = _composed(pattern).replace("\\", "/").rstrip("/")
    any_depth = "" if "/" in pattern else _WILDCARDS["**/"]
    pattern = pattern.removeprefix("./").removeprefix("/")
    return any_depth + "".join(_WILDCARDS.get(t) or re.escape(t) for t in _TOKEN.findall(pattern))

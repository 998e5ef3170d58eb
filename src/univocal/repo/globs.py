"""Path patterns in settings, read much as `.gitignore` reads them."""

import re
import unicodedata
from functools import cache

_TOKEN = re.compile(r"\*\*/|\*\*|\*[^*?/]+(?=\*(?!\*))|\*|\?|[^*?]+")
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
    return any_depth + "".join(map(_translate_token, _TOKEN.findall(pattern)))


def _translate_token(token: str) -> str:
    if token in _WILDCARDS or token[0] != "*":
        return _WILDCARDS.get(token) or re.escape(token)
    # Between two stars the first match will do, and trying the others takes exponential time.
    return f"(?>[^/]*?{re.escape(token[1:])})"

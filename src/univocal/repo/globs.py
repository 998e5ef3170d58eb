"""Path patterns in settings, which follow the rules of `.gitignore`."""

import re
import unicodedata
from functools import lru_cache

from univocal.core.errors import UnivocalError
from univocal.core.wording import quoted

_MOST_DOUBLE_STARS = 4
# In pathspec's expressions: a star, and what stands between it and the next in the same name.
_STAR = "[^/]*"
_BETWEEN_STARS = r"\[\^/]\*((?:\\.|\[\^?+]?+[^]]*]|[^/.*(\[\\])+?)(?=\[\^/]\*)"


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether the last pattern that names `path`, or a folder above it, has no `!`.

    Raises UnivocalError for a malformed pattern.
    """
    for pattern in reversed(patterns):
        if _compile(pattern).search(_composed(path)):
            return not pattern.startswith("!")
    return False


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> re.Pattern[str]:
    """Raises UnivocalError."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    line = _as_gitignore(pattern)
    problem = f"the path pattern {quoted(pattern)} is not valid"
    if line.count("**", 1) > _MOST_DOUBLE_STARS:
        raise UnivocalError(f"{problem}: it has over {_MOST_DOUBLE_STARS} '**'")
    try:
        regex, _ = GitIgnoreSpecPattern.pattern_to_regex(line)
        if regex is None:
            raise UnivocalError(f"{problem}: a '[' is not closed; '[[]' matches the sign itself")
        # Unlike git's, our `**` crosses folders wherever it stands, as in `docs/**.md`.
        regex = regex.replace(f"{_STAR * 2}/", "(?:.*/)?").replace(_STAR * 2, ".*")
        # Between two stars the first match will do, and trying the others takes exponential time.
        return re.compile(re.sub(_BETWEEN_STARS, r"(?>[^/]*?\1)", regex))
    except (ValueError, re.error) as error:
        raise UnivocalError(f"{problem}: {getattr(error, 'msg', error)}") from error


def _as_gitignore(pattern: str) -> str:
    """Our patterns may also have backslashes and `./`, and a closing slash changes nothing."""
    line = _composed(pattern).removeprefix("!").replace("\\", "/").rstrip("/") or "."
    start = "/" if "/" in line else "**/"
    line = re.sub(r"\*{3,}", "**", line.removeprefix("./").removeprefix("/"))
    return start + line.replace("[[]", r"\[").replace(" ", r"\ ")


def _composed(name: str) -> str:
    """macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)

"""Path patterns in settings, which follow the rules of `.gitignore`."""

import re
import warnings
from functools import lru_cache
from unicodedata import normalize

from univocal.core.errors import UnivocalError
from univocal.core.wording import quoted

_MOST_DOUBLE_STARS = 4
# In pathspec's expressions: a star, and what stands between it and the next in the same name.
_STAR = "[^/]*"
_BETWEEN_STARS = r"\[\^/]\*((?:\\.|\[\^?+]?+[^]]*]|[^/.*(\[\\])+?)(?=\[\^/]\*)"


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether the last pattern that names `path`, or a folder above it, has no `!`.

    Real names have these signs too, as `[id]` does. So brackets also match themselves, and so does
    the `!` of a first pattern, which has nothing to take back.
    """
    composed = normalize("NFC", path)  # macOS may store an accent apart from its letter.
    for number, pattern in reversed(list(enumerate(patterns))):
        negates = number > 0 and pattern.startswith("!")
        readings = {pattern[negates:], pattern[negates:].replace("[", "[[]")}
        if any(regex and regex.search(composed) for regex in map(_compile, readings)):
            return not negates
    return False


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> re.Pattern[str] | None:
    """None when its brackets form no class."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    if len(re.findall(r"\*{2,}", pattern)) > _MOST_DOUBLE_STARS:
        problem = f"it has over {_MOST_DOUBLE_STARS} '**'"
        raise UnivocalError(f"the path pattern {quoted(pattern)} is not valid: {problem}")
    try:
        regex, _ = GitIgnoreSpecPattern.pattern_to_regex(_as_gitignore(pattern))
        if regex is None:
            return None
        # Unlike git's, our `**` crosses folders wherever it stands, as in `docs/**.md`.
        regex = regex.replace(f"{_STAR * 2}/", "(?:.*/)?").replace(_STAR * 2, ".*")
        # Between two stars the first match will do, and trying the others takes exponential time.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return re.compile(re.sub(_BETWEEN_STARS, r"(?>[^/]*?\1)", regex))
    except (ValueError, re.error):
        return None


def _as_gitignore(pattern: str) -> str:
    """Our patterns may also have backslashes and `./`, and a closing slash changes nothing."""
    line = normalize("NFC", pattern).replace("\\", "/").rstrip("/") or "."
    start = "/" if "/" in line else "**/"
    line = re.sub(r"\*{3,}", "**", line.removeprefix("./").removeprefix("/"))
    return start + line.replace("[[]", r"\[").replace(" ", r"\ ")

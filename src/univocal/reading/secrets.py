"""What of the code no reader gets. In doubt, a line is left out."""

import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.facts.files import LONGEST_LINE, is_source

_PRIVATE_NAME = lazy(
    r"secret|credential|passw|keystore|service.?account|univocal|\.env|\.local\."
    r"|(?:auth|token|key)s?\.(?:json|ya?ml|toml)$",
    re.I,
)
_NAMES_A_SECRET = lazy(
    r"secret|passw|passphrase|(?<![a-z])(?:pass|pwd?)(?![a-z])|token(?!s|iz)|credential|bearer"
    r"|authorization|(?:api|access|private|signing|[_.-])key(?![a-z])",
    re.I,
)
_LOOKS_SECRET = lazy(
    r"://[^\s/:@]*:[^\s/@]+@|\bAKIA[A-Z\d]{16}"
    r"|(?<![\w+-])(?=[\w+-]{0,40}\d)(?=[\w+-]{0,40}[A-Za-z])[\w+-]{32,}"
)
_NAME_OF_A_VARIABLE = lazy(r"""(["'])(?:[A-Z]+(?:_[A-Z]+)+)?\1""")
_VALUE = lazy(r"""["'`]|\w=[^\s$]|\d{6}|(?:#|//).*[:=]""")
_GOES_ON = lazy(r"[(=:|>\\\[-]\s*$|\bname\b")


def is_private(path: str) -> bool:
    return _PRIVATE_NAME.search(path) is not None


def without_secrets(path: str, above: str, lines: list[str]) -> Iterator[str]:
    """Each line, or a blank one. In a file of settings, a value needs no quotation marks."""
    for before, line in zip([above, *lines], lines, strict=False):
        continues_one = _NAMES_A_SECRET.search(before) and _GOES_ON.search(before)
        is_named = continues_one or _NAMES_A_SECRET.search(line)
        has_value = not is_source(path) or _VALUE.search(_NAME_OF_A_VARIABLE.sub("", line))
        is_unsafe = (
            len(line) > LONGEST_LINE or (is_named and has_value) or _LOOKS_SECRET.search(line)
        )
        yield "" if is_unsafe else line

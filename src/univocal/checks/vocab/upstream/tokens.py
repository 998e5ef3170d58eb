"""The user's GitHub token, if there is one."""

import os
import re
import subprocess
from typing import NamedTuple

from univocal.core.errors import CheckError

_VARIABLES = ("GH_TOKEN", "GITHUB_TOKEN")
_HEADER_SAFE = re.compile(r"[!-~]+")
_GH_SECONDS = 1


class Token(NamedTuple):
    source: str
    secret: str

    def __repr__(self) -> str:
        return f"Token({self.source!r})"


def find_token() -> Token | None:
    for variable in _VARIABLES:
        if secret := os.environ.get(variable, "").strip():
            # The HTTP library would quote a malformed header in its error.
            if not _HEADER_SAFE.fullmatch(secret):
                raise CheckError(f"{variable} holds characters that no token has; fix or unset it")
            return Token(variable, secret)
    secret = _ask_gh()
    return Token("gh auth token", secret) if _HEADER_SAFE.fullmatch(secret) else None


def _ask_gh() -> str:
    command = ["gh", "auth", "token", "--hostname", "github.com"]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GH_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()

"""GitHub's REST API, read-only, with a clear error for each way in which it fails."""

import json
import os
import time
from functools import cached_property
from typing import Any
from urllib.parse import urljoin, urlsplit

from univocal import __version__
from univocal.checks.vocab.upstream import transport
from univocal.checks.vocab.upstream.tokens import Token, find_token
from univocal.checks.vocab.upstream.transport import CutOffError, Reply, host_of
from univocal.core.errors import CheckError
from univocal.core.wording import clipped

_PUBLIC_API = "https://api.github.com"
_OVERRIDE = "UNIVOCAL_GITHUB_API_URL"
_REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 3
_MAX_PAUSE_SECONDS = 3600
_HEADERS = {
    "Accept": "application/vnd.github+json",
    "User-Agent": f"univocal/{__version__}",
    "X-GitHub-Api-Version": "2022-11-28",
}


class NotFoundError(CheckError):
    pass


class ServerError(CheckError):
    pass


class RateLimitError(CheckError):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


def api_url() -> str:
    """`GITHUB_API_URL` is not read: on Enterprise Server it names another host than the pin."""
    url = os.environ.get(_OVERRIDE, "").strip().rstrip("/") or _PUBLIC_API
    if _origin(url) is None:
        raise CheckError(f"{_OVERRIDE} must be an http:// or https:// address")
    return url


class Api:
    def __init__(self, url: str, repository: str, seconds: float) -> None:
        """`seconds` is how long to wait for each reply."""
        self.moved = False
        self.refused_token = ""
        """Where a token came from that GitHub refused."""
        self._url = url
        self._repository = repository
        self._seconds = seconds

    def get(self, path: str) -> Any:
        """The JSON at `path` below the repository. A passing fault gets one more try."""
        deadline = time.monotonic() + self._seconds
        url = f"{self._url}/repos/{self._repository}/{path}"
        try:
            return self._read(self._follow(url, deadline))
        except (ServerError, CutOffError):
            return self._read(self._follow(url, deadline))

    @cached_property
    def _token(self) -> Token | None:
        """A token is for github.com, so no other machine gets it."""
        trusted = _origin(self._url) == _origin(_PUBLIC_API) or transport.is_loopback(self._url)
        return find_token() if trusted else None

    def _follow(self, url: str, deadline: float) -> Reply:
        for _ in range(_MAX_REDIRECTS + 1):
            reply = self._send(url, deadline)
            if reply.status not in _REDIRECTS:
                return reply
            self.moved |= reply.status in (301, 308)
            url = self._redirect_target(url, reply.headers.get("location", ""))
        raise CheckError(f"{host_of(self._url)} keeps redirecting {self._repository}")

    def _redirect_target(self, url: str, location: str) -> str:
        try:
            target = urljoin(url, location)
        except ValueError:
            target = ""
        if _origin(target) != _origin(self._url):
            raise CheckError(
                f"{self._repository} redirects away from {host_of(self._url)}, which is not"
                " followed; if it has moved, update the pin and the setting vocab.upstream"
            )
        return target

    def _send(self, url: str, deadline: float) -> Reply:
        if self._token and not self.refused_token:
            headers = _HEADERS | {"Authorization": f"Bearer {self._token.secret}"}
            reply = transport.get(url, headers, deadline - time.monotonic())
            if reply.status != 401:
                return reply
            # A public upstream needs no token, so an expired one need not stop the check.
            self.refused_token = self._token.source
        return transport.get(url, _HEADERS, deadline - time.monotonic())

    def _read(self, reply: Reply) -> Any:
        try:
            body = json.loads(reply.body)
        except (ValueError, RecursionError):
            body = None
        if reply.status != 200:
            raise self._failure(reply, self._said(body))
        if body is None:
            raise CutOffError(
                f"the reply from {host_of(self._url)} is not whole JSON:"
                " it was cut off, or a proxy or login page answered"
            )
        return body

    def _said(self, body: object) -> str:
        said = str(body.get("message", "")) if isinstance(body, dict) else ""
        if self._token:
            said = said.replace(self._token.secret, "***")
        return clipped("".join(c if c.isprintable() else " " for c in said))

    def _failure(self, reply: Reply, said: str) -> CheckError:
        answer = f"HTTP {reply.status}" + (f": {said}" if said else "")
        if self.refused_token:
            answer += f"; the token from {self.refused_token} was refused"
        if reply.status == 404:
            return NotFoundError(answer)
        if _is_rate_limit(reply, said):
            seconds = _pause(reply.headers)
            signed_in = self._token and not self.refused_token
            advice = "" if signed_in else ", or set GH_TOKEN for a higher limit"
            wait = f"try again in {max(1, round(seconds / 60))} min{advice}"
            return RateLimitError(f"GitHub's rate limit is used up; {wait}", seconds)
        if reply.status >= 500:
            return ServerError(f"GitHub has a server error ({answer}); try again later")
        return CheckError(f"GitHub refused to show {self._repository} ({answer})")


def _is_rate_limit(reply: Reply, said: str) -> bool:
    signs = (
        "retry-after" in reply.headers,
        reply.headers.get("x-ratelimit-remaining") == "0",
        "rate limit" in said.lower(),
    )
    return reply.status == 429 or (reply.status == 403 and any(signs))


def _pause(headers: dict[str, str]) -> float:
    """How long GitHub asks us to wait, by its documented order."""
    seconds = 60.0
    retry, reset = headers.get("retry-after", "")[:12], headers.get("x-ratelimit-reset", "")[:12]
    if retry.isdecimal():
        seconds = int(retry)
    elif headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        seconds = int(reset) - time.time()
    return min(max(seconds, 0), _MAX_PAUSE_SECONDS)


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    # HTTP libraries disagree about the host of an address that has a backslash.
    if parts.scheme not in ("http", "https") or not parts.hostname or "\\" in parts.netloc:
        return None
    default = 443 if parts.scheme == "https" else 80
    return parts.scheme, parts.hostname, default if port is None else port

"""One HTTP GET, with a deadline that holds whatever the network does."""

import queue
import threading
from typing import NamedTuple
from urllib.parse import urlsplit

from univocal.core.errors import CheckError

MAX_REPLY_BYTES = 8 * 1024 * 1024
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class UnreachableError(CheckError):
    pass


class CutOffError(CheckError):
    pass


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    """By lower-case name."""
    body: bytes


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in _LOOPBACK


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def get(url: str, headers: dict[str, str], seconds: float) -> Reply:
    """A socket's timeout bounds neither a name look-up nor a trickle, so a thread does the work."""
    outcomes: queue.SimpleQueue[Reply | Exception] = queue.SimpleQueue()

    def work() -> None:
        try:
            outcomes.put(_get(url, headers, seconds + 1))
        except Exception as error:
            outcomes.put(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=max(seconds, 0))
    except queue.Empty:
        raise UnreachableError(f"{host_of(url)} did not answer in time") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _get(url: str, headers: dict[str, str], seconds: float) -> Reply:
    import requests

    with requests.Session() as session:
        # A proxy would see a loopback request's token in the clear.
        session.trust_env = not is_loopback(url)
        # Even an unfollowed redirect is prepared, which reads its whole body.
        session.get_redirect_target = lambda resp: None  # type: ignore[method-assign]
        try:
            response = session.get(
                url,
                headers=headers,
                auth=lambda request: request,  # Or else a login in .netrc replaces the token.
                timeout=seconds,
                stream=True,
                allow_redirects=False,
            )
        except (OSError, ValueError) as error:
            raise UnreachableError(f"{host_of(url)} cannot be reached: {_cause(error)}") from None
        body = bytearray()
        try:
            for chunk in response.iter_content(65536):
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise CheckError(f"{host_of(url)} sent over {MAX_REPLY_BYTES >> 20} MiB")
        except requests.RequestException:
            raise CutOffError(f"the reply from {host_of(url)} was cut off; try again") from None
    named = {name.lower(): value for name, value in response.headers.items()}
    return Reply(response.status_code, named, bytes(body))


def _cause(error: BaseException) -> str:
    """The system's own words. The library's may quote a proxy's password."""
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return type(error).__name__

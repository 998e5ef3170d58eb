"""GitHub's REST API, read-only: all of a release, or a clear error."""

import base64
import os
import posixpath
import re
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urljoin

import requests

from univocal.checks.vocab.vale.versions import version
from univocal.core.errors import CheckError
from univocal.core.wording import clipped

_LOOPBACK = re.compile(r"https?://(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?(/|$)")
_REPLY_SECONDS = 10


class _NotFoundError(CheckError):
    pass


class Api:
    def __init__(self, url: str, repository: str, until: float) -> None:
        """No reply is awaited past the monotonic time `until`."""
        if not (address := re.match(r"(https?://(?:[^/]*@)?([^/]+))", url)):
            raise CheckError("UNIVOCAL_GITHUB_API_URL must be an http:// or https:// address")
        self._origin, self.host = address.groups()
        self._url, self._repository, self._until = url, repository, until
        self._refusal = ""
        advice = "run 'univocal vocab' once online to cache the release, or set vocab.local-copy"
        self._out_of_reach = f"{self.host} cannot be reached in time; {advice}"
        # A token is for github.com, so no other machine gets it.
        is_trusted = self._origin == "https://api.github.com" or _LOOPBACK.match(url)
        self._source, self._token = _find_token() if is_trusted else ("", "")
        self._session = requests.Session()
        self._session.max_redirects = 3
        self._session.trust_env = not _LOOPBACK.match(url)  # A proxy would see the token.
        # Or a login in .netrc replaces the token, at first or after a redirect.
        self._session.auth = lambda request: request
        self._session.rebuild_auth = lambda *_: None  # type: ignore[method-assign]
        self._session.hooks["response"].append(self._check_redirect)

    def in_time(self, fetch: Callable[[], Any]) -> Any:
        """A socket's timeout bounds neither a name look-up nor a trickle, so a thread fetches."""
        outcome: Future[Any] = Future()

        def work() -> None:
            try:
                outcome.set_result(fetch())
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        try:
            return outcome.result(self._until - time.monotonic())
        except TimeoutError:
            raise CheckError(self._out_of_reach) from None

    def release(self, tag: str, folder: str, config: str) -> tuple[dict[str, str], str | None]:
        """Each vocabulary's text by name, and the package's config."""
        name = f"{self._repository}@{tag}"
        try:
            folder, listing = self._contents(folder, tag)
            lists = {item["name"]: self._accept_list(folder, item, tag) for item in listing}
            vocabularies = {key: text for key, text in sorted(lists.items()) if text is not None}
            if not vocabularies:
                raise CheckError(f"{name} has no {folder}/*/accept.txt; check vocab.upstream-path")
            return vocabularies, self._text(config, tag) if config else None
        except _NotFoundError as error:
            advice = "check the tag and vocab.upstream-path, and set GH_TOKEN if it is private"
            raise CheckError(f"{folder} in {name} was not found ({error}); {advice}") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise CheckError(f"{folder} in {name} arrived damaged, or is no folder") from None

    def latest_tag(self) -> str:
        """Nothing if it is no version."""
        release = self._get("releases/latest")
        tag = str(release.get("tag_name")) if isinstance(release, dict) else ""
        return tag if version(tag) else ""

    def _accept_list(self, folder: str, item: dict[str, Any], tag: str) -> str | None:
        path, kind = f"{folder}/{item['name']}", item["type"]
        # A listing calls a submodule a file, but offers no download for it.
        if kind == "submodule" or (kind == "file" and item.get("download_url", "") is None):
            raise CheckError(f"the upstream's {path} is a submodule; set vocab.local-copy")
        if kind == "file":
            return None
        if (text := self._text(f"{path}/accept.txt", tag)) is not None:
            return text
        # Only the folder's listing can confirm that it has none.
        real, listing = self._contents(path, tag)
        if isinstance(listing, dict) or all(each["name"] != "accept.txt" for each in listing):
            return None
        if real == path or (text := self._text(f"{real}/accept.txt", tag)) is None:
            raise CheckError(f"the upstream's {path}/accept.txt could not be fetched")
        return text

    def _text(self, path: str, tag: str) -> str | None:
        """As JSON, not raw: only then does a reply that was cut off always show."""
        try:
            file = self._contents(path, tag)[1]
        except _NotFoundError:
            return None
        content = base64.b64decode(file["content"])
        if file["encoding"] != "base64" or file.get("size", len(content)) != len(content):
            raise CheckError(f"the upstream's {path} arrived incomplete, or is over 1 MB")
        return content.decode(errors="replace")

    def _contents(self, path: str, tag: str) -> tuple[str, Any]:
        """Where it really is, and what. GitHub follows a symlink only straight to a file."""
        real = path
        for _ in range(8):
            try:
                found = self._get(f"contents/{quote(real)}?ref={quote(tag, safe='')}")
            except _NotFoundError:
                if real == path:
                    raise
                break
            if isinstance(found, list) or found.get("type") != "symlink":
                return real, found
            real = posixpath.normpath(posixpath.join(posixpath.dirname(real), found["target"]))
            if real.partition("/")[0] in ("", ".", ".."):
                break
        raise CheckError(f"{path} in {self._repository}@{tag} is a symlink that leads to nothing")

    def _get(self, path: str) -> Any:
        url = f"{self._url}/repos/{self._repository}/{path}"
        login = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        seconds = max(min(self._until - time.monotonic(), _REPLY_SECONDS), 0.001)
        try:
            reply = self._session.get(url, headers={} if self._refusal else login, timeout=seconds)
            if reply.status_code == 200:
                return reply.json()
        # The library's own words may quote a proxy's password.
        except (requests.Timeout, requests.ConnectionError):
            raise CheckError(self._out_of_reach) from None
        except (OSError, ValueError) as error:
            raise CheckError(f"{self.host} sent no whole JSON ({type(error).__name__})") from None
        status, answer = reply.status_code, self._answer(reply)
        is_used_up = reply.headers.get("x-ratelimit-remaining") == "0" or "rate limit" in answer
        if status == 429 or (status == 403 and (is_used_up or "retry-after" in reply.headers)):
            advice = "" if self._token else ", or set GH_TOKEN"
            raise CheckError(f"GitHub's rate limit is used up; try again later{advice}")
        if status in (401, 403) and login and not self._refusal:
            # A public upstream needs no token.
            self._refusal = f"GitHub refused the token from {self._source} ({answer})"
            return self._get(path)
        answer += f"; {self._refusal}" if self._refusal else ""
        if status == 404:
            raise _NotFoundError(answer)
        raise CheckError(f"GitHub did not show {self._repository} ({answer})")

    def _check_redirect(self, reply: requests.Response, **_: object) -> None:
        target = urljoin(reply.url, reply.headers.get("location", ""))
        if reply.is_redirect and not target.startswith(f"{self._origin}/"):
            raise CheckError(f"{self._repository} redirects away from {self.host}")

    def _answer(self, reply: requests.Response) -> str:
        with suppress(ValueError, LookupError, TypeError):
            said = str(reply.json()["message"])
            said = said.replace(self._token, "***") if self._token else said
            return f"HTTP {reply.status_code}: {clipped(' '.join(said.split()))}"
        return f"HTTP {reply.status_code}"


def _find_token() -> tuple[str, str]:
    """Where it came from, and the secret."""
    for variable in ("GH_TOKEN", "GITHUB_TOKEN"):
        if secret := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!-~]+", secret):
                raise CheckError(f"{variable} holds characters that no token has; fix or unset it")
            return variable, secret
    command = ["gh", "auth", "token", "--hostname", "github.com"]
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        done = subprocess.run(command, input=b"", capture_output=True, timeout=1, check=True)
        return "gh auth token", done.stdout.decode("ascii").strip()
    return "", ""

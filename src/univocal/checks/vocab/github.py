"""When to ask GitHub for the release, and what to remember of its answers."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from univocal.checks.vocab.release import Release, upstream_paths
from univocal.core.errors import CheckError
from univocal.project.project import Project

if TYPE_CHECKING:
    from univocal.checks.vocab.api import Api

HOOK_SECONDS = 2.4
"""For all requests together. With the hook's own start, that costs a commit under 3 s."""
COMMAND_SECONDS = 60
LATEST_SECONDS = 24 * 60 * 60


@cache
def _hook_deadline(run: object) -> float:
    """One for each run, which may read two releases: before and after a change of the pin."""
    return time.monotonic() + HOOK_SECONDS


class GitHub:
    def __init__(self, project: Project) -> None:
        self._settings, self._cache = project.settings.vocab, project.cache
        self._is_hook = project.options.hook
        # `GITHUB_API_URL` is not read: on Enterprise Server it names another host than the pin.
        url = os.environ.get("UNIVOCAL_GITHUB_API_URL", "").strip().rstrip("/")
        self._url = url or "https://api.github.com"
        self._key = f"upstream {self._url} {self._settings.upstream.lower()}"

    def read(self, tag: str) -> Release:
        folder, config = upstream_paths(self._settings)
        key = f"{self._key} {folder} {tag}"
        stored = self._cache.get(key)
        # A hook that has the vocabularies makes no request at all.
        may_ask = not (stored and self._is_hook)
        if not stored:
            stored = _in_time(lambda api: api.release(tag, folder, config), self._api)
            self._cache.put(key, stored)
        vocabularies, package_config = stored
        return Release(vocabularies, package_config, self._latest(may_ask))

    @cached_property
    def _api(self) -> "Api":
        from univocal.checks.vocab.api import Api  # `requests` is slow to import.

        until = _hook_deadline(self._cache) if self._is_hook else time.monotonic() + COMMAND_SECONDS
        return Api(self._url, self._settings.upstream, until)

    def _latest(self, may_ask: bool) -> str:
        key = f"{self._key} latest"
        asked, tag = self._cache.get(key) or (0, "")
        if may_ask and not 0 <= time.time() - asked < LATEST_SECONDS:
            try:
                tag = _in_time(lambda api: api.latest_tag(), self._api)
            except CheckError:
                tag = ""
            # The hook's time may just have run out. A command has more, so let it ask.
            if tag or not self._is_hook:
                self._cache.put(key, (time.time(), tag))
        return str(tag)


def _in_time(fetch: Callable[["Api"], Any], api: "Api") -> Any:
    """A socket's timeout bounds neither a name look-up nor a trickle, so a thread does the work."""
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(fetch(api))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(api.until - time.monotonic())
    except TimeoutError:
        raise CheckError(api.out_of_reach) from None

"""When to ask GitHub for the release, and what to remember of its answers."""

import os
import time
from functools import cache

from univocal.checks.vocab.release import Release, upstream_paths
from univocal.core.errors import CheckError
from univocal.project.project import Project

_GITHUB = "https://api.github.com"
HOOK_SECONDS = 2.4
"""For all requests together. With the hook's own start, that costs a commit under 3 s."""
COMMAND_SECONDS = 60
LATEST_SECONDS = 24 * 60 * 60


@cache
def _hook_deadline(run: object) -> float:
    """One for each run, which may read two releases: before and after a change of the pin."""
    return time.monotonic() + HOOK_SECONDS


def read_from_github(project: Project, tag: str) -> Release:
    upstream, is_hook = project.settings.vocab.upstream, project.options.hook
    # `GITHUB_API_URL` is not read: on Enterprise Server it names another host than the pin.
    url = os.environ.get("UNIVOCAL_GITHUB_API_URL", "").strip().rstrip("/") or _GITHUB
    folder, config = upstream_paths(project.settings.vocab)
    key, latest_key = (
        f"upstream {url} {upstream.lower()} {of}" for of in (f"{folder} {tag}", "latest")
    )
    stored, (asked, latest) = project.cache.get(key), project.cache.get(latest_key) or (0, "")
    is_due = not 0 <= time.time() - asked < LATEST_SECONDS
    # A hook that has the vocabularies makes no request at all.
    if stored and (is_hook or not is_due):
        return Release._make((*stored, latest))
    from univocal.checks.vocab.api import Api  # `requests` is slow to import.

    until = _hook_deadline(project.cache) if is_hook else time.monotonic() + COMMAND_SECONDS
    api = cache(lambda: Api(url, upstream, until))
    if not stored:
        project.cache.put(key, stored := api().in_time(lambda: api().release(tag, folder, config)))
    if is_due:
        try:
            latest = api().in_time(api().latest_tag)
        except CheckError:
            latest = ""
        # The hook's time may just have run out. A command has more, so let it ask.
        if latest or not is_hook:
            project.cache.put(latest_key, (time.time(), latest))
    return Release._make((*stored, latest))

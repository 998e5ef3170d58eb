"""The hook and workflow snippets, pointing at where this copy of univocal was installed from."""

import json
import re
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit

_HOOKS = """\
repos:
  - repo: {url}
    rev: {revision}
    hooks:
      - id: univocal-drift
      - id: univocal-vocab
      - id: univocal-audit
"""
_WORKFLOW = """\
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  univocal:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0  # optional: history shows unfinished renames and stale references
      - uses: {repository}@{revision}
"""
_ON_GITHUB = re.compile(r"\w+://(?:git@)?github\.com(?::\d+)?/([\w-]+/[\w.-]+?)(?:\.git)?/?", re.I)


class Origin(NamedTuple):
    url: str
    revision: str


UNKNOWN = Origin("https://github.com/OWNER/univocal", "REV")


def installed_origin() -> Origin:
    """What the installer recorded (PEP 610), if it installed from git."""
    try:
        record = json.loads(metadata.distribution("univocal").read_text("direct_url.json") or "")
        # The commit, since the revision that was asked for may be a branch, which moves.
        url, commit = _without_credentials(record["url"]), record["vcs_info"]["commit_id"]
        is_git = record["vcs_info"]["vcs"] == "git" and re.fullmatch(r"[0-9a-f]{40,64}", commit)
    except (metadata.PackageNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return UNKNOWN
    is_plain = re.fullmatch(r"\w+://(?:git@)?[\w.:/~%+-]+", url)
    return Origin(url, commit) if is_git and is_plain else UNKNOWN


def hooks(origin: Origin) -> str:
    return _HOOKS.format(url=origin.url, revision=origin.revision)


def workflow(origin: Origin) -> str:
    """A workflow can use an action only from GitHub."""
    if found := _ON_GITHUB.fullmatch(origin.url):
        return _WORKFLOW.format(repository=found[1], revision=origin.revision)
    return workflow(UNKNOWN)


def _without_credentials(url: str) -> str:
    parts = urlsplit(url)
    user, _, host = parts.netloc.rpartition("@")
    # Over SSH everyone is `git`, and must say so. Any other name may be a token.
    login = "git@" if (parts.scheme, user) == ("ssh", "git") else ""
    return f"{parts.scheme}://{login}{host}{parts.path}"

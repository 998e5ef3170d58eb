"""Release tags, compared as semantic versions."""

import re
from collections.abc import Iterable

_NUMBER = r"([0-9]{1,18})"
_VERSION = re.compile(
    rf"v?{_NUMBER}\.{_NUMBER}\.{_NUMBER}(-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?", re.ASCII
)


def is_version(tag: str) -> bool:
    return _VERSION.fullmatch(tag) is not None


def is_behind(tag: str, release: str) -> bool:
    return is_version(tag) and is_version(release) and _rank(tag) < _rank(release)


def newest(tags: Iterable[str]) -> str:
    """The highest version that is no prerelease, or nothing."""
    releases = sorted(tag for tag in tags if is_version(tag) and _rank(tag)[-1])
    return max(releases, key=_rank, default="")


def _rank(tag: str) -> tuple[int, int, int, bool]:
    version = _VERSION.fullmatch(tag)
    assert version is not None
    return int(version[1]), int(version[2]), int(version[3]), version[4] is None

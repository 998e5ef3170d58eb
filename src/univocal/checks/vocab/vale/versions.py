"""Release tags, compared as semantic versions."""

import re
from collections.abc import Iterable

_VERSION = r"(?a)v?(\d{1,18})\.(\d{1,18})\.(\d{1,18})(-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?"


def version(tag: str) -> tuple[int, ...]:
    """Its three numbers, and whether it is no prerelease. Empty for a tag that is no version."""
    found = re.fullmatch(_VERSION, tag)
    return (*map(int, found.groups()[:3]), not found[4]) if found else ()


def is_behind(tag: str, release: str) -> bool:
    return () < version(tag) < version(release)


def newest(tags: Iterable[str]) -> str:
    """The highest version that is no prerelease, or nothing."""
    return max(sorted(tag for tag in tags if any(version(tag)[3:])), key=version, default="")

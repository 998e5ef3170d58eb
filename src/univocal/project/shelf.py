"""Values that depend on one file's content alone, cached together so that one read serves all."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any, TypeVar

from univocal.project.cache import Cache, digest

T = TypeVar("T")

# Writing the shelf costs about as much as deriving this share of it again.
_SHARE_WORTH_SAVING = 0.02
_SPARE_ENTRIES = 50


class Shelf:
    def __init__(self, cache: Cache, name: str) -> None:
        self._cache, self._name = cache, name
        self._used: dict[bytes, Any] = {}
        self._derived = 0

    def get(self, content_digest: bytes, derive: Callable[[], T]) -> T:
        """`derive` must return plain data."""
        value: T | None = self._used.get(content_digest) or self._stored.get(content_digest)
        if value is None:
            value = derive()
            self._derived += 1
        self._used[content_digest] = value
        return value

    def save(self, files: int) -> None:
        """Keeps what other runs stored too, while there is room for a project of so many files."""
        if self._derived and self._derived > _SHARE_WORTH_SAVING * len(self._stored):
            others = [(key, value) for key, value in self._stored.items() if key not in self._used]
            room = max(files + _SPARE_ENTRIES - len(self._used), 0)
            self._cache.put(self._key, self._used | dict(others[:room]))

    @cached_property
    def _stored(self) -> dict[bytes, Any]:
        return self._cache.get(self._key) or {}

    @property
    def _key(self) -> str:
        return f"{self._name} {installation()}"


@cache
def installation() -> str:
    """Changes with our code, word lists and unpinned packages: a git install keeps its version."""
    packages = map(find_spec, ("pyromark", "breame"))
    facts = [os.stat(found.origin).st_mtime_ns for found in packages if found and found.origin]
    for folder, subfolders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            status = os.stat(os.path.join(folder, name))
            facts += (status.st_size, status.st_mtime_ns)
    return digest(repr(facts).encode()).hex()

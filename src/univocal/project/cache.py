"""The per-user cache. It may be missing, damaged, read-only or shared: a miss is always safe."""

from __future__ import annotations

import contextlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import univocal
from univocal.core.digest import digest
from univocal.repo.files import write_atomically

T = TypeVar("T")

MAX_BYTES = 128 * 1024 * 1024
_CHECKSUM_BYTES = 4
_SUFFIX = ".univocal"
# Writing a shelf costs about as much as deriving this share of it again.
_SHARE_WORTH_SAVING = 0.02
_SPARE_ENTRIES = 50
# Another version of one of these can read the same bytes differently.
_READERS = ("chardet", "pyromark", "yaml")


class Cache:
    """Stores plain data (str, bytes, numbers, tuples, lists, dicts, sets) under string keys."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._shelves: dict[str, Shelf] = {}

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        if self._folder is None:
            return None
        try:
            stored = memoryview((self._folder / self._file_name(key)).read_bytes())
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            # marshal trusts its input, so it only gets bytes that were written whole.
            return marshal.loads(payload) if checksum == _checksum(payload) else None
        except (OSError, ValueError, EOFError, TypeError):
            return None

    def put(self, key: str, value: object) -> None:
        if self._folder is None:
            return
        payload = marshal.dumps(value)  # type: ignore[arg-type]
        if len(payload) > MAX_BYTES // 2:
            return  # It would only push out everything else.
        with contextlib.suppress(OSError):
            write_atomically(self._folder / self._file_name(key), _checksum(payload) + payload)
            _evict_oldest(self._folder)

    def shelf(self, name: str) -> Shelf:
        if name not in self._shelves:
            self._shelves[name] = Shelf(self, name)
        return self._shelves[name]

    def save_shelves(self, files: int) -> None:
        for shelf in self._shelves.values():
            shelf.save(files)

    def _file_name(self, key: str) -> str:
        return digest(f"{self._build} {key}".encode(errors="surrogatepass")).hex() + _SUFFIX

    @cached_property
    def _build(self) -> str:
        return build()


class Shelf:
    """Values that each depend on one file's content, stored together so one read serves all."""

    def __init__(self, cache: Cache, name: str) -> None:
        self._cache, self._name = cache, name
        self._stored: dict[bytes, Any] = cache.get(name) or {}
        self._used: dict[bytes, Any] = {}
        self._unsaved = 0

    def get(self, key: bytes, derive: Callable[[], T]) -> T:
        """`derive` must return plain data."""
        if key not in self._stored:
            self._stored[key] = derive()
            self._unsaved += 1
        value: T = self._stored[key]
        self._used[key] = value
        return value

    def save(self, files: int) -> None:
        """End a run. Older values stay while there is room for a project of so many files."""
        older = [(key, value) for key, value in self._stored.items() if key not in self._used]
        room = max(files - len(self._used), 0) + _SPARE_ENTRIES
        self._stored, self._used = self._used | dict(older[:room]), {}
        if self._unsaved > _SHARE_WORTH_SAVING * len(self._stored):
            self._cache.put(self._name, self._stored)
            self._unsaved = 0


def default_folder() -> Path:
    if chosen := os.environ.get("UNIVOCAL_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("univocal", appauthor=False, opinion=False)


def build() -> str:
    """Changes with our code, our word lists and our readers: a git install keeps its version."""
    facts: list[object] = [sys.implementation.cache_tag]
    facts += (os.stat(s.origin).st_mtime_ns for s in map(find_spec, _READERS) if s and s.origin)
    for folder, subfolders, names in os.walk(univocal.__path__[0]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            status = os.stat(os.path.join(folder, name))
            facts += (status.st_size, status.st_mtime_ns)
    return digest(repr(facts).encode()).hex()


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


def _evict_oldest(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
    excess = sum(status.st_size for status, _ in entries) - MAX_BYTES
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
        if excess <= 0:
            break
        path.unlink(missing_ok=True)
        excess -= status.st_size

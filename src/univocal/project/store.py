"""The per-user cache. It may be missing, damaged, read-only or shared: a miss is always safe."""

from __future__ import annotations

import contextlib
import marshal
import os
import sys
import zlib
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import univocal
from univocal.core.digest import digest
from univocal.repo.files import write_atomically

MAX_BYTES = 128 * 1024 * 1024
_CHECKSUM_BYTES = 4
_SUFFIX = ".univocal"
# Another version of one of these can read the same bytes differently.
_READERS = ("charset_normalizer", "pyromark", "yaml")


class Store:
    """Stores plain data (str, bytes, numbers, tuples, lists, dicts, sets) under string keys."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        return unsealed(self.read(key), b"")

    def put(self, key: str, value: object) -> None:
        if self.is_kept:
            self.write(key, sealed(value, b""))

    def read(self, key: str, start: int = 0, size: int = -1) -> bytes:
        """Part of an entry. Another run may have replaced it since the last call."""
        if self._folder is None:
            return b""
        try:
            with open(f"{self._folder}/{self._file_name(key)}", "rb") as file:
                file.seek(start)
                return file.read(size)
        except OSError:
            return b""

    def write(self, key: str, content: bytes) -> None:
        # A larger one would only push out everything else.
        if self._folder is not None and len(content) <= MAX_BYTES // 2:
            with contextlib.suppress(OSError):
                write_atomically(self._folder / self._file_name(key), content)
                _evict_oldest(self._folder)

    @property
    def is_kept(self) -> bool:
        return self._folder is not None

    def _file_name(self, key: str) -> str:
        return digest(f"{self._build} {key}".encode(errors="surrogatepass")).hex() + _SUFFIX

    @cached_property
    def _build(self) -> str:
        return build()


def sealed(value: object, label: bytes) -> bytes:
    payload = marshal.dumps(value)  # type: ignore[arg-type]
    return _checksum(payload, label) + payload


def unsealed(stored: bytes, label: bytes) -> Any:
    """None unless it was written whole, and under this label: marshal trusts its input."""
    checksum, payload = stored[:_CHECKSUM_BYTES], memoryview(stored)[_CHECKSUM_BYTES:]
    return marshal.loads(payload) if payload and checksum == _checksum(payload, label) else None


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


def _checksum(payload: bytes | memoryview, label: bytes) -> bytes:
    return zlib.crc32(payload, zlib.crc32(label)).to_bytes(_CHECKSUM_BYTES)


def _evict_oldest(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
    excess = sum(status.st_size for status, _ in entries) - MAX_BYTES
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
        if excess <= 0:
            break
        path.unlink(missing_ok=True)
        excess -= status.st_size

"""The per-user cache. It may be missing, damaged, read-only or shared: a miss is always safe."""

import contextlib
import hashlib
import marshal
import os
import sys
import zlib
from pathlib import Path
from typing import Any

from univocal import __version__
from univocal.repo.files import write_atomically

MAX_BYTES = 128 * 1024 * 1024
_CHECKSUM_BYTES = 4
_SUFFIX = ".univocal"


class Cache:
    """Stores plain data (str, bytes, numbers, tuples, lists, dicts, sets) under string keys."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        if self._folder is None:
            return None
        try:
            stored = memoryview((self._folder / _file_name(key)).read_bytes())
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
            write_atomically(self._folder / _file_name(key), _checksum(payload) + payload)
            _evict_oldest(self._folder)


def digest(content: bytes | memoryview) -> bytes:
    return hashlib.sha1(content, usedforsecurity=False).digest()


def default_folder() -> Path | None:
    if chosen := os.environ.get("UNIVOCAL_CACHE_DIR"):
        return Path(chosen)
    variable = "LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME"
    if base := os.environ.get(variable):
        return Path(base, "univocal")
    try:
        home = Path.home()
    except RuntimeError:
        return None
    return home / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "univocal"


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


def _file_name(key: str) -> str:
    versioned = f"{__version__} {sys.implementation.cache_tag} {key}"
    return digest(versioned.encode(errors="surrogatepass")).hex() + _SUFFIX


def _evict_oldest(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
    excess = sum(status.st_size for status, _ in entries) - MAX_BYTES
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
        if excess <= 0:
            break
        path.unlink(missing_ok=True)
        excess -= status.st_size

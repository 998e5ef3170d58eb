"""The per-user cache: one SQLite table. It may be missing, damaged, read-only or shared."""

from __future__ import annotations

import marshal
import os
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import univocal
from univocal.core.digest import digest

T = TypeVar("T")

MAX_BYTES = 128 * 1024 * 1024
_SECONDS_TO_WAIT = 2
_TABLE = "CREATE TABLE IF NOT EXISTS record (key BLOB UNIQUE, checksum INTEGER, value BLOB)"
_OLDER_HALF = "DELETE FROM record WHERE rowid <= (SELECT avg(rowid) FROM record)"
_SIZE = """SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


class Cache:
    """Holds plain data, such as strings, tuples and dicts. A miss is always safe."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and folder / "cache.sqlite"
        self._unsaved: dict[tuple[str, bytes], Any] = {}

    def remember(self, kind: str, source: bytes, derive: Callable[[], T]) -> T:
        """What `derive` makes of the content or commit that `source` names. `save` keeps it."""
        if boxed := self._boxed(kind, source):
            value: T = boxed[0]
            return value
        value = self._unsaved[kind, source] = derive()
        return value

    def get(self, kind: str, source: bytes = b"") -> Any:
        """The stored value, or None."""
        boxed = self._boxed(kind, source)
        return boxed[0] if boxed else None

    def put(self, kind: str, value: object) -> None:
        """Replace a value that changes from run to run."""
        self._unsaved[kind, b""] = value
        self.save()

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        with self._tolerating_faults():
            if unsaved and (database := self._database):
                payloads = ((self._key(*key), marshal.dumps([v])) for key, v in unsaved.items())
                rows = ((key, zlib.crc32(payload), payload) for key, payload in payloads)
                with database:
                    if database.execute(_SIZE).fetchone()[0] > MAX_BYTES:
                        database.execute(_OLDER_HALF)
                    database.executemany("REPLACE INTO record VALUES (?, ?, ?)", rows)
        if database := vars(self).pop("_database", None):
            database.close()

    def _boxed(self, kind: str, source: bytes) -> list[Any]:
        if (kind, source) in self._unsaved:
            return [self._unsaved[kind, source]]
        with self._tolerating_faults():
            query = "SELECT checksum, CAST(value AS BLOB) FROM record WHERE key = ?"
            row = (
                self._database
                and self._database.execute(query, [self._key(kind, source)]).fetchone()
            )
            if row and row[1] and row[0] == zlib.crc32(row[1]):  # marshal trusts its input.
                return list(marshal.loads(row[1]))
        return []

    def _key(self, kind: str, source: bytes) -> bytes:
        return digest(self._build + kind.encode(errors="surrogatepass") + b"\0" + source)

    @cached_property
    def _build(self) -> bytes:
        return build()

    @cached_property
    def _database(self) -> sqlite3.Connection | None:
        with self._tolerating_faults():
            if self._file:
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                database = sqlite3.connect(self._file, _SECONDS_TO_WAIT, check_same_thread=False)
                database.executescript(f"PRAGMA synchronous = OFF; {_TABLE}")
                return database
        return None

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError, sqlite3.OperationalError):
            pass  # It is read-only, full or busy.
        except sqlite3.DatabaseError:
            with suppress(OSError):
                os.unlink(self._file or "")


def default_folder() -> Path:
    if chosen := os.environ.get("UNIVOCAL_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("univocal", appauthor=False, opinion=False)


def build() -> bytes:
    """Changes with our code and word lists. The version may not, as hooks install by commit."""
    facts: list[object] = [sys.implementation.cache_tag]
    for folder, subfolders, names in os.walk(univocal.__path__[0]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        facts += (os.stat(f"{folder}/{name}").st_mtime_ns for name in sorted(names))
    return digest(repr(facts).encode())

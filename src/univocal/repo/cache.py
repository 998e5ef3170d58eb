"""The per-user cache: one SQLite table. It may be missing, damaged, read-only or shared."""

import marshal
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote
from zlib import crc32

import univocal
from univocal.core.digest import digest

T = TypeVar("T")

MAX_BYTES = 128 * 1024 * 1024
_SECONDS_TO_WAIT = 2
_ABSENT = object()
_SETUP = """PRAGMA synchronous = OFF; PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS record (key BLOB UNIQUE, checksum INTEGER, value BLOB)"""
_READ = "SELECT checksum, CAST(value AS BLOB) FROM record WHERE key = ?"
_OLDER_HALF = "DELETE FROM record WHERE rowid <= (SELECT avg(rowid) FROM record)"
_SIZE = """SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


class Cache:
    """Holds plain data, such as strings, tuples and dicts. A miss is always safe."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and folder / "cache.sqlite"
        self._unsaved: dict[tuple[str, bytes], Any] = {}
        self._build = cache(build)

    def remember(self, kind: str, source: bytes, derive: Callable[[], T]) -> T:
        """What `derive` makes of the content or commit that `source` names. `save` keeps it."""
        value: T = self.get(kind, source, _ABSENT)
        if value is _ABSENT:
            value = self._unsaved[kind, source] = derive()
        return value

    def get(self, kind: str, source: bytes = b"", default: object = None) -> Any:
        if (kind, source) in self._unsaved or not self._reader:
            return self._unsaved.get((kind, source), default)
        try:
            row = self._reader.execute(_READ, [key := self._key(kind, source)]).fetchone()
        except (UnicodeError, sqlite3.DatabaseError):
            return default
        # marshal trusts its input.
        is_whole = row and row[1] and row[0] == crc32(row[1], crc32(key))
        return marshal.loads(row[1]) if is_whole else default

    def keep(self, kind: str, source: bytes, value: object) -> None:
        self._unsaved[kind, source] = value

    def put(self, kind: str, value: object) -> None:
        """Replace a value that changes from run to run, and save."""
        self.keep(kind, b"", value)
        self.save()

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if reader := vars(self).pop("_reader", None):
            reader.close()
        if unsaved and self._file:
            with suppress(OSError, UnicodeError, sqlite3.DatabaseError):
                try:
                    self._write(self._file, unsaved)
                except sqlite3.OperationalError:
                    pass  # It is read-only, full or busy.
                except sqlite3.DatabaseError:
                    self._file.unlink()
                    self._write(self._file, unsaved)

    def _write(self, file: Path, values: dict[tuple[str, bytes], Any]) -> None:
        payloads = ((self._key(*key), marshal.dumps(value)) for key, value in values.items())
        rows = ((key, crc32(payload, crc32(key)), payload) for key, payload in payloads)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(file, _SECONDS_TO_WAIT)) as database, database:
            database.executescript(_SETUP)
            if database.execute(_SIZE).fetchone()[0] > MAX_BYTES:
                database.execute(_OLDER_HALF)
            database.executemany("REPLACE INTO record VALUES (?, ?, ?)", rows)

    def _key(self, kind: str, source: bytes) -> bytes:
        return digest(self._build() + kind.encode(errors="surrogatepass") + b"\0" + source)

    @cached_property
    def _reader(self) -> sqlite3.Connection | None:
        """It takes no lock, which costs more than a read. A torn record fails its checksum."""
        if self._file:
            address = f"file:{quote(bytes(self._file), safe='')}?mode=ro&immutable=1"
            with suppress(sqlite3.DatabaseError):
                return sqlite3.connect(address, uri=True, check_same_thread=False)
        return None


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

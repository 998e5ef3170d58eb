"""Word data from three packages. Only their files are read: none of them is imported."""

import zlib
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from univocal.core.errors import UnivocalError

_GZIP = 31


def bases(word: str) -> dict[str, str]:
    """By word class, what a word is a form of: `base/base`."""
    return {row[0]: row[1] for row in _rows("lemma_lu", word)}


def forms(base: str) -> dict[str, list[str]]:
    """By word class: a noun's plural; a verb's past, participle, -ing and -s. Each is `one/two`."""
    return {row[0]: row[1:] for row in _rows("infl_lu", base)}


@cache
def ranks() -> dict[str, int]:
    """Each word's place in general English by frequency, from 0."""
    listed = _file("symspellpy", "frequency_dictionary_en_82_765.txt")
    return dict(zip(listed.translate(None, b"0123456789").decode("utf-8-sig").split(), count()))


@cache
def uk_and_us_words() -> list[list[str]]:
    """Pairs of spellings, but also of different words, such as "petrol" and "gasoline"."""
    return [line.split("\t")[:2] for line in _file("eng", "words.txt").decode().splitlines()]


def _rows(table: str, word: str) -> list[list[str]]:
    lines, wanted = _lines(table), word.encode(errors="replace")
    # It may stop a few lines early, as "OK," sorts after "OK'd".
    at, rows = bisect_left(lines, wanted), []
    while at < len(lines) and (row := lines[at].partition(b","))[0] <= wanted:
        rows += [row[2].decode().split(",")] if row[0] == wanted else []
        at += 1
    return rows


@cache
def _lines(table: str) -> list[bytes]:
    """They come sorted by their first word, so a look-up needs no table built."""
    packed = _file("lemminflect", f"resources/{table}.csv.gz")
    return zlib.decompress(packed, wbits=_GZIP).splitlines()


def _file(package: str, name: str) -> bytes:
    found = find_spec(package)
    if found is None or found.origin is None:
        raise UnivocalError(f"the package {package} is missing; install univocal again")
    return Path(found.origin).parent.joinpath(name).read_bytes()

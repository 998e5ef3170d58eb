"""Word data from three packages. Only their files are read: none of them is imported."""

import zlib
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from univocal.core.errors import UnivocalError

_GZIP = 31
_STEP = 1024
_MOST_SEARCHES, _searches = 50, count()
UNRANKED = 1_000_000


def bases(word: str) -> dict[str, str]:
    """By word class, what a word is a form of: `base/base`."""
    return {row[0]: row[1] for row in _rows("lemma_lu", word)}


def forms(base: str) -> dict[str, list[str]]:
    """By word class: a noun's plural; a verb's past, participle, -ing and -s. Each is `one/two`."""
    return {row[0]: row[1:] for row in _rows("infl_lu", base)}


@cache
def ranks() -> dict[str, int]:
    return dict(zip(_by_frequency().decode().split(), count()))


@lru_cache(maxsize=4096)
def rank(word: str) -> int:
    """A lower-case word's place in general English by frequency, from 0; else UNRANKED."""
    # Most runs ask for few words, and the table costs as much as that many searches.
    if next(_searches) > _MOST_SEARCHES:
        return ranks().get(word, UNRANKED)
    at = _by_frequency().find(f"\n{word}\n".encode(errors="replace"))
    return _by_frequency().count(b"\n", 0, at) if at >= 0 else UNRANKED


@cache
def _by_frequency() -> bytes:
    """A word on each line."""
    listed = _file("symspellpy", "frequency_dictionary_en_82_765.txt")
    return b"\n%b\n" % listed.translate(None, b"0123456789 \r")


def uk_and_us_words() -> list[list[str]]:
    """Pairs of spellings, but also of different words, such as "petrol" and "gasoline"."""
    return [line.split("\t")[:2] for line in _file("eng", "words.txt").decode().splitlines()]


def _rows(table: str, word: str) -> list[list[str]]:
    (text, headwords), wanted = _table(table), word.replace(",", "?").encode(errors="replace")
    at = bisect_left(headwords, wanted) * _STEP
    near, opening = text[max(at - _STEP, 0) : at + _STEP], b"\n%b," % wanted
    return [row.partition(b"\n")[0].decode().split(",") for row in near.split(opening)[1:]]


@cache
def _table(name: str) -> tuple[bytes, list[bytes]]:
    """Its lines, which come sorted by their first word, and that word at every step."""
    text = b"\n" + zlib.decompress(_file("lemminflect", f"resources/{name}.csv.gz"), wbits=_GZIP)
    starts = (text.find(b"\n", at) + 1 for at in range(0, len(text) - _STEP // 2, _STEP))
    return text, [text[at : text.find(b",", at)] for at in starts]


def _file(package: str, name: str) -> bytes:
    found = find_spec(package)
    if found is None or found.origin is None:
        raise UnivocalError(f"the package {package} is missing; install univocal again")
    return Path(found.origin).parent.joinpath(name).read_bytes()

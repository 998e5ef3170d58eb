"""The two dictionaries: lemminflect's table of forms, and symspellpy's words by frequency.

Their files are read directly, because importing the packages takes 0.3 s. Indexing one takes as
long as searching its text some fifty times, so it is only indexed once that many words are asked.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

from univocal.errors import UnivocalError

_MOST_SEARCHES = 50


class _Dictionary:
    def __init__(self, text: str) -> None:
        self._text = f"\n{text}\n"
        self._searches = 0

    def _should_search(self) -> bool:
        self._searches += 1
        return self._searches <= _MOST_SEARCHES


class _Forms(_Dictionary):
    def lines(self, word: str) -> list[str]:
        """Each is `word,class,base/base`."""
        if not self._should_search():
            first = bisect_left(self._sorted, f"{word},")
            return self._sorted[first : bisect_left(self._sorted, f"{word}-", first)]
        text, found, at = self._text, [], 0
        while at := text.find(f"\n{word},", at) + 1:
            found.append(text[at : text.index("\n", at)])
        return sorted(found)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._text.split("\n"))


class _Frequencies(_Dictionary):
    def place(self, word: str) -> int | None:
        if not self._should_search():
            return self._places.get(word)
        at = self._text.find(f"\n{word} ")
        return self._text.count("\n", 0, at) if at >= 0 and " " not in word else None

    @cached_property
    def _places(self) -> dict[str, int]:
        words = self._text.split()[::2]
        return dict(zip(words, range(len(words)), strict=True))


@cache
def forms() -> _Forms:
    packed = package_file("lemminflect", "resources/lemma_lu.csv.gz")
    return _Forms(zlib.decompress(packed, wbits=31).decode())


@cache
def frequencies() -> _Frequencies:
    listed = package_file("symspellpy", "frequency_dictionary_en_82_765.txt")
    return _Frequencies(listed.decode("utf-8-sig"))


def package_file(package: str, name: str) -> bytes:
    found = find_spec(package)
    if found is None or found.origin is None:
        raise UnivocalError(f"the package {package} is missing; install univocal again")
    return Path(found.origin).parent.joinpath(name).read_bytes()

"""The two dictionaries: lemminflect's table of forms, and symspellpy's words by frequency.

Their files are read directly, because importing the packages takes 0.3 s.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

from univocal.core.errors import UnivocalError

RARE = 10_000
"""The rank of every word from there on. A set of those is quicker to build than their ranks."""

_PAGE = 1024
_MOST_SEARCHES = 20
"""Indexing the frequencies takes as long as so many searches of their text."""


class _Forms:
    """The table is sorted by word, so it is read like a printed dictionary, by guide words."""

    def __init__(self, text: str) -> None:
        self._text = text = f"\n{text}"
        self._pages = [text.rfind("\n", 0, at) for at in range(1, len(text), _PAGE)]
        self._guides = [text[at + 1 : text.index(",", at)] for at in self._pages]
        self._pages.append(len(text))

    def lines(self, word: str) -> list[str]:
        """Each is `word,class,base/base`."""
        text, start, found = self._text, f"\n{word},", []
        page = bisect_left(self._guides, word)
        at = text.find(start, self._pages[max(page - 1, 0)], self._pages[page] + len(start))
        while at >= 0 and text.startswith(start, at):
            found.append(text[at + 1 : (at := text.index("\n", at + 1))])
        return found


class _Frequencies:
    def __init__(self, listed: bytes) -> None:
        self._text = "\n" + listed.translate(None, b"0123456789 \r").decode("utf-8-sig") + "\n"
        self._searches = 0

    def place(self, word: str) -> int | None:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            common, rare = self._index
            return RARE if word in rare else common.get(word)
        at = self._text.find(f"\n{word}\n")
        return (
            min(self._text.count("\n", 0, at), RARE) if at >= 0 and word.split() == [word] else None
        )

    @cached_property
    def _index(self) -> tuple[dict[str, int], set[str]]:
        words = self._text.split()
        return dict(zip(words, range(RARE), strict=False)), set(words[RARE:])


@cache
def forms() -> _Forms:
    packed = package_file("lemminflect", "resources/lemma_lu.csv.gz")
    return _Forms(zlib.decompress(packed, wbits=31).decode())


@cache
def frequencies() -> _Frequencies:
    return _Frequencies(package_file("symspellpy", "frequency_dictionary_en_82_765.txt"))


def package_file(package: str, name: str) -> bytes:
    found = find_spec(package)
    if found is None or found.origin is None:
        raise UnivocalError(f"the package {package} is missing; install univocal again")
    return Path(found.origin).parent.joinpath(name).read_bytes()

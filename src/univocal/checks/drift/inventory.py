"""Step 1: the corpus's words. Counts are ready at once; uses are found only when asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, product, repeat
from operator import add

from univocal.checks.drift.uses import FileWords, Use
from univocal.language.lists import word_set

FLOOR = 2
"""A term with fewer uses is noise."""

_MOST_CASINGS = 256
_TERM = re.compile(r"[a-z][a-z0-9]{0,29}(?:-[a-z0-9]{1,30}){0,3}")


def file_stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].lower()


class Inventory:
    def __init__(self, files: Iterable[FileWords]) -> None:
        frozen = word_set("drift-files", "frozen")
        self.files = sorted(
            (file for file in files if file_stem(file.path) not in frozen and not file.is_foreign),
            key=lambda file: file.path,
        )
        self.written = _total_counts(self.files)
        """The count of each word as written. Code without backticks is still in it."""
        self.casings: dict[str, list[str]] = {}
        """How each word is written, by its lower case. Both levels are sorted."""
        self.counts: dict[str, int] = {}
        """The count of each word in any case."""
        for word in sorted(sorted(self.written), key=str.lower):
            if _TERM.fullmatch(lower := word.lower()):
                self.casings.setdefault(lower, []).append(word)
                self.counts[lower] = self.counts.get(lower, 0) + self.written[word]

    @cached_property
    def code(self) -> frozenset[str]:
        """The words of code spans and of host names, as written."""
        return frozenset().union(*(file.code for file in self.files))

    @cached_property
    def file_names(self) -> dict[str, list[Use]]:
        """The lower-case names of files and folders, each with the files that bear it."""
        found: dict[str, list[Use]] = {}
        for file in self.files:
            for name in (*file.path.lower().split("/")[:-1], file_stem(file.path)):
                found.setdefault(name, []).append(Use(file, 0, 0, name))
        return found

    def count(self, words: Iterable[str]) -> int:
        """At most how many uses these lower-case words have."""
        return sum(map(self.counts.get, words, repeat(0)))

    def uses(self, terms: Iterable[str]) -> dict[str, list[Use]]:
        """The uses in prose, in any case, of each lower-case word or phrase.

        A call is one pass over the corpus, so ask for all the terms at once.
        """
        found: dict[str, list[Use]] = {term: [] for term in terms}
        words = {word for term in found for word in self.casings.get(term, ())}
        openings: dict[tuple[str, str], set[str]] = {}
        for phrase in (term.split(" ") for term in found if " " in term):
            for parts in islice(product(*(self.casings.get(w, ()) for w in phrase)), _MOST_CASINGS):
                openings.setdefault((parts[0], parts[1]), set()).add(" ".join(parts))
        for file in self.files:
            for use in file.find(words, openings):
                if use.is_prose:
                    found[use.text.lower()].append(use)
        for uses in found.values():
            uses.sort(key=lambda use: use.place)
        return found

    def search(self, terms: Iterable[str]) -> dict[str, list[Use]]:
        """The same for a bounded number of terms. Each costs a scan of the files with its words."""
        found: dict[str, list[Use]] = {term: [] for term in terms}
        wanted = {c: w for t in found for w in t.split(" ") for c in self.casings.get(w, ())}
        holders: dict[str, set[int]] = {}
        for number, file in enumerate(self.files):
            for casing in file.counts.keys() & wanted.keys():
                holders.setdefault(wanted[casing], set()).add(number)
        for term, uses in found.items():
            numbers = set.intersection(*(holders.get(word, set()) for word in term.split(" ")))
            for number in sorted(numbers):
                uses += [use for use in self.files[number].search(term) if use.is_prose]
        return found


def _total_counts(files: list[FileWords]) -> dict[str, int]:
    total: dict[str, int] = {}
    for file in files:
        counts = file.counts
        sums = map(add, counts.values(), map(total.get, counts, repeat(0)))
        total.update(zip(counts, sums, strict=True))
    return total

"""Step 1: the corpus's words. Counts are ready at once; uses are found only when asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Set
from functools import cached_property
from itertools import chain, islice, pairwise, product, repeat

from univocal.checks.drift.corpus.focus import Focus
from univocal.checks.drift.corpus.totals import Totals
from univocal.checks.drift.corpus.uses import FileWords, Use, Wanted

FLOOR = 2
"""A term with fewer uses is noise, unless it is another form of an established one."""
ESTABLISHED = 4

_MOST_CASINGS = 256
_is_term = re.compile(r"[A-Za-z][A-Za-z0-9]{0,29}(?:-[A-Za-z0-9]{1,30}){0,3}").fullmatch


def are_rivals(counts: Iterable[int]) -> bool:
    """Whether two forms of one term are used enough to compare, given the count of each."""
    first, second, *_ = sorted((*counts, 0, 0), reverse=True)
    return second >= least_against(first)


def least_against(count: int) -> int:
    """How many uses a form needs beside one with so many. One slip against a habit is enough."""
    return 1 if count >= ESTABLISHED else FLOOR


def file_stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].lower()


def voters(files: Iterable[FileWords]) -> list[FileWords]:
    counting = (file for file in files if not file.is_record and file.is_english)
    return sorted(counting, key=lambda file: file.path)


class Inventory:
    def __init__(self, files: list[FileWords], totals: Totals | None = None) -> None:
        """`files` are the `voters`."""
        self.files = files
        self.totals = totals or Totals(files)
        self.written = self.totals.written
        self.size = sum(file.size for file in files)
        self.focus: Focus | None = None
        """None when the run is about the whole corpus."""
        self._repeats: dict[Use, set[Use]] = {}
        self.casings: dict[str, list[str]] = {}
        """How each word is written, by its lower case. Both levels are sorted."""
        self.counts: dict[str, int] = {}
        """The count of each word in any case."""
        for word in sorted(sorted(filter(_is_term, self.written)), key=str.lower):
            self.casings.setdefault(lower := word.lower(), []).append(word)
            self.counts[lower] = self.counts.get(lower, 0) + self.written[word]

    @property
    def code(self) -> Set[str]:
        return self.totals.code.keys()

    @cached_property
    def in_focus(self) -> list[str]:
        """The lower-case words that a finder starts from, sorted."""
        return list(filter(self.focus.is_near, self.counts) if self.focus else self.counts)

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

    def pair_counts(self, phrases: Iterable[str]) -> dict[str, int]:
        """At most how many uses these lower-case phrases have, judged by their first two words."""
        openings = {phrase: list(self._openings(phrase)) for phrase in phrases}
        wanted = set(chain.from_iterable(openings.values()))
        pairs = (pairwise(file.tally.words) for file in self.totals.holding(wanted))
        counts = Counter(filter(wanted.__contains__, chain.from_iterable(pairs)))
        return {phrase: sum(map(counts.get, own, repeat(0))) for phrase, own in openings.items()}

    def uses(self, terms: Iterable[str]) -> dict[str, list[Use]]:
        """As `every_use`, but a block that is repeated word for word counts once."""
        return {term: self._once(uses) for term, uses in self.every_use(terms).items()}

    def with_repeats(self, uses: Iterable[Use]) -> set[Use]:
        """These uses, and the same ones in the repeats of their blocks."""
        return {own for use in uses for own in (use, *self._repeats.get(use, ()))}

    def _once(self, uses: list[Use]) -> list[Use]:
        firsts: dict[tuple[str, int], Use] = {}
        for use in uses:
            file, block = use.file, use.block
            key = file.lines[block], use.start - file.starts[block]
            if (first := firsts.setdefault(key, use)) is not use:
                self._repeats.setdefault(first, set()).add(use)
        return list(firsts.values())

    def every_use(self, terms: Iterable[str]) -> dict[str, list[Use]]:
        """The uses in prose, in any case and in corpus order, of each lower-case word or phrase.

        A call is one pass over the files, so ask for all the terms at once.
        """
        found: dict[str, list[Use]] = {term: [] for term in terms}
        wanted = self._wanted(found)
        places: dict[str, list[tuple[str, int, int, str]]] = {}
        alone = ([word] for word, (term, _) in wanted.items() if term)
        pairs = ([word, after] for word, (_, following) in wanted.items() for after in following)
        for file in self.totals.holding(chain(alone, pairs)) if wanted else ():
            if file.prose not in places:
                places[file.prose] = list(file.find(wanted))
            for term, start, end, text in places[file.prose]:
                found[term].append(Use(file, start, end, text))
        return found

    def _wanted(self, terms: Collection[str]) -> Wanted:
        wanted: dict[str, tuple[str, dict[str, list[str]]]] = {
            word: (term, {}) for term in terms for word in self.casings.get(term, ())
        }
        for phrase in (term for term in terms if " " in term):
            for first, second in self._openings(phrase):
                wanted.setdefault(first, ("", {}))[1].setdefault(second, []).append(phrase)
        return wanted

    def _openings(self, phrase: str) -> Iterable[tuple[str, str]]:
        """Each way in which the corpus may write a phrase's first two words."""
        first, second, *rest = map(self.casings.get, phrase.split(" "))
        return (
            islice(product(first, second), _MOST_CASINGS) if first and second and all(rest) else ()
        )

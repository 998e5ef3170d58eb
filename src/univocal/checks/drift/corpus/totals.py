"""The counts of all the files together. They are kept between runs, and updated by the change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count

from univocal.checks.drift.corpus.reading import former_tally
from univocal.checks.drift.corpus.tally import Tally
from univocal.checks.drift.corpus.uses import FileWords
from univocal.project.project import Project

# Writing the totals costs about as much as counting this many files again.
_FILES_WORTH_SAVING = 3


class Totals:
    """Counts from scratch, for a run that reads every file anyway."""

    def __init__(self, files: list[FileWords]) -> None:
        self._files = files

    @cached_property
    def written(self) -> Counter[str]:
        """Each word as written. Code without backticks is still among them."""
        return Counter(chain.from_iterable(file.tally.words for file in self._files))

    @cached_property
    def code(self) -> Counter[str]:
        """The words of code spans and of host names, as written."""
        return Counter(chain.from_iterable(file.tally.code for file in self._files))

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(chain.from_iterable(file.tally.names for file in self._files))

    def holding(self, groups: Iterable[Iterable[str]]) -> list[FileWords]:
        """In order, at least the files that hold all the written words of one group."""
        return self._files


class KeptTotals(Totals):
    """Also knows which files hold each word, so that a run reads only those."""

    def __init__(self, project: Project, files: list[FileWords]) -> None:
        super().__init__(files)
        key = f"totals {project.root} {project.options.bounds}"
        *counts, holders, slots = project.cache.get(key) or ({}, {}, {}, {}, {})
        self.written, self.code, self.names = map(Counter, counts)
        self._holders: dict[str, int] = holders
        """For each word, a bit for the slot of each file that holds it."""
        self._slots: dict[tuple[str, bytes], int] = slots
        is_first = not slots
        removed = self._remove_outdated(project)
        added = self._add_new()
        if max(removed, added) >= _FILES_WORTH_SAVING or is_first:
            plain = map(dict, (self.written, self.code, self.names))
            project.cache.put(key, (*plain, self._holders, self._slots))

    def holding(self, groups: Iterable[Iterable[str]]) -> list[FileWords]:
        wanted = 0
        for group in groups:
            together = -1
            for word in group:
                together &= self._holders.get(word, 0)
            wanted |= together
        return [f for f in self._files if wanted >> self._slots[f.path, f.digest] & 1]

    def _remove_outdated(self, project: Project) -> int:
        outdated = self._slots.keys() - {(file.path, file.digest) for file in self._files}
        for file in outdated:
            tally = former_tally(project, file[1]) if len(outdated) < len(self._files) else None
            if tally is None:  # Counting anew is then quicker, or the only way.
                for table in (self.written, self.code, self.names, self._holders, self._slots):
                    table.clear()
                return _FILES_WORTH_SAVING
            self._flip(tally, self._slots.pop(file))
            for total, words in self._parts(tally):
                total.subtract(words)
                for word in {word for word in words if not total[word]}:
                    del total[word]
        return len(outdated)

    def _add_new(self) -> int:
        new = [file for file in self._files if (file.path, file.digest) not in self._slots]
        taken = set(self._slots.values())
        for file, slot in zip(new, (n for n in count() if n not in taken), strict=False):
            self._slots[file.path, file.digest] = slot
            self._flip(file.tally, slot)
            for total, words in self._parts(file.tally):
                total.update(words)
        return len(new)

    def _flip(self, tally: Tally, slot: int) -> None:
        holders, bit = self._holders, 1 << slot
        for word in set(tally.words):
            if rest := holders.pop(word, 0) ^ bit:
                holders[word] = rest

    def _parts(self, tally: Tally) -> Iterator[tuple[Counter[str], Iterable[str]]]:
        counts = (self.written, self.code, self.names)
        return zip(counts, (tally.words, tally.code, tally.names), strict=True)

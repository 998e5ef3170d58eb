"""The lines of an `accept.txt`, and an index of them by what they match."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from univocal.checks.vocab.pattern import Pattern
from univocal.checks.vocab.vale.config import read_file
from univocal.core.findings import Location, Notice
from univocal.core.grouping import grouped
from univocal.project.project import Project


class Entry(NamedTuple):
    text: str
    pattern: Pattern
    vocabulary: str
    location: Location
    """An upstream entry has no path."""

    @property
    def is_upstream(self) -> bool:
        return not self.location.path

    @property
    def rank(self) -> int:
        """Vale tries the longest entry first, and the first that matches decides the spelling."""
        return len(self.text.lower().encode())

    def place_from(self, other: "Entry") -> str:
        path, line = self.location[:2]
        if self.is_upstream:
            return f"upstream {self.vocabulary}"
        return f"line {line}" if path == other.location.path else f"{path}:{line}"


def read_lines(text: str, vocabulary: str, path: str = "") -> Iterator[Entry]:
    for number, line in enumerate(text.split("\n"), 1):
        if entry := line.strip():
            location = Location(path, number, line.index(entry) + 1, entry)
            yield Entry(entry, Pattern(entry), vocabulary, location)


class LocalFile:
    def __init__(self, project: Project, path: str, vocabulary: str | None = None) -> None:
        file = read_file(project, path)
        lines = list(read_lines(file.text, vocabulary or f"/{path}".split("/")[-2], path))
        self.path = path
        self.entries = [line for line in lines if not line.text.startswith("#")]
        # Vale takes a byte order mark for the start of the first line.
        self.glued = [e for e in lines[:1] if file.mark == codecs.BOM_UTF8 and e.location.line == 1]
        self.read_by_vale = [e for e in self.entries if e not in self.glued]
        comments = (line for line in lines if line.text.startswith("#"))
        self.false_comments = [c for c in comments if c in self.glued or c.text[:2] != "# "]
        self.notices = []
        if self.entries and self.entries[0] in self.glued:
            message = "the byte order mark disables the first entry; save the file without one"
            self.notices.append(Notice(path, 1, message))
        if file.encoding != "utf-8":
            self.read_by_vale = []
            message = f"Vale cannot read {file.encoding.upper()}; save the file as UTF-8"
            self.notices.append(Notice(path, 1, message))


def first_word(phrase: str) -> str:
    return re.split(r"\W", phrase.lower())[0]


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.by_text = defaultdict(list, grouped((e.text.lower(), e) for e in self.entries))
        """By their text in lower case. Of each list, Vale keeps only the last."""
        self._unlisted = [entry for entry in self.entries if entry.pattern.words is None]
        words = [(word, e) for e in self.entries if e.pattern.words for word in e.pattern.spellings]
        self._by_word = grouped(words)
        self._by_first_word = grouped((first_word(word), entry) for word, entry in words)

    def starting_like(self, phrase: str) -> list[Entry]:
        """The entries that may match where the lower-case `phrase` stands."""
        starts = ((entry, entry.pattern.prefix) for entry in self._unlisted)
        unlisted = [e for e, start in starts if start[: len(phrase)] == phrase[: len(start)]]
        return self._by_first_word.get(first_word(phrase), []) + unlisted

    def matching(self, word: str) -> list[Entry]:
        """The entries that match the lower-case `word` in some case."""
        matched = [entry for entry in self._unlisted if entry.pattern.matches(word, any_case=True)]
        return self._by_word.get(word, []) + matched

    def accepting(self, word: str, pattern: Pattern) -> list[Entry]:
        """The entries that accept `word` in each case in which `pattern` does."""
        matched = (entry for entry in self.matching(word.lower()) if entry.pattern.matches(word))
        return [entry for entry in matched if entry.pattern.any_case or not pattern.any_case]

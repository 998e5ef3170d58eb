"""One file's words, and one use of a term among them, with its role and its neighbours."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from univocal.checks.drift.tally import Tally
from univocal.language.lists import word_set
from univocal.language.words import FUNCTION_WORDS, readings

Role = Literal[
    "filename", "heading", "frontmatter-description", "body-imperative", "body-noun-phrase"
]

NEIGHBOURS_A_SIDE = 3
_REACH = 60
_STRETCH = 32_768
"""A long file is searched in stretches, so that no term costs a scan of all of it."""
_LONGEST_TERM = 128
_FOREIGN = word_set("drift-other-languages")
_WORD = re.compile(r"\w[\w-]*")
# What makes a word part of a path, a file name, a call, a variable, a tag or a contraction.
_CODE_BEFORE = re.compile(r"(?:[\\@#$%<=\0]|[^\s.]\.|(?<!\S)[./]|[\w/:]:|[/.~][\w-]*/|\w\[)\Z")
_CODE_AFTER = re.compile(r"[\\=>@\0]|[.:]\w|::|\((?!s\))|/(?![\w-])|/[\w-]+(?:/|\.\w)|'t\b|<")
# The tally cuts words at letters beyond Latin-1. Chinese and Japanese need no space, so may touch.
_LETTER = re.compile("[\u0100-\u1fff]")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;|—–→(\"]|\s-)[^\w\0]*\Z")


class FileWords:
    def __init__(self, path: str, tally: Tally, *, is_glossary: bool = False) -> None:
        self.path = path
        self.is_glossary = is_glossary
        self.prose, spaced, self.counts, self.starts, self.kinds, self.code = tally
        self._padded = f" {spaced} "
        self.foreign_words = self._count_of(_FOREIGN)

    @property
    def is_foreign(self) -> bool:
        return self.foreign_words > 0 and self.foreign_words > self._count_of(FUNCTION_WORDS)

    def find(self, words: Set[str], openings: Mapping[tuple[str, str], Set[str]]) -> Iterator[Use]:
        """The uses of words, and of phrases filed under their first two words, as written."""
        for start in range(0, len(self.prose), _STRETCH):
            present = self.counts.keys() & words
            if openings or (present and len(self.prose) > _STRETCH):
                tokens = self._padded[start : start + _STRETCH + _LONGEST_TERM].split()
                present.intersection_update(tokens if present else ())
                present.update(*map(openings.__getitem__, openings.keys() & pairwise(tokens)))
            for term in present:
                yield from self._occurrences(term, start)

    def search(self, term: str) -> Iterator[Use]:
        """The uses of one lower-case word or phrase, in any case."""
        needle, start = f" {term} ", -1
        while (start := self._lowered.find(needle, start + 1)) >= 0:
            text = self.prose[start : start + len(term)]
            if text.lower() == term:
                yield Use(self, start, start + len(term), text)

    @cached_property
    def _lowered(self) -> str:
        return self._padded.encode("latin-1").lower().decode("latin-1")

    def _occurrences(self, term: str, start: int) -> Iterator[Use]:
        needle = f" {term} "
        limit = start + _STRETCH + len(needle) - 1
        while (start := self._padded.find(needle, start, limit)) >= 0:
            if self.prose.startswith(term, start):
                yield Use(self, start, start + len(term), term)
            start += 1

    def _count_of(self, words: frozenset[str]) -> int:
        return sum(map(self.counts.__getitem__, self.counts.keys() & words))


class Use(NamedTuple):
    """`file.prose[start:end]`. A use in the file's own name has no extent."""

    file: FileWords
    start: int
    end: int
    text: str

    @property
    def place(self) -> tuple[str, int]:
        return self.file.path, self.start

    @property
    def block(self) -> int:
        return bisect_right(self.file.starts, self.start) - 1

    @property
    def block_kind(self) -> str:
        return self.file.kinds[self.block]

    @property
    def before(self) -> str:
        """The nearest prose of its block on the left."""
        return self.file.prose[max(self.start - _REACH, 0) : self.start].rpartition("\n")[2]

    @property
    def after(self) -> str:
        return self.file.prose[self.end : self.end + _REACH].partition("\n")[0]

    @property
    def previous_word(self) -> str:
        """The word on the left as written, if only a space is between."""
        rest, _, gap = self.before.rpartition(" ")
        word = rest.rpartition(" ")[2].lstrip("(\"'")
        return word if not gap and word[-1:].isalnum() else ""

    @property
    def next_word(self) -> str:
        found = _WORD.match(self.file.prose, self.end + 1, self.end + _REACH)
        return found[0] if found and self.file.prose[self.end] == " " else ""

    @property
    def neighbours(self) -> list[str]:
        left = _WORD.findall(self.before.lower())[-NEIGHBOURS_A_SIDE:]
        return left + _WORD.findall(self.after.lower())[:NEIGHBOURS_A_SIDE]

    @property
    def touches_slash(self) -> bool:
        """True of "read/write", but also of a short path."""
        return "/" in self.before[-1:] + self.after[:1]

    @property
    def opens_sentence(self) -> bool:
        return _SENTENCE_START.search(self.before[-8:]) is not None

    @property
    def role(self) -> Role:
        if self.start == self.end:
            return "filename"
        kind = self.block_kind
        if kind == "heading":
            return "heading"
        if kind == "description":
            return "frontmatter-description"
        if kind == "item" and not self.before and self.next_word:
            first = self.text.lower().partition(" ")[0]
            if readings(first).get("verb") == first:
                return "body-imperative"
        return "body-noun-phrase"

    @property
    def is_headword(self) -> bool:
        """Whether it is what an entry of the glossary defines."""
        return self.file.is_glossary and not self.before and not self.next_word

    @property
    def is_prose(self) -> bool:
        """False for code without backticks, a word quoted as a word, and another language."""
        prose, start, end = self.file.prose, self.start, self.end
        left, right = prose[start - 1 : start], prose[end : end + 1]
        if left not in " \n" and (_CODE_BEFORE.search(self.before) or _LETTER.match(left)):
            return False
        if right not in " \n," and (_CODE_AFTER.match(self.after) or _LETTER.match(right)):
            return False
        if left + right in ('""', "''", "{}", "//"):
            return False
        return not self.file.foreign_words or _FOREIGN.isdisjoint(
            self.before.split()[-2:] + self.after.split()[:2]
        )

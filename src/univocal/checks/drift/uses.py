"""One file's words, and one use of a term among them, with its role and its neighbours."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import accumulate, compress, count, pairwise
from typing import Literal, NamedTuple

from univocal.checks.drift.tally import Tally
from univocal.language.lists import word_set
from univocal.language.words import FUNCTION_WORDS, readings

Role = Literal[
    "filename", "heading", "frontmatter-description", "body-imperative", "body-noun-phrase"
]

NEIGHBOURS_A_SIDE = 3
_REACH = 60
_FOREIGN = word_set("drift-other-languages")
_WORD = re.compile(r"\w[\w-]*")
# What makes a word part of a path, a file name, a call, a variable, a tag or a contraction.
_CODE_BEFORE = re.compile(r"(?:[\\@#$%<=\0]|[^\s.]\.|(?<!\S)[./]|\w:|::|[/.~][\w-]*/|\w\[)\Z")
_CODE_AFTER = re.compile(r"[\\=>@\0]|[.:]\w|::|\((?!s\))|/(?![\w-])|/[\w-]+(?:/|\.\w)|'t\b|<")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;|—–→(\"]|\s-)[^\w\0]*\Z")


class FileWords:
    def __init__(self, path: str, tally: Tally, *, is_glossary: bool = False) -> None:
        self.path = path
        self.is_glossary = is_glossary
        self.prose, self._spaced, self.counts, self.starts, self.kinds, self.code = tally

    @property
    def is_foreign(self) -> bool:
        return self._count_of(_FOREIGN) > self._count_of(FUNCTION_WORDS)

    def find_words(self, written: Set[str]) -> Iterator[Use]:
        if not self.counts.keys().isdisjoint(written):
            for at in compress(count(), map(written.__contains__, self._tokens)):
                yield self._use(at, 1)

    def find_phrases(self, by_opening: dict[tuple[str, str], set[str]]) -> Iterator[Use]:
        """Uses, in any case, of lower-case phrases that are filed under their first two words."""
        lower = self._spaced.lower().split(" ")
        for at in compress(count(), map(by_opening.__contains__, pairwise(lower))):
            for phrase in by_opening[lower[at], lower[at + 1]]:
                length = phrase.count(" ") + 1
                if at + length <= len(lower):
                    use = self._use(at, length)
                    if use.text.lower() == phrase:
                        yield use

    def _use(self, at: int, length: int) -> Use:
        letters = self._letters_before
        start, end = letters[at] + at, letters[at + length] + at + length - 1
        return Use(self, start, end, self.prose[start:end])

    def _count_of(self, words: frozenset[str]) -> int:
        return sum(map(self.counts.__getitem__, self.counts.keys() & words))

    @cached_property
    def _tokens(self) -> list[str]:
        return self._spaced.split(" ")

    @cached_property
    def _letters_before(self) -> list[int]:
        return list(accumulate(map(len, self._tokens), initial=0))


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
        before, after = self.before, self.after
        if before[-1:] not in " " and _CODE_BEFORE.search(before):
            return False
        if _CODE_AFTER.match(after) or (before[-1:] + after[:1]) in ('""', "''", "{}"):
            return False
        return _FOREIGN.isdisjoint(before.split()[-2:] + after.split()[:2])

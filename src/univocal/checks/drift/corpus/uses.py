"""One file's words, and one use of a term among them, with its role and its neighbours."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cached_property, partial
from itertools import compress, count
from typing import Literal, NamedTuple

from univocal.checks.drift.corpus.tally import BREAK, TOKEN, WORD_CHARACTERS, Tally, tally
from univocal.english.detection import FOREIGN_WORDS
from univocal.english.sentences import opens_sentence, sentence_around
from univocal.english.words import readings
from univocal.markdown.model import Document
from univocal.project.roles import Role as FileRole

Role = Literal[
    "filename", "heading", "frontmatter-description", "body-imperative", "body-noun-phrase"
]

Wanted = Mapping[str, tuple[str, Mapping[str, list[str]]]]
"""For a word as written: the term that it is alone, if any, and by next word the phrases."""

NEIGHBOURS_A_SIDE = 3
_REACH = 60
_MARK = re.compile(f"[^ {WORD_CHARACTERS}]")
# What makes a word part of a path, a file name, a call, a variable, a tag or a contraction.
_CODE_BEFORE = re.compile(r"(?:[\\@#$%<=\0]|[^\s.]\.|(?<!\S)[./]|[\w/:]:|[/.~][\w-]*/|\w[\['])\Z")
_CODE_AFTER = re.compile(r"[\\=>@\0]|[.:]\w|::|\((?!s\))|/(?![\w-])|/[\w-]+(?:/|\.\w)|'t\b|<")
_NEW_CLAUSE = re.compile(r"(?:[;|—–→(\"]|\s-)[^\w\0]*\Z")


class FileWords:
    def __init__(
        self,
        path: str,
        read: Callable[[], Tally],
        roles: Set[FileRole] = frozenset(),
        *,
        is_record: bool = False,
        digest: bytes = b"",
        outline: tuple[int, bool] | None = None,
    ) -> None:
        self.path, self.digest, self._read = path, digest, read
        self.is_glossary, self.is_journal = "glossary" in roles, "journal" in roles
        self.is_record = is_record
        self.size, self.is_english = outline or self.tally.outline

    @staticmethod
    def of(document: Document) -> FileWords:
        """For a text that is no file of the project."""
        return FileWords(document.path, partial(tally, document))

    @cached_property
    def tally(self) -> Tally:
        return self._read()

    @cached_property
    def prose(self) -> str:
        return self.tally.prose

    @cached_property
    def starts(self) -> list[int]:
        return self.tally.starts

    @cached_property
    def vocabulary(self) -> list[str]:
        """Its distinct words as written, in the order of their first use."""
        return [word for word in dict.fromkeys(self.tally.words) if word != BREAK]

    @cached_property
    def lines(self) -> list[str]:
        """The prose of each block."""
        return self.prose.split("\n")

    def find(self, wanted: Wanted) -> Iterator[tuple[str, int, int, str]]:
        """The term, extent and text of each use in prose. One sweep finds them all, in order."""
        words, prose, start = self.tally.words, self.prose, -1
        spaced = _MARK.sub(" ", f" {prose} ")
        for at in compress(count(), map(wanted.__contains__, words)):
            word, following = words[at], words[at + 1]
            term, continuations = wanted[word]
            if not term and following not in continuations:
                continue
            text = word if term else f"{word} {following}"
            start = spaced.find(f" {text} ", start + 1)
            while not term and not prose.startswith(text, start) and start >= 0:
                start = spaced.find(f" {text} ", start + 1)  # Punctuation parts those two.
            if term and self.is_prose(start, end := start + len(word)):
                yield term, start, end, word
            for phrase in continuations.get(following, ()):
                text = prose[start : (end := start + len(phrase))]
                if text.lower() == phrase and spaced[end + 1] == " " and self.is_prose(start, end):
                    yield phrase, start, end, text

    def is_prose(self, start: int, end: int) -> bool:
        """False for code without backticks, a word quoted as a word, and another language."""
        left, right = self.prose[start - 1 : start], self.prose[end : end + 1]
        if left in " \n" and right in " \n," and not self.tally.has_foreign_words:
            return True
        use = Use(self, start, end, "")
        if left not in " \n" and _CODE_BEFORE.search(use.before):
            return False
        if right not in " \n," and _CODE_AFTER.match(use.after):
            return False
        if left + right in ('""', "''", "{}", "//", "::"):
            return False
        return not self.tally.has_foreign_words or FOREIGN_WORDS.isdisjoint(
            use.before.split()[-2:] + use.after.split()[:2]
        )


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
        return self.file.tally.kinds[self.block]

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
        found = TOKEN.match(self.file.prose, self.end + 1, self.end + _REACH)
        return found[0] if found and self.file.prose[self.end] == " " else ""

    @property
    def neighbours(self) -> list[str]:
        left = TOKEN.findall(self.before.lower())[-NEIGHBOURS_A_SIDE:]
        return left + TOKEN.findall(self.after.lower())[:NEIGHBOURS_A_SIDE]

    @property
    def touches_slash(self) -> bool:
        """True of "read/write", but also of a short path."""
        return "/" in self.before[-1:] + self.after[:1]

    @property
    def opens_sentence(self) -> bool:
        """Or a clause, an aside or a quotation, where a capital is as usual."""
        return bool(_NEW_CLAUSE.search(self.before[-8:])) or opens_sentence(self.before)

    @property
    def sentence(self) -> str:
        start, end = sentence_around(self.file.prose, self.start, self.end)
        return self.file.prose[start:end]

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

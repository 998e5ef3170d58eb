"""Which passages speak of the same thing as a line. SQLite ranks them by BM25."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.reading.passages import Passage

T = TypeVar("T")

_HUMP = lazy(r"(?<=[a-z])(?=[A-Z])")
_PART = lazy(r"[^\W_]+")
_COMPOUND = lazy(r"\w+(?:[./:-]\w+)*")
_MOST_TERMS, _CANDIDATES, _CONTEXT_WEIGHT = 40, 300, 0.4


def terms_of(text: str) -> list[str]:
    """Each name whole and in parts, so that `max_retries` also finds `maxRetries`."""
    names = [_PART.findall(_HUMP.sub(" ", name).lower()) for name in _COMPOUND.findall(text)]
    whole = (" ".join(parts) for parts in names if parts[1:])
    words = sorted((part for parts in names for part in parts), key=len, reverse=True)
    common = word_set("function-words")
    return [term for term in dict.fromkeys((*whole, *words)) if term not in common][:_MOST_TERMS]


class Search:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._database = sqlite3.connect(":memory:")
        self._database.execute(
            "CREATE VIRTUAL TABLE passage USING fts5(text, content='', tokenize='porter unicode61')"
        )
        texts = (_HUMP.sub(" ", f"{own.path}\n{own.text}") for own in passages)
        rows = enumerate(text.encode(errors="replace").decode() for text in texts)
        self._database.executemany("INSERT INTO passage (rowid, text) VALUES (?, ?)", rows)

    def __del__(self) -> None:
        self._database.close()

    def nearest(self, text: str, context: str = "") -> list[Passage]:
        """The best first. The context says what a terse line is about."""
        scores: Counter[int] = Counter()
        query = "SELECT rowid, rank FROM passage WHERE passage MATCH ? ORDER BY rank, rowid LIMIT ?"
        for words, weight in ((text, 1), (context, _CONTEXT_WEIGHT)):
            if wanted := " OR ".join(f'"{term}"' for term in terms_of(words)):
                for number, rank in self._database.execute(query, (wanted, _CANDIDATES)):
                    scores[number] -= weight * rank
        return [self._passages[number] for number, _ in scores.most_common(_CANDIDATES)]


def in_turns(rankings: Iterable[Iterable[T]]) -> Iterator[T]:
    """The best of each, then the second best of each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*rankings)))


def telling_lines(passage: Passage, text: str, most: int) -> list[tuple[int, str]]:
    """Those that share the most with `text`, in their order."""
    stems = {term if " " in term else term[:5] for term in terms_of(text)}

    def shared(line: str) -> int:
        words = " ".join(_PART.findall(_HUMP.sub(" ", line).lower()))
        return sum(f" {stem}" in f" {words}" for stem in stems)

    ranked = sorted((-shared(line), number, line) for number, line in passage.lines)
    return sorted((number, line) for lack, number, line in ranked[:most] if lack)

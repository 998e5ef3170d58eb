"""Whether the upstream already has a local entry, and how."""

from typing import Literal, NamedTuple

from univocal.checks.vocab.patterns.pattern import Pattern
from univocal.checks.vocab.vocabularies.entries import Entry, Index

Match = Literal["exact", "case", "pattern"]


class Coverage(NamedTuple):
    match: Match
    by: list[Entry]
    """The upstream entries, the closest first."""

    @property
    def vocabularies(self) -> list[str]:
        return sorted({entry.vocabulary for entry in self.by})


def find_coverage(pattern: Pattern, upstream: Index) -> Coverage | None:
    """None unless the upstream has the same text, or each of its words, in some case."""
    alike = upstream.written_like(pattern.text)
    per_word = [upstream.matching(word) for word in pattern.by_lower_case]
    by_words = [entry for entries in per_word for entry in entries] if all(per_word) else []
    if not alike and not by_words:
        return None
    by = sorted(dict.fromkeys(alike + by_words), key=lambda entry: _distance(pattern, entry))
    if by[0].text == pattern.text:
        return Coverage("exact", by)
    is_one_word = len(pattern.meant) == 1 and not pattern.any_case
    other_case = (alike or is_one_word) and lost_word(pattern, upstream) is not None
    return Coverage("case" if other_case else "pattern", by)


def lost_word(pattern: Pattern, upstream: Index) -> str | None:
    """A word that `pattern` accepts and `upstream` does not, with case; None if there is none."""
    for lower, spellings in pattern.by_lower_case.items():
        covering = [entry.pattern for entry in upstream.matching(lower)]
        if any(cover.any_case for cover in covering):
            continue
        tried = sorted(spellings)
        if pattern.any_case:
            tried += [lower, lower.capitalize(), lower.upper(), lower.capitalize().swapcase()]
        for word in tried:
            if not any(cover.matches(word) for cover in covering):
                return word
        if pattern.any_case and lower != lower.upper():
            return f"{lower} in mixed case"
    return None if pattern.meant else pattern.text


def _distance(pattern: Pattern, entry: Entry) -> tuple[bool, bool]:
    return entry.text != pattern.text, not any(map(entry.pattern.matches, pattern.meant))

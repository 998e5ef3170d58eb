"""A word beside its clipped form: "repository" and "repo"."""

from collections.abc import Iterator

from univocal.checks.drift.candidate import FLOOR, Candidate, Term
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.english.lists import lines

_RELATION = "a word and its clipped form"
_DOUBT = "writers often swap the two on purpose"


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    for short, word in map(str.split, lines("drift-clipped")) if focus.wants_all else ():
        plural = f"{word[:-1]}ies" if word.endswith("y") else f"{word}s"
        if index.forms.keys() & {word, plural} and focus.holds(short, f"{short}s"):
            # Among other words, where it cannot be a label or a field's name.
            clipped = Term.of(use for use in index.uses([short, f"{short}s"]) if use.previous_word)
            full = Term.of(index.uses_in_any_case([word, plural]))
            if min(clipped.votes, full.votes) >= FLOOR:
                terms = (clipped, full)
                yield Candidate("abbreviation", terms, _RELATION, "ambiguous", full.name, _DOUBT)

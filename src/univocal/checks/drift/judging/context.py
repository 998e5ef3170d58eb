"""Whether two terms are used alike: their roles, their neighbours, and cues of contrast."""

import re
from typing import NamedTuple

from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Term
from univocal.english.words import FUNCTION_WORDS

_SAMPLE = 120
_CONTRAST = re.compile(
    r",? (?:vs\.?|versus|and|or|not|but not|rather than|instead of) (?:an? |the )?"
)


class Overlap(NamedTuple):
    shared: tuple[str, ...]
    share: float
    """Of the neighbours of the term that has fewer."""


def overlap(first: Term, second: Term) -> Overlap:
    ours, theirs = neighbours(first), neighbours(second)
    shared = ours & theirs
    return Overlap(tuple(sorted(shared)), len(shared) / max(min(len(ours), len(theirs)), 1))


def roles_agree(first: Term, second: Term) -> bool:
    """Whether both stand as verbs somewhere, or both as nouns."""
    return any(
        all(
            any((use.role == "body-imperative") == as_verb for use in t.uses)
            for t in (first, second)
        )
        for as_verb in (False, True)
    )


def shared_collocations(first: Term, second: Term) -> set[tuple[str, str]]:
    """The content words that stand right beside both terms, on the same side."""
    return _collocations(first) & _collocations(second)


def are_contrasted(first: Term, second: Term) -> bool:
    """Whether the text sets one against the other, as in "A or B"."""
    return _precedes(first, second) or _precedes(second, first)


def _precedes(first: Term, second: Term) -> bool:
    places = {use.place for use in second.uses}
    return any(
        (cue := _CONTRAST.match(use.file.prose, use.end)) and (use.file.path, cue.end()) in places
        for use in first.uses
    )


def _sample(term: Term) -> tuple[Use, ...]:
    """Evenly spread, because a very common term has every word as a neighbour somewhere."""
    return term.uses[:: len(term.uses) // _SAMPLE + 1]


def neighbours(term: Term) -> set[str]:
    words = {word for use in _sample(term) for word in use.neighbours}
    # What stands beside a file's name is its body.
    words.update(w.lower() for use in _sample(term) if not use.end for w in use.file.vocabulary)
    return {word for word in words - FUNCTION_WORDS if len(word) > 2 and word[0].isalpha()}


def _collocations(term: Term) -> set[tuple[str, str]]:
    beside = {("before", use.previous_word.lower()) for use in _sample(term)}
    beside |= {("after", use.next_word.lower()) for use in _sample(term)}
    return {(side, word) for side, word in beside if word and word not in FUNCTION_WORDS}

"""Two unlike words with the same neighbours: "the scanner reports", "the analyzer reports"."""

from collections.abc import Iterator

from univocal.checks.drift.candidate import FLOOR, Candidate, Term
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.core.wording import listed, quoted
from univocal.english.words import FUNCTION_WORDS, readings, singular

_FEWEST_SHARED = 3
_LEAST_SHARE = 0.5
"""Any two common words share three neighbours, so they must be much of what each one has."""


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    verbs: dict[str, set[str]] = {}
    for noun, verb in index.actions:
        if noun not in FUNCTION_WORDS and verb not in FUNCTION_WORDS:
            verbs.setdefault(noun, set()).add(verb)
    doers: dict[str, set[str]] = {}
    for noun, own in verbs.items():
        for verb in own if len(own) >= FLOOR else ():
            doers.setdefault(verb, set()).add(noun)
    pairs = {
        (min(noun, other), max(noun, other))
        for noun, own in verbs.items()
        if len(own) >= FLOOR and focus.holds(noun, f"{noun}s")
        for other in set[str]().union(*map(doers.__getitem__, own)) - {noun}
        if _are_alike(own, verbs[other], FLOOR)
    }
    for pair in sorted(pairs):
        actions = sum("verb" in readings(verb) for verb in verbs[pair[0]] & verbs[pair[1]])
        if actions >= FLOOR and all(map(_is_a_noun, pair)):
            yield from _candidate(*(Term.of(index.uses_in_any_case([n, f"{n}s"])) for n in pair))


def _candidate(one: Term, other: Term) -> Iterator[Candidate]:
    # A passage that has both words tells two things apart.
    are_apart = {use.line for use in one.uses}.isdisjoint(use.line for use in other.uses)
    ours, theirs = ({word for use in term.uses for word in use.neighbours} for term in (one, other))
    if are_apart and _are_alike(ours, theirs, _FEWEST_SHARED):
        shared = listed(map(quoted, sorted(ours & theirs)[:_FEWEST_SHARED]))
        relation = f"used alike: both stand near {shared}"
        yield Candidate("synonym", (one, other), relation, "co_occurrence_drift")


def _are_alike(ours: set[str], theirs: set[str], fewest: int) -> bool:
    return len(ours & theirs) >= max(fewest, _LEAST_SHARE * max(len(ours), len(theirs)))


def _is_a_noun(word: str) -> bool:
    classes = readings(word)
    return singular(word) == word and (not classes or ("noun" in classes and "adj" not in classes))

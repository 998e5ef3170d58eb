"""Edits that add up to one term being replaced by another."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from univocal.checks.drift.renames.edits import Commit, Edit
from univocal.core.grouping import grouped
from univocal.english.lists import lines, word_set
from univocal.english.words import FUNCTION_WORDS, readings, singular

FEWEST_CONTEXTS = 3


class Replacement(NamedTuple):
    old: str
    new: str
    edits: list[Edit]
    within: tuple[str, str] | None
    """For a phrase, the pair of words that it was widened from."""
    commit: Commit
    """The one that made the most of the edits."""
    times: int
    """How many that one made."""


def find_replacements(
    every: list[Edit], is_wanted: Callable[[list[Edit]], bool]
) -> Iterator[Replacement]:
    by_pair = grouped((edit.pair, edit) for edit in every)
    destinations = Counter(edit.pair[0] for edit in every)
    for (old, new), found in sorted(by_pair.items()):
        if len(found) < FEWEST_CONTEXTS or not is_wanted(found):
            continue
        # Only what came after the last rename the other way counts.
        reverse = Counter(edit.commit.age for edit in by_pair.get((new, old), ()))
        turn = min((age for age, n in reverse.items() if n >= FEWEST_CONTEXTS), default=inf)
        edits = [edit for edit in found if edit.commit.age < turn]
        undone = sum(n for age, n in reverse.items() if age < turn)
        # A word that became many things was being reworded, not renamed.
        if max(3 * undone, destinations[old] / 3) <= len(edits) and _are_terms(old, new):
            phrases = _phrases(old, new, edits)
            # An ordinary word that was only replaced beside one other word is not the term.
            is_part = readings(old) and len(edits) in map(len, phrases.values())
            for pair, own in (phrases if is_part else {(old, new): edits, **phrases}).items():
                if contexts(own) >= FEWEST_CONTEXTS:
                    chief = Counter(edit.commit for edit in own).most_common(1)[0]
                    yield Replacement(
                        *pair, own, None if pair == (old, new) else (old, new), *chief
                    )


def contexts(edits: list[Edit]) -> int:
    """One sentence copied into many files is one piece of evidence."""
    return len({(edit.before, edit.after) for edit in edits})


def _phrases(old: str, new: str, edits: list[Edit]) -> dict[tuple[str, str], list[Edit]]:
    """`night tariff` to `evening tariff`: a diff shows one word, but the term is the phrase."""
    phrases: dict[tuple[str, str], list[Edit]] = {}
    for edit in edits:
        if edit.after and _is_content(word := singular(edit.after[0])):
            wider = edit._replace(after=edit.after[1:])
            phrases.setdefault((f"{edit.old} {word}", f"{edit.new} {word}"), []).append(wider)
        if edit.before and _is_content(word := edit.before[-1]):
            wider = edit._replace(before=edit.before[:-1])
            phrases.setdefault((f"{word} {old}", f"{word} {new}"), []).append(wider)
    return phrases


def _is_content(word: str) -> bool:
    known = readings(word)
    is_nominal = not known or "noun" in known or "adj" in known
    return word.isalpha() and len(word) > 1 and word not in FUNCTION_WORDS and is_nominal


def _are_terms(old: str, new: str) -> bool:
    """Not where the change says something else, as from "true" to "false" or "safe" to "unsafe"."""
    short, long = sorted((old, new), key=len)
    stems = {term.removesuffix("ed").removesuffix("e") for term in (old, new)}
    values = (
        {value.removesuffix("ed").removesuffix("e") for value in line.split()}
        for line in lines("drift-cues", "values")
    )
    return not (
        old == new
        or any(stems <= own for own in values)
        or long.removesuffix(short) in word_set("drift-cues", "negating prefixes")
        or any(set(readings(term)) == {"adv"} for term in (old, new))
    )

"""Edits that add up to one term being replaced by another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from univocal.checks.drift.renames.edits import Edit
from univocal.checks.drift.renames.history import Commit
from univocal.english.lists import lines, word_set
from univocal.english.words import FUNCTION_WORDS, readings, singular

FEWEST_CONTEXTS = 3

_Dated = list[tuple[int, Edit]]
"""Each edit, with how many commits to Markdown came after it."""


class Replacement(NamedTuple):
    old: str
    new: str
    edits: list[Edit]
    commit: Commit
    """The one that made the most of the edits."""
    times: int
    """How many that one made."""
    age: int
    within: tuple[str, str] | None
    """For a phrase, the pair of words that it was widened from."""


def find_replacements(
    commits: list[Commit], is_wanted: Callable[[list[Edit]], bool]
) -> Iterator[Replacement]:
    by_pair: dict[tuple[str, str], _Dated] = {}
    for age, commit in enumerate(commits):
        for edit in commit.edits:
            by_pair.setdefault(edit.pair, []).append((age, edit))
    destinations = Counter(old for (old, _), dated in by_pair.items() for _ in dated)
    for (old, new), dated in sorted(by_pair.items()):
        if len(dated) < FEWEST_CONTEXTS or not is_wanted([edit for _, edit in dated]):
            continue
        # Only what came after the last rename the other way counts.
        reverse = Counter(age for age, _ in by_pair.get((new, old), ()))
        turn = min((a for a, n in reverse.items() if n >= FEWEST_CONTEXTS), default=len(commits))
        dated = [(age, edit) for age, edit in dated if age < turn]
        undone = sum(n for age, n in reverse.items() if age < turn)
        # A word that became many things was being reworded, not renamed.
        if (
            3 * undone <= len(dated)
            and 3 * len(dated) >= destinations[old]
            and _are_terms(old, new)
        ):
            phrases = _phrases(old, new, dated)
            # An ordinary word that was only replaced beside one other word is not the term.
            is_part = readings(old) and len(dated) in map(len, phrases.values())
            for pair, own in (phrases if is_part else {(old, new): dated, **phrases}).items():
                edits = [edit for _, edit in own]
                if contexts(edits) >= FEWEST_CONTEXTS:
                    age, times = Counter(age for age, _ in own).most_common(1)[0]
                    within = None if pair == (old, new) else (old, new)
                    yield Replacement(*pair, edits, commits[age], times, age, within)


def contexts(edits: list[Edit]) -> int:
    """One sentence copied into many files is one piece of evidence."""
    return len({(edit.before, edit.after) for edit in edits})


def _phrases(old: str, new: str, dated: _Dated) -> dict[tuple[str, str], _Dated]:
    """`night tariff` to `evening tariff`: a diff shows one word, but the term is the phrase."""
    phrases: dict[tuple[str, str], _Dated] = {}
    for age, edit in dated:
        if edit.after and _is_content(word := singular(edit.after[0])):
            wider = edit._replace(after=edit.after[1:], kept=0)
            phrases.setdefault((f"{edit.old} {word}", f"{edit.new} {word}"), []).append(
                (age, wider)
            )
        if edit.before and _is_content(word := edit.before[-1]):
            wider = edit._replace(before=edit.before[:-1], kept=0)
            phrases.setdefault((f"{word} {old}", f"{word} {new}"), []).append((age, wider))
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

"""Edits that add up to one term being replaced by another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from univocal.checks.drift.renames.edits import Edit
from univocal.checks.drift.renames.history import Commit
from univocal.english.inflection import plain_form
from univocal.english.lists import lines, word_set
from univocal.english.words import FUNCTION_WORDS, readings, singular

FEWEST_CONTEXTS = 3


class Sweep(NamedTuple):
    old: str
    new: str
    edits: list[Edit]
    commits: list[Commit]
    """Those that made the edits, the one with the most first."""
    in_first: int
    """How many of the edits that one made."""
    age: int
    """How many commits to Markdown came after that one."""
    within: tuple[str, str] | None = None
    """For a phrase, the pair of words that it was widened from."""

    @property
    def contexts(self) -> int:
        return _contexts(self.edits)

    @property
    def times(self) -> int:
        """How often the first commit made the replacement, also in sentences that it rewrote."""
        return max(self.in_first, self.commits[0].totals.get((self.old, self.new), 0))


def find_sweeps(commits: list[Commit]) -> Iterator[Sweep]:
    """`commits` are newest first."""
    by_pair: dict[tuple[str, str], list[tuple[int, Edit]]] = {}
    for age, commit in enumerate(commits):
        for edit in commit.edits:
            by_pair.setdefault((plain_form(edit.old), plain_form(edit.new)), []).append((age, edit))
    destinations = Counter(old for (old, _), dated in by_pair.items() for _ in dated)
    for (old, new), dated in sorted(by_pair.items()):
        if (
            len(dated) < FEWEST_CONTEXTS
            or old == new
            or _are_values(old, new)
            or not (_could_be_a_term(old) and _could_be_a_term(new))
        ):
            continue
        # Only what came after the last sweep the other way counts.
        reverse = Counter(age for age, _ in by_pair.get((new, old), ()))
        reversed_at = min(
            (age for age, n in reverse.items() if n >= FEWEST_CONTEXTS), default=len(commits)
        )
        dated = [(age, edit) for age, edit in dated if age < reversed_at]
        undone = sum(n for age, n in reverse.items() if age < reversed_at)
        # A word that became many things was being reworded, not renamed.
        if 3 * undone <= len(dated) and 3 * len(dated) >= destinations[old]:
            yield from _sweep(old, new, dated, commits)
            yield from _phrase_sweeps(old, new, dated, commits)


def _sweep(
    old: str, new: str, dated: list[tuple[int, Edit]], commits: list[Commit]
) -> Iterator[Sweep]:
    edits = [edit for _, edit in dated]
    if _contexts(edits) >= FEWEST_CONTEXTS:
        ages = Counter(age for age, _ in dated).most_common()
        yield Sweep(old, new, edits, [commits[age] for age, _ in ages], ages[0][1], ages[0][0])


def _phrase_sweeps(
    old: str, new: str, dated: list[tuple[int, Edit]], commits: list[Commit]
) -> Iterator[Sweep]:
    """`night tariff` to `evening tariff`: a diff shows one word, but the term is the phrase."""
    phrases: dict[tuple[str, str], list[tuple[int, Edit]]] = {}
    for age, edit in dated:
        if edit.after and _is_content(word := edit.after[0]):
            pair = (plain_form(f"{edit.old} {word}"), plain_form(f"{edit.new} {word}"))
            phrases.setdefault(pair, []).append((age, edit._replace(after=edit.after[1:], kept=0)))
        if edit.before and _is_content(word := edit.before[-1]):
            pair = (f"{word} {old}", f"{word} {new}")
            phrases.setdefault(pair, []).append(
                (age, edit._replace(before=edit.before[:-1], kept=0))
            )
    for pair, members in sorted(phrases.items()):
        yield from (sweep._replace(within=(old, new)) for sweep in _sweep(*pair, members, commits))


def _contexts(edits: list[Edit]) -> int:
    """One sentence copied into many files is one piece of evidence."""
    return len({(edit.before, edit.after) for edit in edits})


def _is_content(word: str) -> bool:
    known = readings(word)
    nominal = not known or "noun" in known or "adj" in known or "noun" in readings(singular(word))
    return (
        word.isascii()
        and word.isalpha()
        and len(word) > 1
        and word not in FUNCTION_WORDS
        and nominal
    )


def _are_values(old: str, new: str) -> bool:
    """Whether the change says something else, as from "true" to "false" or "safe" to "unsafe"."""
    short, long = sorted((old, new), key=len)
    return any({old, new} <= values for values in _values()) or any(
        prefix + short == long for prefix in word_set("drift-cues", "negating prefixes")
    )


@cache
def _values() -> list[set[str]]:
    return [set(map(plain_form, line.split())) for line in lines("drift-cues", "values")]


def _could_be_a_term(term: str) -> bool:
    return set(readings(term)) != {"adv"}

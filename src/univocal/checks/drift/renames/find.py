"""Judging a sweep by what it left: an unfinished rename, or a word with two senses?"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from univocal.checks.drift.candidate import Candidate, Cluster, Rename, Term
from univocal.checks.drift.context import are_contrasted
from univocal.checks.drift.inflections import inflections, plurals
from univocal.checks.drift.inventory import Inventory
from univocal.checks.drift.renames.history import Commit
from univocal.checks.drift.renames.leftovers import (
    Surroundings,
    is_about_the_past,
    sentence_around,
    still_standing,
)
from univocal.checks.drift.renames.sweeps import FEWEST_CONTEXTS, Sweep, base, find_sweeps
from univocal.checks.drift.uses import Use
from univocal.language.words import FUNCTION_WORDS, rank, readings

# The share of the old term's uses that were replaced.
_SURE_SHARE = 0.3
_SURE_SHARE_IF_ANNOUNCED = 0.2
_SURE_SHARE_IF_SLIGHT = 0.5
_LEAST_SHARE = 0.1
_EVERYDAY_RANK = 10_000
_LARGE_SWEEP = 10
_FRESH_COMMITS = 5
_ONE_PHRASE = 0.8
_MOST_SAMPLED = 400


def find_renames(inventory: Inventory, commits: list[Commit]) -> Iterator[Candidate]:
    sweeps = [sweep for sweep in find_sweeps(commits) if _is_worth_a_search(sweep, inventory)]
    found = inventory.uses(form for s in sweeps for side in (0, 1) for form in _forms(s, side))
    sure_words = set()
    for sweep in sweeps:
        # A phrase matters only when its word alone was not renamed.
        if sweep.within in sure_words or _is_one_phrase(sweep, sweeps):
            continue
        if candidate := _judge(sweep, found):
            if candidate.confidence == "high":
                sure_words.add((sweep.old, sweep.new))
            yield candidate


def _forms(sweep: Sweep, side: int) -> set[str]:
    """A term's plural; its participles too, if the sweep replaced some."""
    term = (sweep.old, sweep.new)[side]
    written = (
        {(edit.old, edit.new)[side] for edit in sweep.edits} if sweep.within is None else set()
    )
    is_verb = any(
        form.endswith(("ed", "ing")) and form != term and base(form) == term for form in written
    )
    return written | (inflections(term) if is_verb else plurals(term))


def _is_worth_a_search(sweep: Sweep, inventory: Inventory) -> bool:
    most = min(inventory.count(plurals(word) | _forms(sweep, 0)) for word in sweep.old.split(" "))
    return most > 0 and (" " in sweep.old or len(sweep.edits) >= _LEAST_SHARE * most / 2)


def _is_one_phrase(sweep: Sweep, sweeps: list[Sweep]) -> bool:
    """An everyday word that was only replaced beside one other word is not the term."""
    phrases = (other for other in sweeps if other.within == (sweep.old, sweep.new))
    everyday = rank(sweep.old) < _EVERYDAY_RANK
    return everyday and any(
        len(phrase.edits) >= _ONE_PHRASE * len(sweep.edits) for phrase in phrases
    )


def _judge(sweep: Sweep, found: Mapping[str, list[Use]]) -> Candidate | None:
    new = Term.among(found, _forms(sweep, 1))
    every_old = Term.among(found, _forms(sweep, 0))
    within_new = {(use.file.path, at) for use in new.uses for at in (use.start, use.end)}
    left = [
        use
        for use in every_old.uses
        if within_new.isdisjoint({use.place, (use.file.path, use.end)})
        and not is_about_the_past(use)
    ]
    share = len(sweep.edits) / (len(sweep.edits) + len(left))
    if (
        not left
        or share < _LEAST_SHARE
        or still_standing(sweep.edits, new.uses[: 10 * _MOST_SAMPLED]) < 2
    ):
        return None
    old, surroundings = Term.of(left), Surroundings(sweep.edits)
    likeness = {use: surroundings.likeness(use) for use in left[:_MOST_SAMPLED]}
    doubt = _doubt(sweep, old, new, share, list(likeness.values()))
    lead = sweep.commits[0]
    rename = Rename(
        old=old.name,
        commit=lead.id,
        subject=lead.subject,
        times=sweep.in_first,
        elsewhere=len(sweep.edits) - sweep.in_first,
        paths=frozenset(edit.path for edit in sweep.edits),
        leftovers=tuple(sorted(left, key=lambda use: -likeness.get(use, 0))),
    )
    relation = "an old name and its replacement"
    cluster = Cluster("rename", "identity", (old, new), relation, new.name, doubt, rename=rename)
    return Candidate(cluster, "ambiguous" if doubt else "drift")


def _doubt(sweep: Sweep, old: Term, new: Term, share: float, likeness: list[int]) -> str:
    subjects = " ".join(commit.subject.lower() for commit in sweep.commits)
    announced = all(
        re.search(rf"\b{re.escape(term[:6])}", subjects) for term in (sweep.old, sweep.new)
    )
    slight = sweep.age > _FRESH_COMMITS and sweep.contexts < _LARGE_SWEEP
    if share < (
        _SURE_SHARE_IF_SLIGHT if slight else _SURE_SHARE_IF_ANNOUNCED if announced else _SURE_SHARE
    ):
        return "most uses were left as they were"
    if 3 * sum(edit.kept > 0 for edit in sweep.edits) > len(sweep.edits):
        return "the same edits kept the old term nearby"
    together = sum(
        new.name.lower() in sentence_around(use).lower() for use in old.uses[:_MOST_SAMPLED]
    )
    if sweep.new not in sweep.old and (3 * together > len(likeness) or are_contrasted(old, new)):
        return "the text uses the two side by side"
    if 2 * len(new.uses) < max(len(old.uses), sweep.contexts):
        return "the new term has not caught on"
    # Only a dictionary word has other senses, and a new spelling keeps them all.
    if not readings(sweep.old) or sweep.old.replace("-", "")[:4] == sweep.new.replace("-", "")[:4]:
        return ""
    if sweep.in_first < FEWEST_CONTEXTS and not announced:
        return "a common word was replaced now and then"
    return _doubt_of_sense(sweep, old, new, likeness)


def _doubt_of_sense(sweep: Sweep, old: Term, new: Term, likeness: list[int]) -> str:
    """The more thorough the sweep, the less the leftovers must resemble what it replaced."""
    beside_new = {(use.previous_word.lower(), "") for use in new.uses[:_MOST_SAMPLED]}
    beside_new |= {("", use.next_word.lower()) for use in new.uses[:_MOST_SAMPLED]}
    beside_new = {pair for pair in beside_new if max(pair) and max(pair) not in FUNCTION_WORDS}
    alike = sum(
        score >= 2
        or not beside_new.isdisjoint({(use.previous_word.lower(), ""), ("", use.next_word.lower())})
        for use, score in zip(old.uses, likeness, strict=False)
    )
    # With time, a freed word is taken up again for something else.
    fresh = sweep.age <= _FRESH_COMMITS
    thorough = sweep.contexts >= 2 * len(old.uses) and (fresh or sweep.contexts >= _LARGE_SWEEP)
    if thorough or alike / len(likeness) >= (1 / 3 if fresh else 2 / 3):
        return ""
    return "the uses that remain may have another sense"

"""From each sweep to the uses that it left behind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from jellyfish import damerau_levenshtein_distance

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Candidate, Cluster, Rename, Term
from univocal.checks.drift.renames.doubts import doubt_about, within_one_skill
from univocal.checks.drift.renames.history import Commit
from univocal.checks.drift.renames.leftovers import (
    MOST_SAMPLED,
    Surroundings,
    is_about_the_past,
    is_mapped_to,
    still_standing,
)
from univocal.checks.drift.renames.sweeps import Sweep, find_sweeps
from univocal.english.inflection import in_any_form, in_any_number, plain_form
from univocal.english.words import FAMILIAR, UNRANKED, rank

# The share of the old term's uses that were replaced.
_LEAST_SHARE = 0.1
_ONE_PHRASE = 0.8


def find_renames(inventory: Inventory, commits: list[Commit]) -> Iterator[Candidate]:
    sweeps = [sweep for sweep in find_sweeps(commits) if _is_worth_a_search(sweep, inventory)]
    found = inventory.every_use(form for s in sweeps for side in (0, 1) for form in _forms(s, side))
    paths = (file.path for file in inventory.files)
    skills = [path.removesuffix("SKILL.md") for path in paths if path.endswith("/SKILL.md")]
    sure_words = set()
    for sweep in sweeps:
        # A phrase matters only when its word alone was not renamed.
        if sweep.within in sure_words or _mends_a_typo(sweep) or _is_one_phrase(sweep, sweeps):
            continue
        if candidate := _judge(sweep, found, skills):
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
        form.endswith(("ed", "ing")) and form != term and plain_form(form) == term
        for form in written
    )
    return written.union(in_any_form(term) if is_verb else in_any_number(term))


def _is_worth_a_search(sweep: Sweep, inventory: Inventory) -> bool:
    most = min(
        inventory.count(in_any_number(word) | _forms(sweep, 0)) for word in sweep.old.split(" ")
    )
    return most > 0 and (" " in sweep.old or len(sweep.edits) >= _LEAST_SHARE * most / 2)


def _mends_a_typo(sweep: Sweep) -> bool:
    """The finder of typos names such a pair better."""
    edit = sweep.edits[0]
    plain = (
        edit.old.isalpha() and edit.new.isalpha() and rank(edit.old) == UNRANKED != rank(edit.new)
    )
    return plain and damerau_levenshtein_distance(edit.old, edit.new) == 1


def _is_one_phrase(sweep: Sweep, sweeps: list[Sweep]) -> bool:
    """An everyday word that was only replaced beside one other word is not the term."""
    phrases = (other for other in sweeps if other.within == (sweep.old, sweep.new))
    everyday = rank(sweep.old) < FAMILIAR
    return everyday and any(
        len(phrase.edits) >= _ONE_PHRASE * len(sweep.edits) for phrase in phrases
    )


def _judge(sweep: Sweep, found: Mapping[str, list[Use]], skills: list[str]) -> Candidate | None:
    new = Term.among(found, _forms(sweep, 1))
    every_old = Term.among(found, _forms(sweep, 0))
    surroundings = Surroundings(sweep.edits)
    left = _leftovers(sweep, every_old, new, surroundings)
    share = len(sweep.edits) / (len(sweep.edits) + len(left))
    if (
        not left
        or share < _LEAST_SHARE
        or still_standing(sweep.edits, new.uses[: 10 * MOST_SAMPLED]) < 2
    ):
        return None
    old = Term.of(left)
    likeness = {use: surroundings.likeness(use) for use in left[:MOST_SAMPLED]}
    doubt = doubt_about(sweep, old, new, list(likeness.values()))
    doubt = doubt or within_one_skill(sweep, old, new, skills)
    lead = sweep.commits[0]
    rename = Rename(
        old=old.name,
        commit=lead.id,
        subject=lead.subject,
        times=sweep.times,
        elsewhere=len(sweep.edits) - sweep.in_first,
        paths=frozenset(edit.path for edit in sweep.edits),
        leftovers=tuple(sorted(left, key=lambda use: -likeness.get(use, 0))),
        dated=sum(use.file.is_journal for use in every_old.uses),
    )
    relation = "an old name and its replacement"
    cluster = Cluster("rename", "identity", (old, new), relation, new.name, doubt, rename=rename)
    return Candidate(cluster, "ambiguous" if doubt else "drift")


def _leftovers(sweep: Sweep, old: Term, new: Term, surroundings: Surroundings) -> list[Use]:
    edges_of_new = {(use.file.path, at) for use in new.uses for at in (use.start, use.end)}
    return [
        use
        for use in old.uses
        if edges_of_new.isdisjoint({use.place, (use.file.path, use.end)})
        and not is_about_the_past(use)
        and not is_mapped_to(use, sweep.new)
        and not surroundings.is_other_name(use)
    ]

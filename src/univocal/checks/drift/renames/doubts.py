"""Why the uses that a sweep left may be no leftovers, but a term with a meaning of its own."""

from __future__ import annotations

import re

from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Term
from univocal.checks.drift.judging.context import are_contrasted
from univocal.checks.drift.renames.leftovers import MOST_SAMPLED
from univocal.checks.drift.renames.sweeps import FEWEST_CONTEXTS, Sweep
from univocal.english.words import FUNCTION_WORDS, readings

_LARGE_SWEEP = 10
_FRESH_COMMITS = 5
"""With time, a freed word is taken up again for something else."""


def doubt_about(sweep: Sweep, old: Term, new: Term, likeness: list[int]) -> str:
    """`likeness` is that of the first of `old.uses` to the replaced text."""
    if len(sweep.edits) / (len(sweep.edits) + len(old.uses)) < _sure_share(sweep):
        return "most uses were left as they were"
    if 3 * sum(edit.kept > 0 for edit in sweep.edits) > len(sweep.edits):
        return "the same edits kept the old term nearby"
    together = sum(new.name.lower() in u.sentence.lower() for u in old.uses[:MOST_SAMPLED])
    if sweep.new not in sweep.old and (3 * together > len(likeness) or are_contrasted(old, new)):
        return "the text uses the two side by side"
    if 2 * len(new.uses) < max(len(old.uses), sweep.contexts):
        return "the new term has not caught on"
    is_name = all(not use.text.islower() and not use.opens_sentence for use in old.uses)
    if is_name and new.name.islower() and readings(sweep.new):
        return "a name was replaced by a general word"
    if " " in sweep.old and all(use.role == "heading" and not use.before for use in old.uses):
        return "only the titles of other sections remain"
    if sweep.new in FUNCTION_WORDS or not _may_keep_its_sense(sweep, old, new, likeness):
        return "the uses that remain may have another sense"
    return ""


def within_one_skill(sweep: Sweep, old: Term, new: Term, skills: list[str]) -> str:
    """Each skill of a collection has terms of its own. `skills` are their folders."""
    for folder in skills:
        if all(edit.path.startswith(folder) for edit in sweep.edits):
            others = tuple(other for other in skills if other != folder)
            left_in_others = all(path.startswith(others) for path in old.paths)
            if left_in_others and set(old.paths).isdisjoint(new.paths):
                return "one skill was reworded, and the uses that remain are in others"
    return ""


def _sure_share(sweep: Sweep) -> float:
    """How much of the old term must have been replaced."""
    if sweep.age > _FRESH_COMMITS and sweep.contexts < _LARGE_SWEEP:
        return 0.5
    return 0.2 if _is_announced(sweep) else 0.3


def _is_announced(sweep: Sweep) -> bool:
    subjects = " ".join(commit.subject.lower() for commit in sweep.commits)
    return all(re.search(rf"\b{re.escape(term[:6])}", subjects) for term in (sweep.old, sweep.new))


def _may_keep_its_sense(sweep: Sweep, old: Term, new: Term, likeness: list[int]) -> bool:
    """A phrase has one sense, and a new spelling keeps them all. A word needs evidence."""
    if " " in sweep.old or sweep.old.replace("-", "")[:4] == sweep.new.replace("-", "")[:4]:
        return True
    is_common, announced = bool(readings(sweep.old)), _is_announced(sweep)
    if sweep.in_first < FEWEST_CONTEXTS and is_common and not announced:
        return False
    beside_new = {pair for use in new.uses[:MOST_SAMPLED] for pair in _content_beside(use)}
    alike = sum(
        score >= 2 or not beside_new.isdisjoint(_content_beside(use))
        for use, score in zip(old.uses, likeness, strict=False)
    )
    thorough = sweep.contexts >= 2 * len(old.uses)
    if sweep.age <= _FRESH_COMMITS or announced:
        return thorough or not is_common or 3 * alike >= len(likeness)
    # Long ago and in passing, a name is swapped as often to change an example as to rename it.
    is_name = not any(use.text.islower() for use in old.uses)
    return not is_name and alike >= 2 and 3 * alike >= 2 * len(likeness)


def _content_beside(use: Use) -> set[tuple[str, str]]:
    sides = {("before", use.previous_word.lower()), ("after", use.next_word.lower())}
    return {(side, word) for side, word in sides if word and word not in FUNCTION_WORDS}

"""An unfinished rename: the uses that a replacement in history left behind."""

import re
from collections.abc import Iterator

from univocal.checks.drift.candidate import Candidate, Term
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index, letters
from univocal.checks.drift.renames import (
    Edit,
    Replacement,
    contexts,
    find_replacements,
    recent_edits,
)
from univocal.checks.drift.uses import Use
from univocal.english.words import FUNCTION_WORDS, singular
from univocal.project.project import Project

_LEAST_SHARE = 0.1
"""Of the old term's uses, those that were replaced."""
_FRESH_COMMITS = 5
"""With time, a freed word is taken up again for something else."""
_MOST_SAMPLED = 400
_TELLS_OF_A_RENAME = r"(?i)\b(?:renam|former|previous|deprecat|legacy|used to|known as|also called)"


def find(index: Index, focus: Focus, project: Project) -> Iterator[Candidate]:
    def is_wanted(edits: list[Edit]) -> bool:
        old = {form for edit in edits for form in (edit.old, edit.pair[0], f"{edit.pair[0]}s")}
        if focus.is_change:
            return focus.holds(*old) or not focus.removed.isdisjoint(old)
        return focus.holds(*old) or project.is_wanted(edit.path for edit in edits)

    if focus.is_change and not (focus.keys or focus.removed):
        return
    edits = recent_edits(project, with_pending=not focus.is_change or bool(focus.removed))
    sure = set()
    for replacement in find_replacements(edits, is_wanted):
        # A phrase matters only when its word alone was not renamed.
        if replacement.within not in sure and (found := _candidate(replacement, index, project)):
            if not found.doubt:
                sure.add((replacement.old, replacement.new))
            yield found


def _forms(term: str, written: set[str]) -> set[str]:
    """A term's plural; its participles too, if some were replaced."""
    from univocal.english.inflection import in_any_form, in_any_number

    is_verb = any(form.endswith(("ed", "ing")) and form != term for form in written)
    return written.union(in_any_form(term) if is_verb else in_any_number(term))


def _candidate(change: Replacement, index: Index, project: Project) -> Candidate | None:
    edits, single = change.edits, [] if change.within else change.edits
    old_forms = _forms(change.old, {edit.old for edit in single})
    most = sum(index.count(*index.casings(form)) for form in old_forms)
    if len(edits) < _LEAST_SHARE * most / 2 or not (every := index.uses_in_any_case(old_forms)):
        return None
    new = Term.of(index.uses_in_any_case(_forms(change.new, {edit.new for edit in single})))
    edges = {(use.path, at) for use in new.uses for at in (use.start, use.end)}
    old = Term.of(
        use
        for use in every
        if edges.isdisjoint({(use.path, use.start), (use.path, use.end)})
        and "journal" not in project.roles(use.path)
        and not _is_rightly_kept(use, change)
    )
    share = len(edits) / (len(edits) + len(old.uses))
    if not old.uses or share < _LEAST_SHARE or not _shows_in_prose(edits, new):
        return None
    near = {singular(word) for edit in edits for word in edit.before + edit.after}
    likeness = {
        use: len(near.intersection(map(singular, use.neighbours)))
        for use in old.uses[:_MOST_SAMPLED]
    }
    old = old._replace(uses=tuple(sorted(old.uses, key=lambda use: -likeness.get(use, 0))))
    doubt = _doubt(change, old, new, share, sum(map(bool, likeness.values())) / len(likeness))
    relation = "an old name and its replacement"
    return Candidate("rename", (old, new), relation, "drift", new.name, doubt, rename=change)


def _is_rightly_kept(use: Use, change: Replacement) -> bool:
    """In a passage or a table that explains the rename, or in a longer name."""
    tail = use.page.prose[use.end : use.end + 80].lower()
    divider = r" ?(?:→|[-=]>) ?" if use.column else r"\n| ?(?:→|[-=]>) ?"
    if re.match(f"(?:{divider}){re.escape(change.new)}", tail):
        return True
    beside = {word.lower() for word in (use.previous_word, use.next_word) if word.istitle()}
    if use.text[0].isupper() and use.is_in_running_text and beside - FUNCTION_WORDS:
        return all(beside.isdisjoint(edit.before + edit.after) for edit in change.edits)
    return bool(re.search(_TELLS_OF_A_RENAME, use.before + use.after))


def _shows_in_prose(edits: list[Edit], new: Term) -> bool:
    """Whether the prose still shows two of the edits. Those made in example code it never does."""

    def word(pieces: tuple[str, ...]) -> str:
        return pieces[0].lower() if pieces and pieces[0].isalnum() else ""

    wanted = {(word(edit.before[-1:]), word(edit.after[:1])) for edit in edits}
    beside = ((use.previous_word.lower(), use.next_word.lower()) for use in new.uses)
    return sum(tuple("a" if w == "an" else w for w in pair) in wanted for pair in beside) >= 2


def _doubt(change: Replacement, old: Term, new: Term, share: float, alike: float) -> str:
    """`alike` is the share of the leftovers that have a neighbour of the replaced uses."""
    edits = change.edits
    if change.commit.age > _FRESH_COMMITS:
        return "the uses that remain have stood through later edits"
    if share < 0.3:
        return "most uses were left as they were"
    together = sum(change.new in use.line.lower() for use in old.uses)
    if change.new not in change.old and 3 * together > len(old.uses):
        return "the text uses the two side by side"
    if new.name.islower() and not any(use.text.islower() for use in old.uses):
        return "what remains may be the name of something else"
    # A phrase has one sense, and a new spelling keeps them all. A word needs evidence.
    if " " in change.old or letters(change.old) == letters(change.new):
        return ""
    is_announced = all(term[:6] in change.commit.subject.lower() for term in edits[0].pair)
    is_thorough = contexts(edits) >= 2 * len(old.uses)
    is_one_sense = is_thorough or (alike >= 1 / 3 and (is_announced or share >= 0.5))
    return "" if is_one_sense and change.times >= 3 else "what remains may have another sense"

"""What a finding about two varieties of English says, beyond what any candidate does."""

from __future__ import annotations

from univocal.checks.drift.finders.variety import by_word
from univocal.checks.drift.judging.candidate import Candidate
from univocal.core.findings import Finding, Member
from univocal.core.wording import counted, listed, quoted
from univocal.decisions.commands import spelling_command
from univocal.english.varieties import OTHER, in_variety, label
from univocal.english.words import lemma

_PAIRS_IN_TERMS = 2
"""The JSON's `terms` holds five at most."""
_WORDS_IN_MESSAGE = 4


def with_words(finding: Finding, candidate: Candidate) -> Finding:
    """The candidate's two terms are the varieties. Readers and programs want the words."""
    ours = candidate.cluster.variety
    if ours is None:
        return finding
    strays, models = (by_word(term.uses) for term in candidate.cluster.terms)
    # A word that is written both ways is the best evidence.
    keys = sorted(strays, key=lambda key: (key not in models, -len(strays[key].uses), key))
    names = {key: strays[key].name.lower() for key in keys}
    counts = {}
    for key in reversed(keys[:_PAIRS_IN_TERMS]):
        counts[names[key]] = len(strays[key].uses)
        counts[in_variety(names[key], ours)] = len(models[key].uses) if key in models else 0
    examples = (f"{quoted(names[key])} ({len(strays[key].uses)})" for key in keys)
    theirs, mine = (counted(len(term.uses), "use") for term in candidate.cluster.terms)
    return finding._replace(
        message=(
            f"{label(OTHER[ours])} ({theirs}) is mixed with {label(ours)} ({mine}): "
            f"{listed(examples, _WORDS_IN_MESSAGE)}; prefer {label(ours)}"
        ),
        recommendation=f"Run '{spelling_command(ours)}', which settles every such word.",
        subject="variety of English",
        members=tuple(map(_about_its_word, finding.members)),
        data={
            **finding.data,
            "terms": list(counts),
            "counts": counts,
            "suggested_canonical": list(counts)[-1],
            "variety": ours,
            "words": {name: in_variety(name, ours) for name in names.values()},
        },
    )


def _about_its_word(member: Member) -> Member:
    """So that a baseline accepts the words that it saw, and no new one."""
    return member._replace(about=lemma(member.place.text.lower()))

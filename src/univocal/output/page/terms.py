"""Each concept's spellings, with how often each is used and what was decided."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from univocal.core.findings import Outcome
from univocal.core.grouping import grouped
from univocal.decisions.forms import WORD_END, straight
from univocal.decisions.registry import usable_decisions
from univocal.english.inflection import with_plurals
from univocal.project.project import Project


class Concept(NamedTuple):
    uses: dict[str, int]
    state: str
    """`decided`, `distinct`, `open`, or how its finding was accepted."""
    choice: str = ""
    """The spelling that was chosen, or that drift suggests."""


def concepts(project: Project, outcome: Outcome) -> list[Concept] | None:
    """None when drift did not read the text."""
    drift = outcome.whole.get("drift")
    if drift is None or drift.status == "error":
        return None
    shown = {finding.fingerprint for finding in outcome.findings}
    undecided = [
        Concept(dict(f.data["counts"]), f.accepted or "open", f.data["suggested_canonical"])
        for f in drift.findings
        if f.rule.is_ranked and (f.fingerprint in shown or f.data["confidence"] != "low")
    ]
    return [*undecided, *_decided(project)]


def _decided(project: Project) -> Iterator[Concept]:
    decisions = usable_decisions(project.tree)
    if not (decisions.preferred or decisions.distinct):
        return
    current = project.documents([p for p in project.markdown if project.status(p) != "record"])
    prose = "\n".join(block.prose for document in current for block in document.blocks)
    groups = grouped((decisions.canonical(old), old) for old in decisions.preferred)
    for choice, others in sorted(groups.items()):
        yield Concept(_uses([choice, *others], prose), "decided", choice)
    yield from (Concept(_uses(list(pair), prose), "distinct") for pair in decisions.distinct)


def _uses(terms: list[str], prose: str) -> dict[str, int]:
    """With plurals, and in any case unless case is the difference."""
    flags = re.I if len(set(map(str.lower, terms))) == len(terms) else 0
    longest_first = sorted(terms, key=len, reverse=True)
    forms = ("|".join(map(re.escape, with_plurals(straight(term)))) for term in longest_first)
    found = re.finditer(rf"(?<![\w-])(?:({')|('.join(forms)})){WORD_END}", prose, flags)
    counts = Counter(longest_first[(own.lastindex or 1) - 1] for own in found)
    return {term: counts[term] for term in terms}

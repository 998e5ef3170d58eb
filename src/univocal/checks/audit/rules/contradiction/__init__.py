from collections.abc import Iterator

from univocal.checks.audit.evidence import GRADE_OF
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.rules.contradiction.claims.compare import ClaimIndex
from univocal.checks.audit.rules.contradiction.claims.counts import miscounts
from univocal.checks.audit.rules.contradiction.claims.identifiers import (
    differing_lists,
    stale_ranges,
)
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.checks.audit.rules.contradiction.claims.near_duplicates import near_duplicates
from univocal.checks.audit.rules.contradiction.figures import rival_figures
from univocal.checks.audit.rules.contradiction.relations import BetweenFeatures, WithinScope
from univocal.checks.audit.rules.contradiction.value_lists import differing_values
from univocal.core.findings import Finding, Rule

RULE = Rule(
    __name__,
    "critical",
    "two statements cannot both hold",
    """Sentences, bullets and table rows become claims, and claims about the same thing are
compared: quantities with their units and bounds, must against must not, opposites, owners, named
values, and a count against its list. Voice, number and layout make no difference; another
condition, subject or time does. A heading separates two claims when it supplies their subject or
condition. Figures that differ among the same rare words, lists of states, values or ids that
differ, and a range of ids that does not match the headings are warnings. Two requirements that are
nearly the same are a hint. Historical files and sections such as Alternatives considered claim
nothing. Most contradictions in other words are not seen.""",
    example={
        "kb/spec.md": "# Spec\n\nA mooring permit expires after 2 days.\n",
        "kb/architecture.md": "# Architecture\n\nMooring permits expire after 36 hours.\n",
    },
    mended={"kb/architecture.md": "# Architecture\n\nMooring permits expire after 48 hours.\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    within = WithinScope(kb)
    index = ClaimIndex(kb, within)
    conflicts = index.conflicts()
    looser = (*rival_figures(within), *differing_values(within), *near_duplicates(kb, index))
    for pair, conflict in looser:
        conflicts.setdefault(pair, conflict)
    conflicts |= ClaimIndex(kb, BetweenFeatures(kb)).conflicts()
    yield from map(_finding, conflicts.values())
    for page in kb.current_pages:
        yield from map(_finding, (*miscounts(page), *differing_lists(page)))
    yield from map(_finding, stale_ranges(kb))


def _finding(conflict: Conflict) -> Finding:
    is_sure = GRADE_OF[conflict.evidence].severity == "critical"
    return Finding(
        RULE,
        RULE.severity,
        conflict.message,
        conflict.advice,
        conflict.locations,
        conflict.subject,
        title="Contradiction" if is_sure else "Possible contradiction",
        evidence=conflict.evidence,
        blocks_if_pedantic=True,
    )

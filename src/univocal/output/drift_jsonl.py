"""Drift candidates as JSON Lines, in the shape that nlpm's tooling reads."""

from univocal.checks.drift.rules.vocabulary_drift import Evidence
from univocal.core.findings import Outcome
from univocal.output.escaping import json_text

_MOST_FILES = 5
_RULE_IDS = {
    "drift": "VOCAB-drift",
    "likely_drift": "VOCAB-drift",
    "co_occurrence_drift": "VOCAB-cooccurrence-drift",
    "ambiguous": "VOCAB-ambiguous",
}


def render(outcome: Outcome) -> str:
    """A line for each candidate, so nothing when there is none or the check did not run."""
    candidates = (f.detail for f in outcome.findings if isinstance(f.detail, Evidence))
    return "".join(json_text(_record(evidence)) for evidence in candidates)


def _record(evidence: Evidence) -> dict[str, object]:
    by_file = evidence.uses_by_file
    case_differs = len({term.lower() for term in evidence.terms}) < len(evidence.terms)
    spell = str if case_differs or evidence.kind == "case" else str.lower
    terms = sorted(evidence.terms, key=spell)
    return {
        "disposition": evidence.disposition,
        "confidence": evidence.confidence,
        "terms": [spell(term) for term in terms],
        "term_freq": {spell(term): evidence.counts[term] for term in terms},
        "term_files": {spell(term): sorted(by_file[term])[:_MOST_FILES] for term in terms},
        "files_affected": len({path for term in terms for path in by_file[term]}),
        "suggested_canonical": spell(evidence.terms[-1]),
        "evidence": evidence.identity,
        "rule_id": _RULE_IDS[evidence.disposition],
    }

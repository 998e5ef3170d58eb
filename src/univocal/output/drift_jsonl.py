"""Drift candidates as JSON Lines, in the shape that nlpm's tooling reads."""

import json

from univocal.core.findings import CheckResult, Finding

_MOST_FILES = 5
_RULE_IDS = {
    "drift": "VOCAB-drift",
    "likely_drift": "VOCAB-drift",
    "co_occurrence_drift": "VOCAB-cooccurrence-drift",
    "ambiguous": "VOCAB-ambiguous",
}


def render(result: CheckResult) -> str:
    """A line for each candidate, so nothing when there is none or the check did not run."""
    candidates = (finding for finding in result.findings if finding.rule.id == "vocabulary-drift")
    return "".join(json.dumps(_record(finding)) + "\n" for finding in candidates)


def _record(finding: Finding) -> dict[str, object]:
    data, by_file = finding.data, finding.detail["uses_by_file"]
    case_differs = len({term.lower() for term in data["terms"]}) < len(data["terms"])
    spell = str if case_differs or data["kind"] == "case" else str.lower
    terms = sorted(data["terms"], key=spell)
    return {
        "disposition": data["disposition"],
        "confidence": data["confidence"],
        "terms": [spell(term) for term in terms],
        "term_freq": {spell(term): data["counts"][term] for term in terms},
        "term_files": {spell(term): sorted(by_file[term])[:_MOST_FILES] for term in terms},
        "files_affected": len({path for term in terms for path in by_file[term]}),
        "suggested_canonical": spell(data["suggested_canonical"]),
        "evidence": finding.detail["identity"],
        "rule_id": _RULE_IDS[data["disposition"]],
    }

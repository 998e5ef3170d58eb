"""From the evidence that a rule names to a severity. Nothing else makes a finding block."""

from collections.abc import Mapping
from typing import NamedTuple

from univocal.core.findings import Severity


class Grade(NamedTuple):
    severity: Severity
    why: str
    """For a block, the reason for it; otherwise, the doubt."""


GRADES: Mapping[str, Mapping[str, Grade]] = {
    "Statements that disagree": {
        "same-subject": Grade("critical", "both statements are current and name the same subject"),
        "miscount": Grade("critical", "the count announces this very list"),
        "other-feature": Grade("warning", "each feature speaks for itself"),
        "proposal": Grade("warning", "one side is only proposed"),
        "narrower-rule": Grade("warning", "the narrower instruction may be an exception"),
        "other-words": Grade("warning", "they name their subject in different words"),
        "approximate": Grade("warning", "a figure is approximate"),
        "default-or-target": Grade("warning", "one may be only a default or a target"),
        "differing-lists": Grade("warning", "one list may be a subset, or of another thing"),
        "stale-range": Grade("warning", "the range may mean only some of them"),
        "other-headings": Grade("info", "their headings may name different things"),
        "one-condition": Grade("info", "one holds under a condition"),
        "only-one-party": Grade("warning", "the two names may be of one party"),
        "alike-figures": Grade("info", "the figures may be of two things"),
        "two-cases": Grade("info", "they may be two cases or steps"),
        "other-party": Grade("info", "they may speak of different parties"),
        "other-list": Grade("info", "the count may not be of these items"),
        "nearly-the-same": Grade("info", "they may both hold"),
    },
    "Vague phrases": {
        "demanded": Grade("critical", "a requirement demands it, and nothing makes it testable"),
        "partly-stated": Grade("warning", "the requirement says part of what it means"),
        "loosely-required": Grade("warning", "the sentence is not marked as a requirement"),
        "mild-phrase": Grade("warning", "the phrase is sometimes exact enough"),
        "outside-spec": Grade("warning", "the file is not a spec"),
        "made-testable": Grade("info", "its own words, criteria or scenarios make it testable"),
        "beside-the-demand": Grade("info", "it is not what the sentence demands"),
        "no-requirement": Grade("info", "the sentence is not a requirement"),
        "harmless-phrase": Grade("info", "the phrase is often harmless"),
    },
    "Terms": {
        "lost-entry": Grade("critical", "the text counts on a glossary entry that is not there"),
        "used-as-term": Grade("critical", "a spec treats it as a term, and the glossary lacks it"),
        "missing-subject": Grade("warning", "a reader may still guess what it names"),
        "likely-term": Grade("warning", "no spec with a glossary file depends on it"),
        "maybe-term": Grade("info", "it may not be a term"),
    },
    "Entities": {
        "other-meaning": Grade("critical", "both specs are current, and the definitions differ"),
        "clashing-features": Grade("warning", "each feature may have its own"),
        "reworded": Grade("warning", "one may reword, extend or point to the other"),
        "own-view": Grade("info", "each feature or record describes its own view of it"),
    },
    "The glossary": {
        "no-glossary": Grade("critical", "a knowledge base needs a glossary"),
        "glossary-section": Grade("warning", "a page has a Glossary section"),
    },
}
GRADE_OF = {name: grade for grades in GRADES.values() for name, grade in grades.items()}

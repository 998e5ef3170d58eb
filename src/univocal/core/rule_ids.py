"""The rules' ids, so that settings and waivers are checked without importing the rules."""

RULE_IDS = {
    "drift": ("vocabulary-drift", "deprecated-term"),
    "vocab": ("duplicate-entry", "upstream-candidate", "outdated-pin"),
    "audit": (
        "missing-glossary",
        "contradiction",
        "entity-conflict",
        "undefined-term",
        "vague-requirement",
        "inconsistent-term",
        "missing-cross-reference",
        "broken-link",
        "undefined-entity",
        "index-mismatch",
        "stale-date",
        "dead-reference",
        "style",
    ),
}
CHECK_OF = {rule: check for check, rules in RULE_IDS.items() for rule in rules}

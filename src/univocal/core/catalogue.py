"""The checks and their rules, by name alone, so that a run imports only the rules that it uses.

A rule is registered by its line here. Its module has the same name, with `_` for `-`.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

CheckName = Literal["drift", "vocab", "audit"]

DEPRECATED_TERM = "deprecated-term"
STALE_REFERENCE = "stale-reference"
"""The two rules whose waivers `fix` obeys too."""
ABOUT_REFERENCES = ("broken-link", "dead-reference", "fact-mismatch")
"""These run once, on all the pages. The audit's other rules run on each scope."""
OPINIONS = ".univocal/opinions.yaml"
"""Without this file, `model-opinion` is not even loaded."""


class Check(NamedTuple):
    rules: tuple[str, ...]
    """The most useful first."""
    listing: str
    """The command that lists all its findings, and writes nothing."""
    on_request: tuple[str, ...] = ()
    """The rules that have findings only after another command has run."""
    must_run: bool = False
    """Whether a run fails when this check could not do its work."""


CHECKS: Mapping[CheckName, Check] = {
    "drift": Check((STALE_REFERENCE, DEPRECATED_TERM, "vocabulary-drift"), listing="drift --all"),
    "vocab": Check(
        (
            "invalid-entry",
            "redundant-entry",
            "unused-entry",
            "duplicate-entry",
            "upstream-candidate",
            "outdated-pin",
        ),
        listing="vocab --all",
    ),
    "audit": Check(
        (
            "missing-glossary",
            "contradiction",
            "entity-conflict",
            "dead-reference",
            "fact-mismatch",
            "broken-link",
            "duplicate-id",
            "undefined-term",
            "vague-requirement",
            "unresolved-marker",
            "dangling-id",
            "inconsistent-term",
            "undefined-entity",
            "index-mismatch",
            "missing-cross-reference",
            "uncovered-requirement",
            "stale-date",
            "style",
        ),
        listing="check --checks audit --all",
        on_request=("model-opinion",),
        must_run=True,
    ),
}
CHECK_OF = {rule: name for name, check in CHECKS.items() for rule in check.rules + check.on_request}
SPLIT_FROM = {"unresolved-marker": "style"}
"""What a project accepted under the older rule's name stays accepted under the newer."""

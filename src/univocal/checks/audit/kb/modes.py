"""Whether a sentence binds, describes, is an aside or is past, and on what ground.

This is decided here alone, from the file's role, the section, the id and the grammar.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.sections import SectionKind
from univocal.project.roles import Role

Mode = Literal["binding", "descriptive", "aside", "past"]
Ground = Literal[
    "modal", "id", "criterion", "outcome", "plain spec",
    "description", "wish", "premise",
    "section", "role", "question", "example",
    "record", "history",
]  # fmt: skip

MODE_OF: Mapping[Ground, Mode] = {
    "modal": "binding",  # It says must, shall or should.
    "id": "binding",  # It has the id of a requirement.
    "criterion": "binding",  # It is an item under a heading such as Acceptance criteria.
    "outcome": "binding",  # It is the Then of a scenario.
    "plain spec": "binding",  # Its file is a spec that marks its requirements in no other way.
    "description": "descriptive",
    "wish": "descriptive",  # It says what a user wants, or why.
    "premise": "descriptive",  # It is the Given or When of a scenario.
    "section": "aside",
    "role": "aside",
    "question": "aside",
    "example": "aside",
    "record": "past",
    "history": "past",
}

_KEYWORD = re.compile(r"\b(?:MUST|SHALL)\b")
FIRM = re.compile(r"\b(?:must|shall)", re.I)
_WISH = re.compile(
    r"as an? .{1,80}\b(?:I|we)\b|(?:I|we) (?:want|need|would like)\b|so that\b", re.I
)
_EXAMPLE = re.compile(r"for (?:example|instance)\b|e\.g\.|imagine\b|suppose\b", re.I)
THEN = re.compile(r"\b(?:THEN|Then)\b")


class Surroundings(NamedTuple):
    """What a sentence's file and block say about it."""

    roles: frozenset[Role]
    is_plain_spec: bool
    kinds: tuple[SectionKind, ...]
    """Those of the titles, lead-ins and label over it that have one, outermost first."""
    has_id: bool
    is_item: bool
    is_quoted: bool
    step: str
    """In a scenario: `given`, `when` or `then`, also for an `and` that continues it."""
    under_decision: bool


def ground_of(sentence: str, around: Surroundings) -> Ground:
    """`sentence` is without what it quotes."""
    return _set_aside(sentence, around) or _binding(sentence, around)


def _set_aside(sentence: str, around: Surroundings) -> Ground | None:
    roles, kinds = around.roles, around.kinds
    if "past" in kinds:
        return "history"
    if (
        "notes" in roles
        or ("story" in roles and "requirements" not in kinds)
        or ("decision" in roles and not around.under_decision)
    ):
        return "role"
    insists = _KEYWORD.search(sentence) or (around.has_id and MODAL.search(sentence))
    if "disowned" in kinds or ("aside" in kinds and not insists):
        return "section"
    if sentence.endswith("?"):
        return "question"
    return "example" if _EXAMPLE.match(sentence) else None


def _binding(sentence: str, around: Surroundings) -> Ground:
    nearest = around.kinds[-1] if around.kinds else ""
    introduces = nearest == "introductory" or around.is_quoted
    if _WISH.match(sentence):
        return "wish"
    if (FIRM if introduces and not around.has_id else MODAL).search(sentence):
        return "modal"
    if around.step:
        return "outcome" if around.step == "then" or THEN.search(sentence) else "premise"
    if introduces or around.roles.isdisjoint(("spec", "properties")):
        return "description"
    if around.has_id:
        return "id"
    if nearest == "requirements" and around.is_item:
        return "criterion"
    return "plain spec" if around.is_plain_spec else "description"

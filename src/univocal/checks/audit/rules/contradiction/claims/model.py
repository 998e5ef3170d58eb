"""A claim: what one clause, bullet or table cell says about one thing."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.core.findings import Location
from univocal.english.quantities import Quantity

Kind = Literal["quantity", "polarity", "agent", "name", "members"]
Force = Literal["must", "should", "can", "may", "is"]
Reach = Literal["bare", "partial", "named"]
"""How fully a subject names itself: `the capacity`, `the request timeout`, `access tokens`."""


class Claim(NamedTuple):
    statement: Statement
    kind: Kind
    topic: Hashable
    """Two claims of one kind are about the same thing when their topics are equal."""
    value: Quantity | bool | frozenset[str]
    span: tuple[int, int]
    """Where the value stands in the statement's block."""
    words: frozenset[str]
    """The content words of the clause, which no heading needs to supply."""
    reach: Reach
    force: Force = "is"
    role: str = ""
    """For a quantity, what ties it to the verb (`after`, `for`, `default`); for an agent, `only`
    or `owns`; for a polarity, who acts."""
    doubt: str = ""
    """The name of weaker evidence, if the claim can be read in another way."""
    clause: int = 0
    """Which clause of the statement makes it."""

    @property
    def said(self) -> str:
        return self.statement.block.text[self.span[0] : self.span[1]]

    @property
    def stance(self) -> Hashable:
        """Plain data. Claims on one topic can only conflict if this differs among them."""
        if isinstance(self.value, Quantity):
            return self.value[2:]  # All but its place.
        return None if self.kind == "agent" and not self.role else self.value

    def locate(self, label: str = "") -> Location:
        return self.statement.locate(*self.span, label)


class Conflict(NamedTuple):
    """Places that disagree. The first is the one to fix."""

    message: str
    advice: str
    locations: tuple[Location, ...]
    subject: str
    evidence: str

"""What a look at the repository comes to."""

from collections.abc import Iterator
from typing import NamedTuple


class Fact(NamedTuple):
    topic: str
    text: str


class Proposal(NamedTuple):
    key: str
    """The setting's dotted name."""
    value: str | tuple[str, ...]
    """Its whole new value, with whatever the settings already list."""
    why: str
    sure: bool
    """Whether the evidence is enough to write it. If not, it is only printed."""


Notes = Iterator[Fact | Proposal]

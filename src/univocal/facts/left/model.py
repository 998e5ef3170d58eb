"""A thing that left the repository, and a place that still names it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from univocal.core.findings import Location
from univocal.facts.mentions import Mention
from univocal.markdown.model import Document

Kind = Literal["path", "anchor", "name", "script"]


class Thing(NamedTuple):
    kind: Kind
    name: str
    now: str | None
    """Its successor."""
    commit: str
    """Empty for the change that the run judges."""
    home: str
    """The file whose change took it away."""
    noun: str = ""
    """What to call it, when its name does not tell."""
    broke_own_links: bool = False
    """It is a page that moved, and the places are its own relative links."""


class Leftover(NamedTuple):
    thing: Thing
    document: Document
    mention: Mention
    mended: str | None = None
    """What to write in the mention's place, when nothing else could be meant."""

    @property
    def place(self) -> Location:
        return self.document.locate_span(self.mention.span)

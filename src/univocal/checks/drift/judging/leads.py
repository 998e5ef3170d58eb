"""Looking up the uses that the finders ask for, in one pass."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from univocal.checks.drift.judging.candidate import Cluster
from univocal.corpus.inventory import Inventory
from univocal.corpus.uses import Use

Found = Mapping[str, list[Use]]


class Lead(NamedTuple):
    """Terms that may be one, as far as their spelling and their counts can tell."""

    forms: Collection[str]
    """The lower-case words and phrases whose uses it needs."""
    clusters: Callable[[Found], Iterable[Cluster]]


def follow(leads: list[Lead], inventory: Inventory) -> Iterator[Cluster]:
    found = inventory.uses(form for lead in leads for form in lead.forms)
    return (cluster for lead in leads for cluster in lead.clusters(found))

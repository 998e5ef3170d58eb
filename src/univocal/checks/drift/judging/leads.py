"""Looking up the uses that the finders ask for, in one pass."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from univocal.checks.drift.corpus.focus import Focus
from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Cluster

Found = Mapping[str, list[Use]]


class Lead(NamedTuple):
    """Terms that may be one, as far as their spelling and their counts can tell."""

    forms: Collection[str]
    """The lower-case words and phrases whose uses it needs."""
    clusters: Callable[[Found], Iterable[Cluster]]


def follow(leads: list[Lead], inventory: Inventory) -> Iterator[Cluster]:
    leads = _touching(inventory.focus, leads) if inventory.focus else leads
    found = inventory.uses(form for lead in leads for form in lead.forms)
    return (cluster for lead in leads for cluster in lead.clusters(found))


def _touching(focus: Focus, leads: list[Lead]) -> list[Lead]:
    """With those that share a form with them, as their candidates may be merged."""
    forms = {form for lead in leads if any(map(focus.holds, lead.forms)) for form in lead.forms}
    while True:
        kept = [lead for lead in leads if not forms.isdisjoint(lead.forms)]
        wider = {form for lead in kept for form in lead.forms}
        if wider == forms:
            return kept
        forms = wider

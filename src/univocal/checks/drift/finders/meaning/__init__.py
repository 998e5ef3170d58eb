"""Two names for one thing. Only what is declared, or said in the same words, is ever sure."""

from collections.abc import Iterator

from univocal.checks.drift.finders.meaning import aliases, files, phrases, synonyms, twins
from univocal.checks.drift.finders.meaning.sample import Sample
from univocal.checks.drift.judging.leads import Lead
from univocal.corpus.inventory import Inventory


def find(inventory: Inventory) -> Iterator[Lead]:
    sample = Sample(inventory)
    yield from aliases.find(inventory)
    yield from files.find(inventory)
    yield from twins.find(inventory, sample)
    yield from phrases.find(inventory, sample)
    yield from synonyms.find(inventory, sample)

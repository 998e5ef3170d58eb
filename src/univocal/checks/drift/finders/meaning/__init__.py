"""Two names for one thing. Only what is declared, or said in the same words, is ever sure."""

from collections.abc import Iterator

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.finders.meaning.sample import MOST_CHARACTERS, Sample
from univocal.checks.drift.judging.leads import Lead


def find(inventory: Inventory) -> Iterator[Lead]:
    # These have no words to start from, so they would read every file for one edit.
    if inventory.focus and inventory.size > MOST_CHARACTERS:
        return
    from univocal.checks.drift.finders.meaning import aliases, files, phrases, synonyms, twins

    sample = Sample(inventory)
    yield from aliases.find(inventory)
    yield from files.find(inventory)
    yield from twins.find(inventory, sample)
    yield from phrases.find(inventory, sample)
    yield from synonyms.find(inventory, sample)

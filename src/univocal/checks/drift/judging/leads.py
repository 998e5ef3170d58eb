"""Looking up the uses that the finders ask for, in one pass, and only those that can be shown."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.judging.candidate import Candidate, Cluster

Found = Mapping[str, list[Use]]

_MOST_FOCUSED = 30
"""With more named files, nearly every lead concerns one."""


class Lead(NamedTuple):
    """Terms that may be one, as far as their spelling and their counts can tell."""

    forms: Collection[str]
    """The lower-case words and phrases whose uses it needs."""
    clusters: Callable[[Found], Iterable[Cluster]]
    is_about_files: bool = False


def follow(leads: list[Lead], inventory: Inventory) -> Iterator[Cluster]:
    found = inventory.uses(form for lead in leads for form in lead.forms)
    return (cluster for lead in leads for cluster in lead.clusters(found))


def focused(leads: list[Lead], named: list[FileWords], renames: list[Candidate]) -> list[Lead]:
    """The leads with a form in a named file, and all that could be merged with those."""
    if len(named) > _MOST_FOCUSED:
        return leads
    present = {form for file in named for form in _words_and_pairs(file)}
    renamed = {
        use.text.lower().partition(" ")[0]
        for rename in renames
        for term in rename.cluster.terms
        for use in term.uses
    }
    by_form: dict[str, list[int]] = {}
    waiting = [number for number, lead in enumerate(leads) if lead.is_about_files]
    for number, lead in enumerate(leads):
        for form in lead.forms:
            by_form.setdefault(form, []).append(number)
            words = form.split(" ")
            if " ".join(words[:2]) in present or words[0] in renamed:
                waiting.append(number)
    kept = set()
    while waiting:
        kept.add(number := waiting.pop())
        waiting += (other for form in leads[number].forms for other in by_form.pop(form, ()))
    return [leads[number] for number in sorted(kept)]


def _words_and_pairs(file: FileWords) -> list[str]:
    words = list(map(str.lower, file.words))
    return [*words, *map(" ".join, pairwise(words))]

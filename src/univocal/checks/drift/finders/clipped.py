"""A word beside its clipped form: "repository" and "repo"."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.context import shared_collocations
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.lists import lines
from univocal.english.words import is_word, readings, singular

_RELATION = "a word and its clipped form"
_UNLISTED_LENGTHS = range(4, 8)
_FEWEST_LETTERS_CUT = 3
_MOST_COMPLETIONS = 12
_SURE_COLLOCATIONS = {"technical": 1, "shorthand": 4, "corpus": 3}
"""By the pair's source, how many words must stand right beside both forms to remove doubt."""


class Clipping(NamedTuple):
    short: str
    words: list[str]
    """Those that it can stand for."""
    source: str


def find(inventory: Inventory) -> Iterator[Lead]:
    listed = [
        Clipping(short, words, section)
        for section in ("technical", "shorthand", "everyday")
        for short, *words in map(str.split, lines("drift-clipped", section))
    ]
    unlisted = _unlisted(inventory, {clipping.short for clipping in listed})
    clippings = [
        clipping._replace(words=words)
        for clipping in (*listed, *unlisted)
        if _is_used(clipping.short, inventory)
        and (words := [word for word in clipping.words if _is_used(word, inventory)])
    ]
    for clipping in clippings:
        forms = [form for word in (clipping.short, *clipping.words) for form in in_any_number(word)]
        yield Lead(forms, partial(_clusters, clipping))


def _clusters(clipping: Clipping, found: Found) -> Iterator[Cluster]:
    # Among other words, where it cannot be a label or a field's name.
    uses = (use for form in in_any_number(clipping.short) for use in found[form])
    short = Term.of(u for u in uses if u.text[1:].islower() and (u.previous_word or u.next_word))
    if len(short.uses) >= FLOOR:
        full = [Term.among(found, in_any_number(word)) for word in clipping.words]
        if cluster := _cluster(short, full, clipping.source):
            yield cluster


def _is_used(word: str, inventory: Inventory) -> bool:
    return inventory.count(in_any_number(word)) >= FLOOR


def _unlisted(inventory: Inventory, listed: set[str]) -> Iterator[Clipping]:
    """What is no word, and starts a noun of the corpus."""
    words = list(inventory.counts)
    for short in inventory.in_focus:
        if len(short) not in _UNLISTED_LENGTHS or is_word(short) or singular(short) != short:
            continue
        if short in listed or short in inventory.code or short not in inventory.written:
            continue
        at = bisect_right(words, short)
        longer = [w for w in words[at : at + _MOST_COMPLETIONS] if _completes(short, w)]
        yield Clipping(short, longer, "corpus")


def _completes(short: str, word: str) -> bool:
    rest = word.removeprefix(short)
    return (
        rest != word
        and len(rest) >= _FEWEST_LETTERS_CUT
        and rest not in ("ing", "ers")
        and readings(word).get("noun") == word
    )


def _cluster(short: Term, words: list[Term], source: str) -> Cluster | None:
    shared, word = max(
        ((len(shared_collocations(short, word)), word) for word in words),
        key=lambda pair: (pair[0], len(pair[1].uses)),
    )
    if source == "corpus" and shared < FLOOR:
        return None
    doubt = ""
    if source == "everyday":
        doubt = "writers swap such everyday forms on purpose"
    elif len(words) > 1:
        doubt = "the short form can stand for another word too"
    elif shared < _SURE_COLLOCATIONS[source]:
        doubt = "few words stand right beside both"
    everyday = source in ("shorthand", "everyday")
    return Cluster("abbreviation", "surface", (short, word), _RELATION, word.name, doubt, everyday)

"""Two accepted spellings of one word, where the variety of English does not decide."""

import re
from collections.abc import Iterator
from functools import cache, partial

from jellyfish import damerau_levenshtein_distance

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.dictionaries import uk_and_us_words
from univocal.english.inflection import in_any_form
from univocal.english.lists import lines, word_set
from univocal.english.varieties import spellings
from univocal.english.words import by_word, is_word, lemma

# The suffix is productive, so no list has every "tokenise" and "serialiser".
_ISE = re.compile(r"(?<=[a-z]{4})is(?=(?:e|es|ed|ing|ers?|able|ations?)$)")
_MOST_EDITS = 2
"""Words that differ by more are not two spellings of one."""


def find(inventory: Inventory) -> Iterator[Lead]:
    for ours, theirs in _pairs(inventory):
        if min(inventory.count(ours), inventory.count(theirs)) >= FLOOR:
            yield Lead(ours | theirs, partial(_clusters, ours, theirs))


def _clusters(ours: set[str], theirs: set[str], found: Found) -> Iterator[Cluster]:
    terms = (Term.among(found, ours), Term.among(found, theirs))
    yield Cluster("spelling", "identity", terms, "two spellings of one word")


@by_word
def other_spelling(word: str) -> str:
    """The US or the more usual spelling of a lower-case word, else the word itself."""
    return _listed(word) or (_ISE.sub("iz", word) if "is" in word else word)


def _is_open(word: str) -> bool:
    return other_spelling(word) != word and not spellings(word)


def _pairs(inventory: Inventory) -> Iterator[tuple[set[str], set[str]]]:
    """For each word, those of its inflections that differ, in one spelling and in the other."""
    bases = {lemma(word) for word in inventory.in_focus if _is_open(word)}
    seen: set[str] = set()
    for base in sorted(bases):
        forms = {form for form in in_any_form(base) - seen if _is_open(form)}
        seen |= forms
        yield forms - word_set("drift-spellings", "other words"), set(map(other_spelling, forms))


def _listed(word: str) -> str | None:
    if word in _own_pairs():
        return _own_pairs()[word]
    others = (us for us in reversed(_by_uk().get(word, ())) if _are_two_spellings(word, us))
    return next(others, None)


def _are_two_spellings(uk: str, us: str) -> bool:
    return (
        damerau_levenshtein_distance(uk, us) <= _MOST_EDITS
        and uk.isalpha()
        # The list has slips of its own, and a few pairs the wrong way round.
        and (is_word(us) or not is_word(uk))
        and not _ISE.search(us)
    )


@cache
def _by_uk() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for uk, us in uk_and_us_words():
        table.setdefault(uk, []).append(us)
    return table


@cache
def _own_pairs() -> dict[str, str | None]:
    """They overrule the list, so their second spelling leads nowhere."""
    table: dict[str, str | None] = {}
    for first, second in map(str.split, lines("drift-spellings", "pairs")):
        table |= {second: None, first: second, f"{first}s": f"{second}s"}
    return table

"""UK and US spellings in one project. However many words there are, that is one candidate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.corpus.spellings import keeps_its_spelling
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Candidate, Cluster, Term
from univocal.checks.drift.reading import Corpus
from univocal.decisions.spelling import SpellingChoices
from univocal.english.varieties import OTHER, Spellings, Variety, label, spellings, variety_of
from univocal.english.words import lemma

_ESTABLISHED = 5
"""How many uses a variety needs before a single use of the other is a slip."""
_CLEAR_MAJORITY = 2
"""How many times as many word families make a variety plainly the project's."""


class Mixture(NamedTuple):
    one_word: tuple[Cluster, ...] = ()
    """A single word that is written both ways is judged and told like any other pair."""
    varieties: tuple[Candidate, ...] = ()


def find(inventory: Inventory, corpus: Corpus) -> Mixture:
    focus = inventory.focus
    if focus and not any(map(variety_of, filter(focus.holds, inventory.in_focus))):
        return Mixture()
    choices = SpellingChoices(corpus.decisions, corpus.project.settings.drift.spelling)
    words = [
        word
        for word in filter(variety_of, inventory.counts)
        if not choices.is_settled(word) and not corpus.settled.covers(*_both(word))
    ]
    if len(set(map(variety_of, words))) < len(OTHER):
        return Mixture()
    found = {
        word: list(filterfalse(keeps_its_spelling, uses))
        for word, uses in inventory.uses(words).items()
    }
    found = _without_oxford({word: uses for word, uses in found.items() if uses})
    by_variety = {
        variety: [use for word in found if variety_of(word) == variety for use in found[word]]
        for variety in OTHER
    }
    votes = _votes(found)
    ours = max(OTHER, key=lambda variety: (votes[variety], len(by_variety[variety])))
    models, strays = by_variety[ours], by_variety[OTHER[ours]]
    if strays and (cluster := _one_word(strays, models)):
        return Mixture(one_word=(cluster,))
    is_first_slip = strays and corpus.project.options.named and len(models) >= _ESTABLISHED
    if min(len(strays), len(models)) < FLOOR and not is_first_slip:
        return Mixture()
    terms = tuple(Term.of(by_variety[v])._replace(name=label(v)) for v in (OTHER[ours], ours))
    cluster = Cluster("spelling", "identity", terms, "both in use", label(ours), variety=ours)
    is_clear = votes[ours] >= _CLEAR_MAJORITY * votes[OTHER[ours]]
    return Mixture(varieties=(Candidate(cluster, "drift" if is_clear else "likely_drift"),))


def by_word(uses: Iterable[Use]) -> dict[str, Term]:
    """Each word with its inflections, under a key that both its spellings have."""
    groups: dict[str, list[Use]] = {}
    for use in uses:
        groups.setdefault(lemma(_both(use.text).us), []).append(use)
    return {key: Term.of(group) for key, group in groups.items()}


def _both(word: str) -> Spellings:
    both = spellings(word.lower())
    assert both
    return both


def _votes(found: dict[str, list[Use]]) -> Counter[Variety]:
    """A family has one vote, so that one much-used word does not decide for the project."""
    leads: Counter[str] = Counter()
    for word, uses in found.items():
        leads[_both(word).family] += len(uses) if variety_of(word) == "us" else -len(uses)
    return Counter("us" if lead > 0 else "uk" for lead in leads.values() if lead)


def _without_oxford(found: dict[str, list[Use]]) -> dict[str, list[Use]]:
    """UK English with -ize throughout is a variety of its own, and no mixture."""
    rest = {word: uses for word, uses in found.items() if not _both(word).may_be_oxford}
    votes = _votes(rest)
    has_ise = any(variety_of(word) == "uk" for word in found.keys() - rest.keys())
    is_uk = votes["uk"] >= max(FLOOR, votes["us"] + 1)
    return rest if is_uk and not has_ise else found


def _one_word(strays: list[Use], models: list[Use]) -> Cluster | None:
    """If the mixture is a single word that is written both ways, it is told as that word."""
    (key, stray), *others = by_word(strays).items()
    model = by_word(models).get(key)
    if others or model is None:
        return None
    return Cluster("spelling", "identity", (stray, model), "two spellings of one word", model.name)

"""One head noun under related modifiers: "message system" and "messaging system"."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.finders.meaning.contrast import are_distinct, share_a_block
from univocal.checks.drift.finders.meaning.lexicon import Pair, pair_of, pairs
from univocal.checks.drift.finders.meaning.sample import DETERMINERS, GRAMMAR, Sample
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.context import overlap
from univocal.checks.drift.judging.judge import MIN_SHARED_NEIGHBOURS
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.lists import word_set
from univocal.english.words import by_word, readings, singular

_MOST_PAIRS = 40
_BEFORE_A_NOUN = (DETERMINERS | word_set("function-words", "prepositions")) - {"to"}
_ENDINGS = {"ing": ("", "e"), "ation": ("", "e"), "ion": ("", "e"), "ment": ("",), "ed": ("", "e")}

Relation = Literal["form", "sense"]


class Variants(NamedTuple):
    rarity: int
    relation: Relation
    modifiers: Pair
    head: str

    def forms(self, modifier: str) -> list[str]:
        return [f"{modifier} {head}" for head in in_any_number(self.head)]


def find(inventory: Inventory, sample: Sample) -> Iterator[Lead]:
    for variants in sorted(_variants(_related(inventory), sample))[:_MOST_PAIRS]:
        forms = [form for modifier in variants.modifiers for form in variants.forms(modifier)]
        yield Lead(forms, partial(_clusters, variants))


def _clusters(variants: Variants, found: Found) -> Iterator[Cluster]:
    first, second = (
        Term.of(filter(_is_noun_phrase, Term.among(found, variants.forms(modifier)).uses))
        for modifier in variants.modifiers
    )
    if min(len(first.uses), len(second.uses)) >= FLOOR and not are_distinct(first, second):
        doubt = _doubt(variants, first, second)
        relation = f"one term, with modifiers related in {variants.relation}"
        is_guess = variants.relation == "sense"
        terms = (first, second)
        yield Cluster("phrase", "surface", terms, relation, "", doubt, is_guess, is_guess=is_guess)


def _related(inventory: Inventory) -> dict[Pair, Relation]:
    counts = inventory.counts
    related: dict[Pair, Relation] = {
        pair: "sense"
        for pair in pairs("modifiers", "same nouns", "nouns")
        if min(counts.get(pair[0], 0), counts.get(pair[1], 0)) >= FLOOR
    }
    endings = tuple(_ENDINGS)
    families: dict[str, set[str]] = {}
    for word in [word for word in counts if word.endswith(endings) and counts[word] >= FLOOR]:
        for verb in _verbs_behind(word):
            families.setdefault(verb, {verb} if counts.get(verb, 0) >= FLOOR else set()).add(word)
    for family in families.values():
        related.update((pair_of(*pair), "form") for pair in combinations(sorted(family), 2))
    return related


@by_word
def _verbs_behind(word: str) -> list[str]:
    return [base for base in _bases(word) if len(base) > 2 and "verb" in readings(base)]


def _bases(word: str) -> Iterator[str]:
    for ending, restored in _ENDINGS.items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield from (stem + letter for letter in restored)
            if stem[-1] == stem[-2]:
                yield stem[:-1]


def _variants(related: dict[Pair, Relation], sample: Sample) -> Iterator[Variants]:
    words = sample.words
    heads: dict[str, Counter[str]] = {word: Counter() for pair in related for word in pair}
    verbs = {word for word in heads if "verb" in readings(word) and not word.endswith("ed")}
    for at in sample.places(set(heads)):
        opens_phrase = words[at - 1] in _BEFORE_A_NOUN or words[at] not in verbs
        if opens_phrase and words[at + 1] not in GRAMMAR:
            heads[words[at]][singular(words[at + 1])] += 1
    for pair, relation in related.items():
        ours, theirs = heads[pair[0]], heads[pair[1]]
        for head in ours.keys() & theirs.keys():
            if "noun" in readings(head) and "adj" not in readings(head):
                yield Variants(-min(ours[head], theirs[head]), relation, pair, head)


def _is_noun_phrase(use: Use) -> bool:
    """Not a verb with its object, as in "to log messages" and "when logging messages"."""
    previous = use.previous_word.lower()
    if previous in DETERMINERS:
        return True
    modifier, _, head = use.text.lower().partition(" ")
    classes = readings(modifier)
    if "verb" not in classes:
        return True
    if modifier.endswith("ed"):
        return previous not in word_set("function-words", "auxiliaries", "pronouns")
    if modifier.endswith("ing"):
        return singular(head) == head and bool(previous) and previous not in GRAMMAR
    return previous in _BEFORE_A_NOUN or (
        "noun" in classes and previous not in GRAMMAR and bool(previous)
    )


def _doubt(variants: Variants, first: Term, second: Term) -> str:
    if variants.relation == "sense":
        return "the modifiers may tell two kinds apart"
    if any(modifier.endswith("ed") for modifier in variants.modifiers):
        return "one may name the result and the other the act"
    if share_a_block(first, second):
        return "one paragraph has both"
    if not all(
        sum(use.previous_word.lower() in DETERMINERS for use in term.uses) >= FLOOR
        for term in (first, second)
    ):
        return "one may be a verb with its object"
    if len(overlap(first, second).shared) < MIN_SHARED_NEIGHBOURS:
        return "few words stand near both"
    return ""

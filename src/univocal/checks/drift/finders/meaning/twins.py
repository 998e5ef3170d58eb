"""Two words that fill the same sentences: "the scanner reports findings", "the analyzer …"."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.finders.meaning import contrast
from univocal.checks.drift.finders.meaning.lexicon import Pair, are_siblings, are_synonyms, pair_of
from univocal.checks.drift.finders.meaning.sample import DETERMINERS, GRAMMAR, Sample
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.words import readings, singular

_MOST_USES = 24
"""A commoner word has too many sentences for a few twins to speak for it."""
_COVER = 0.5
"""The share of each word's uses that must have a twin."""
_MOST_PAIRS = 20
_SURE_SENTENCES = 3

Frame = tuple[int, tuple[str, ...]]
"""A side, and the two content words on it."""


def find(inventory: Inventory, sample: Sample) -> Iterator[Lead]:
    twinned = [
        (pair, min(counts))
        for pair, counts in _twins(inventory, sample)
        if not are_siblings(pair)
        and all(
            n >= _COVER * inventory.count(in_any_number(w))
            for w, n in zip(pair, counts, strict=True)
        )
    ][:_MOST_PAIRS]
    for pair, sentences in twinned:
        forms = in_any_number(pair[0]) | in_any_number(pair[1])
        yield Lead(forms, partial(_clusters, pair, sentences, inventory))


def _clusters(pair: Pair, sentences: int, inventory: Inventory, found: Found) -> Iterator[Cluster]:
    first, second = (Term.among(found, in_any_number(word)) for word in pair)
    if _may_be_one(pair, first, second, inventory):
        is_sure = are_synonyms(pair) or _is_one_role(pair, sentences, first, second)
        doubt = "" if is_sure else "two things of one kind are described alike too"
        relation = "two names for one thing, described in the same words"
        yield Cluster("synonym", "context", (first, second), relation, doubt=doubt)


def _twins(inventory: Inventory, sample: Sample) -> Iterator[tuple[Pair, list[int]]]:
    """Each pair, with how many different sentences of each word have a twin."""
    sentences: dict[Pair, dict[str, set[tuple[str, ...]]]] = {}
    crowded: Counter[str] = Counter()
    for fillers in _frames(inventory, sample).values():
        if len(fillers) > 2:
            crowded.update(fillers.keys())
        elif len(fillers) == 2:
            by_word = sentences.setdefault(pair_of(*fillers), {})
            for word, at in fillers.items():
                around = sample.content(at, -1, 2) + sample.content(at, 1, 2)
                by_word.setdefault(word, set()).add(around)
    for pair, by_word in sorted(sentences.items()):
        counts = [len(by_word[word]) for word in pair]
        # Sentences that a third word fills too are a template.
        if min(counts) >= FLOOR and max(crowded[word] for word in pair) < FLOOR:
            yield pair, counts


def _frames(inventory: Inventory, sample: Sample) -> dict[Frame, dict[str, int]]:
    """The words that stand in each frame as "the X", with a place of each."""
    words, counts = sample.words, inventory.counts
    frames: dict[Frame, dict[str, int]] = {}
    for before in sample.places(DETERMINERS):
        word = words[before + 1]
        if 0 < counts.get(word, 0) <= _MOST_USES and word not in GRAMMAR:
            for side in (-1, 1):
                if len(beside := sample.content(before + 1, side, 2)) == 2:
                    frames.setdefault((side, beside), {})[singular(word)] = before + 1
    return frames


def _may_be_one(pair: Pair, first: Term, second: Term, inventory: Inventory) -> bool:
    if contrast.share_a_block(first, second):
        return False
    if are_synonyms(pair):
        return True
    # Names, and words that each have a definition or a page, are siblings.
    return (
        all(map(_is_noun, pair))
        and first.name.islower()
        and second.name.islower()
        and inventory.code.isdisjoint(pair)
        and not (
            contrast.each_is_introduced(first, second) and set(first.paths) & set(second.paths)
        )
    )


def _is_noun(word: str) -> bool:
    classes = readings(word)
    return not classes or ("noun" in classes and "adj" not in classes)


def _is_one_role(pair: Pair, sentences: int, first: Term, second: Term) -> bool:
    """Doers that do all the same things, and that no file knows both of."""
    return (
        sentences >= _SURE_SENTENCES
        and all(word.endswith(("er", "or")) for word in pair)
        and set(first.paths).isdisjoint(second.paths)
        and not contrast.each_is_introduced(first, second)
    )

"""What general knowledge says of two terms: that they are synonyms, or that they cannot be."""

from functools import cache
from itertools import combinations

from univocal.english.lists import lines, word_set

Pair = tuple[str, str]
"""In alphabetical order."""

_STEM = 4


def pair_of(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


@cache
def pairs(*sections: str) -> frozenset[Pair]:
    groups = (sorted(line.split(", ")) for line in lines("drift-synonyms", *sections))
    return frozenset(pair for group in groups for pair in combinations(group, 2))


def are_synonyms(pair: Pair) -> bool:
    return pair in pairs("same nouns", "nouns", "verbs")


def are_siblings(pair: Pair) -> bool:
    """True of opposites, numbered names, derivations, and kinds of one thing (upload, reload)."""
    if are_synonyms(pair):
        return False
    short, long = sorted(pair, key=len)
    return (
        pair in pairs("opposites")
        or not (short + long).isalpha()
        or long.removesuffix(short) in word_set("drift-cues", "negating prefixes")
        or short[:_STEM] == long[:_STEM]
        or short[-_STEM - 1 :] == long[-_STEM - 1 :]
    )

"""Synonyms from the lexicon, where this corpus uses them alike and never contrasts them."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.corpus.tally import BREAK
from univocal.checks.drift.finders.meaning import contrast
from univocal.checks.drift.finders.meaning.lexicon import Pair, pair_of, pairs
from univocal.checks.drift.finders.meaning.sample import DETERMINERS, GRAMMAR, Sample
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.context import neighbours
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.lists import word_set

_SECTIONS = ("same nouns", "nouns", "verbs")
_MOST_USES = 4000
"""Of all the pairs that are looked up, the most alike first."""
_MOST_USES_WHEN_LARGE = 2000
"""A large corpus leaves the least time for weak candidates."""
_LARGE = 1_200_000
_MOST_USES_A_PAIR = 800
_FEWEST_SHARED = 2
_FEW_NEIGHBOURS = 10
_SAME_WORDS = 0.45
"""From this likeness of all their neighbours, two terms are described in the same words."""
_FEW_USES = 40
_BEFORE_A_VERB = word_set("function-words", "modals", "pronouns") | {"to", "not", BREAK}
_JOINING = word_set("drift-cues", "contrast")


class Profile(NamedTuple):
    """How the sample uses a word."""

    beside: set[str]
    """The nearest content word on each side. Those on the left end in a space."""
    joined: set[str]
    """The words that "and", "or" or the like join it to."""
    classes: set[str]


class Group(NamedTuple):
    terms: list[str]
    """The likeliest pair first."""
    section: str


def find(inventory: Inventory, sample: Sample) -> Iterator[Lead]:
    for group in _grouped(_screened(inventory, sample), inventory):
        yield Lead(
            [f for term in group.terms for f in in_any_number(term)], partial(_clusters, group)
        )


def _clusters(group: Group, found: Found) -> Iterator[Cluster]:
    terms: list[Term] = []
    for term in (Term.among(found, in_any_number(name)) for name in group.terms):
        if len(term.uses) >= FLOOR and all(_may_be_one(term, other) for other in terms):
            terms.append(term)
    if len(terms) > 1:
        yield _cluster(terms, group.section)


def _screened(inventory: Inventory, sample: Sample) -> list[tuple[Pair, str]]:
    """The pairs worth a look, the likeliest first."""
    terms = {term for pair in pairs(*_SECTIONS) for term in pair}
    used = {term for term in terms if _count(term, inventory) >= FLOOR}
    listed = [(p, s) for s in _SECTIONS for p in pairs(s) if used.issuperset(p)]
    profiles = _profiles({term for pair, _ in listed for term in pair}, sample)
    scored = [(-_likeness(p, s, profiles), p, s) for p, s in listed]
    return [(pair, section) for score, pair, section in sorted(scored) if score]


def _count(term: str, inventory: Inventory) -> int:
    *modifiers, head = term.split(" ")
    return min([inventory.count(in_any_number(head)), *(inventory.count([m]) for m in modifiers)])


def _profiles(terms: set[str], sample: Sample) -> dict[str, Profile]:
    profiles = {term: Profile(set(), set(), set()) for term in terms}
    by_form = {form: profiles[term] for term in sorted(terms) for form in in_any_number(term)}
    openings = {term.partition(" ")[0] for term in terms if " " in term}
    words = sample.words
    for at in sample.places(by_form.keys() | openings):
        word = words[at]
        if word in openings and (profile := by_form.get(f"{word} {words[at + 1]}")):
            _note(profile, words[at - 2 : at + 1] + words[at + 2 : at + 5])
        elif profile := by_form.get(word):
            _note(profile, words[at - 2 : at + 4])
    return profiles


def _note(profile: Profile, window: list[str]) -> None:
    far, previous, _, following, second, third = window
    if previous not in GRAMMAR:
        profile.beside.add(f"{previous} ")
    elif previous != BREAK and far not in GRAMMAR:
        profile.beside.add(f"{far} ")
    if following not in GRAMMAR:
        profile.beside.add(following)
    elif following != BREAK:
        words = profile.joined if following in _JOINING else profile.beside
        words.add(third if second in DETERMINERS else second)
    if previous in DETERMINERS:
        profile.classes.add("noun")
    elif following in DETERMINERS and previous in _BEFORE_A_VERB:
        profile.classes.add("verb")


def _likeness(pair: Pair, section: str, profiles: dict[str, Profile]) -> float:
    ours, theirs = profiles[pair[0]], profiles[pair[1]]
    shared = len((ours.beside & theirs.beside) - GRAMMAR)
    if ours.joined & in_any_number(pair[1]) or theirs.joined & in_any_number(pair[0]):
        return 0.0
    likeness = shared / sqrt(len(ours.beside) * len(theirs.beside) or 1)
    # The judge still asks for shared neighbours, and it sees the uses that the sample lacks.
    if section == "same nouns" and (" " not in "".join(pair) or all((ours.beside, theirs.beside))):
        return 1 + likeness
    word_class = "verb" if section == "verbs" else "noun"
    # A rare word has few chances to share a neighbour, or to show its class.
    is_rare = min(len(ours.beside), len(theirs.beside)) <= _FEW_NEIGHBOURS
    if shared < (1 if is_rare else _FEWEST_SHARED):
        return 0.0
    if any(p.classes and word_class not in p.classes for p in (ours, theirs)):
        return 0.0
    # Writers vary their verbs far more freely than their nouns.
    return likeness / 2 if section == "verbs" else likeness


def _grouped(screened: list[tuple[Pair, str]], inventory: Inventory) -> list[Group]:
    """Each term in its likeliest sense only. A third term must pair with all the others."""
    passed = {pair for pair, _ in screened}
    groups: dict[str, Group] = {}
    is_large = inventory.size > _LARGE
    left = _MOST_USES_WHEN_LARGE if is_large else _MOST_USES
    for pair, section in screened:
        new = [term for term in pair if term not in groups]
        group = groups.get(pair[0]) or groups.get(pair[1]) or Group([], section)
        cost = sum(_count(term, inventory) for term in new)
        fits = all(pair_of(term, other) in passed for term in new for other in group.terms)
        if fits and cost <= min(left, _MOST_USES_A_PAIR):
            group.terms.extend(new)
            groups.update(dict.fromkeys(new, group))
            left -= cost
    return [group for term, group in groups.items() if term == group.terms[0]]


def _may_be_one(first: Term, second: Term) -> bool:
    if contrast.are_set_against(first, second) or _are_two_phrases(first, second):
        return False
    return not contrast.each_is_introduced(first, second) or _in_the_same_words(first, second)


def _are_two_phrases(first: Term, second: Term) -> bool:
    """Whether each always ends a longer term of its own, as in "shell script", "test program"."""
    ours, theirs = ({use.previous_word.lower() for use in term.uses} for term in (first, second))
    return len(ours) == len(theirs) == 1 and len((ours | theirs) - GRAMMAR - {""}) == 2


def _cluster(terms: list[Term], section: str) -> Cluster:
    is_sure = all(_in_the_same_words(terms[0], other) for other in terms[1:])
    doubt = "this project may mean different things by them"
    everyday = not is_sure and section != "same nouns"
    relation = "synonyms that are used alike"
    return Cluster("synonym", "context", tuple(terms), relation, "", doubt, everyday, is_guess=True)


def _in_the_same_words(first: Term, second: Term) -> bool:
    # Common words share many neighbours by chance.
    if max(len(first.uses), len(second.uses)) > _FEW_USES or contrast.share_a_block(first, second):
        return False
    ours, theirs = neighbours(first), neighbours(second)
    return len(ours & theirs) >= _SAME_WORDS * max(len(ours), len(theirs), 1)

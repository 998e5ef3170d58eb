"""A name that is also a word, or two, written in lower case: "Rust" and "in rust"."""

import re
from collections.abc import Iterator
from functools import partial

from univocal.checks.drift.corpus.inventory import ESTABLISHED, FLOOR, Inventory
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.finders.case import is_chosen_lower_case, is_ordinary
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, readings, singular

_DETERMINERS = word_set("function-words", "determiners", "quantifiers")
_PREPOSITIONS = word_set("function-words", "prepositions") - {"to"}
_OPENS_A_LONGER_NAME = re.compile(r"\b[A-Z][a-z]+ of \Z")
_MAJORITY = 2
"""How many times as often the name must have its capitals where it stands as the name."""
_MOST_OTHER_USES = 4
"""For each use as a name. A word that is far commoner than the name says nothing of it."""


def find(inventory: Inventory) -> Iterator[Lead]:
    focus, capitalised = inventory.focus, inventory.totals.names
    established = (name for name, count in capitalised.items() if count >= ESTABLISHED)
    near = (name for name in established if not focus or focus.holds(name.lower()))
    common = {name: capitalised[name] for name in sorted(near)}
    pairs = inventory.pair_counts(name.lower() for name in common if " " in name)
    for name, count in common.items():
        lower = name.lower()
        if not FUNCTION_WORDS.isdisjoint(lower.split(" ")) or len(name) < 2:
            continue
        if " " in name:
            may_vary = pairs[lower] > count
        else:
            may_vary = (
                is_ordinary(lower) and 0 < inventory.written[lower] <= _MOST_OTHER_USES * count
            )
        if may_vary:
            yield Lead([lower], partial(_clusters, name))


def _clusters(name: str, found: Found) -> Iterator[Cluster]:
    uses = found[name.lower()]
    named = [use for use in uses if use.text == name and _is_mid_sentence(use)]
    plain = [u for u in uses if u.text.endswith(name.lower()[1:]) and u.text != name]
    plain = [use for use in plain if is_chosen_lower_case(use)]
    if len(named) < ESTABLISHED or not _is_proper(named, plain):
        return
    frames = {frame for use in named for frame in _frames(use)}
    strays = plain if " " in name else [u for u in plain if not frames.isdisjoint(_frames(u))]
    if strays and len(named) >= _MAJORITY * len(strays):
        by_casing: dict[str, list[Use]] = {name: [use for use in uses if use.text == name]}
        for use in strays:
            by_casing.setdefault(use.text, []).append(use)
        terms = tuple(map(Term.of, by_casing.values()))
        yield Cluster("case", "surface", terms, "one name, in different cases", preferred=name)


def _is_mid_sentence(use: Use) -> bool:
    return (
        use.block_kind in ("paragraph", "item")
        and use.previous_word.islower()
        and not _OPENS_A_LONGER_NAME.search(use.before)
        and not (use.next_word[:1].isupper() and use.next_word[1:].islower())
        and not use.after.lstrip()[:1].isdigit()
    )


def _is_proper(named: list[Use], plain: list[Use]) -> bool:
    """A name stands alone ("with Cargo"). A term with a capital takes an article ("the Span")."""
    alone = sum(map(_stands_alone, named))
    name = named[0].text.lower()
    last, labels = name.rpartition(" ")[2], word_set("drift-names", "after a label")
    is_inflected = any(base != last for base in readings(last).values())
    if is_inflected or sum(use.next_word in labels for use in named + plain) >= FLOOR:
        return False  # The title of a section or a field.
    counted = sum(map(_takes_an_article, named))
    if " " in name:
        counted += sum(map(_takes_an_article, plain))
    # Where the word is commonly a noun of its own, the name may be a label for that thing.
    is_thing = sum(map(_takes_an_article, plain)) > alone
    return alone >= 2 and alone > 4 * counted and not is_thing


def _stands_alone(use: Use) -> bool:
    return use.previous_word.lower() in _PREPOSITIONS and _ends_phrase(use)


def _takes_an_article(use: Use) -> bool:
    return use.previous_word.lower() in _DETERMINERS and _ends_phrase(use)


def _ends_phrase(use: Use) -> bool:
    return use.next_word.lower() in FUNCTION_WORDS or use.after[:1] in ".,;:)?!"


def _frames(use: Use) -> Iterator[tuple[str, str]]:
    """Places where it can only be the name: alone after a preposition, or before a noun."""
    previous, following = use.previous_word.lower(), use.next_word.lower()
    if _stands_alone(use):
        yield "after", previous
    may_be_verb = "verb" in readings(use.text.lower())
    in_noun_phrase = previous in _DETERMINERS or previous in _PREPOSITIONS or not may_be_verb
    if in_noun_phrase and following not in FUNCTION_WORDS and "noun" in readings(following):
        yield "before", singular(following)

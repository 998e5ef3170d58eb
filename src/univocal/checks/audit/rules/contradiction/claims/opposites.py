"""Words of which only one can hold."""

from functools import cache

from univocal.english.lists import lines, word_set
from univocal.english.words import by_word, is_word, lemma, readings

_NEGATING = ("non-", "non", "un", "dis", "in", "im", "il", "ir")


@by_word
def positive_state(word: str) -> tuple[str, bool]:
    """An adjective or participle as a state and whether it holds: `optional` is not `required`."""
    if word in (states := _pairs("opposites")):
        return states[word]
    head, hyphen, last = word.rpartition("-")
    if hyphen and head != "non":
        state, holds = positive_state(last)
        return f"{head}-{state}", holds
    for prefix in _NEGATING if word not in word_set("claims", "not-negated") else ():
        rest = word.removeprefix(prefix)
        describes = "adj" in readings(rest) or rest.endswith(("ed", "ble", "ing", "ly"))
        if rest != word and len(rest) > 3 and (prefix == "non-" or (describes and is_word(rest))):
            state, holds = positive_state(rest)
            return state, not holds
    return word, True


def positive_verb(base: str) -> tuple[str, bool]:
    return _pairs("opposite-verbs").get(base, (base, True))


def are_contrary(one: str, other: str) -> bool:
    (state, holds), (other_state, other_holds) = positive_state(one), positive_state(other)
    contrasted = frozenset((lemma(one), lemma(other))) in _contrasts()
    return contrasted or (state == other_state and holds != other_holds)


@cache
def _pairs(section: str) -> dict[str, tuple[str, bool]]:
    """Each word under the first word that it is linked to."""
    found: dict[str, tuple[str, bool]] = {}
    for yes, no in map(str.split, lines("claims", section)):
        state = found.get(yes) or found.get(no) or (yes, True)
        found.setdefault(yes, (state[0], True))
        found.setdefault(no, (state[0], False))
    return found


@cache
def _contrasts() -> set[frozenset[str]]:
    return {frozenset(map(lemma, line.split())) for line in lines("claims", "contrasts")}

"""Finding, without reading any grammar, the few sentences that could be in a conflict."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.contradiction.clauses import ASIDE
from univocal.checks.audit.rules.contradiction.words import base_form, negates, positive
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, by_word

_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_MAY_END_A_CLAUSE = re.compile(";| and |, then ")
# The name of a party or a value differs between the two sides, so these are always read.
_NAMES = re.compile(
    r"\b(?:own(?:s|ed|er)|(?<!its )own|belong\w*|alone|solely|exclusively)\b|^\S+$"
    r"|(?:^|[,;] |and |then )only\b|\bonly\b.{0,60} by | by .{0,60}\bonly\b"
    rf"|\b(?:default|{'|'.join(sorted(word_set('claims', 'single-valued')))})s?\b"
    r".{0,60}\b(?:is|are|be|to) \S+(?:$|[,;]| and | \(| because| so )"
)
_OF_FIGURES = word_set("claims", "light-verbs", "max", "min", "implied", "around-figures")
Words = frozenset[str]


def candidates(pages: list[Page]) -> dict[Page, set[int]]:
    """One side of a conflict has a figure or a denial, in a phrase whose words the other has."""
    chosen: dict[Page, set[int]] = {page: set() for page in pages}
    holders: dict[str, list[tuple[Page, int, Words]]] = {}
    phrases: set[Words] = set()
    for page in pages:
        for number, words, own in page.cached("phrases", lambda page: list(_read(page))):
            phrases.update(own)
            if not all(own):
                chosen[page].add(number)
            for word in words:
                holders.setdefault(word, []).append((page, number, words))
    for phrase in filter(None, phrases):
        rarest = min((holders.get(word, []) for word in phrase), key=len)
        found = [(page, number) for page, number, words in rarest if phrase <= words]
        for page, number in found if len(found) > 1 else ():
            chosen[page].add(number)
    return chosen


def _read(page: Page) -> Iterator[tuple[int, Words, list[Words]]]:
    """Each sentence's words, and those of its phrases that have a figure or a denial."""
    for own in page.english_statements:
        # A scenario holds for its own inputs alone, and a list completes the line over it.
        if own.claims_nothing or own.in_scenario or (own.text.endswith(":") and not own.quantities):
            continue
        text, wordy = own.text.lower(), own.text
        for figure in own.quantities[::-1]:
            wordy = f"{wordy[: figure.start - own.start]} 0 {wordy[figure.end - own.start :]}"
        phrases: list[Words] = [frozenset()] if _NAMES.search(text) else []
        for phrase in _MAY_END_A_CLAUSE.split(ASIDE.sub("", own.opening + wordy).lower()):
            if " 0 " in phrase or any(map(_denies, _WORD.findall(phrase))):
                phrases.append(_stems(phrase) - _OF_FIGURES if " 0 " in phrase else _stems(phrase))
        name = f"{own.opening} {own.name} {page.column_name(own.block)}".lower()
        yield own.number, _stems(f"{name} {text}"), phrases


def _stems(text: str) -> Words:
    return frozenset().union(*map(_stems_of, _WORD.findall(text)))


@by_word
def _stems_of(word: str) -> Words:
    """None for a word that the other side may put in another way."""
    varies = word_set("claims", "opposites", "opposite-verbs", "paraphrased-modals")
    if word in FUNCTION_WORDS or _denies(word) or word in varies or base_form(word) in varies:
        return frozenset()
    return frozenset(map(base_form, word.split("-")))


@by_word
def _denies(word: str) -> bool:
    is_opposite = not positive(word)[1] or not positive(base_form(word), "opposite-verbs")[1]
    return is_opposite or negates(word) or word in ("unable", "barred")

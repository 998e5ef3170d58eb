"""A misspelling that was made more than once, beside the word that was meant."""

from collections.abc import Iterator

from univocal.checks.drift.candidate import FLOOR, Candidate, Term, are_rivals
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.english.varieties import spellings
from univocal.english.words import UNRANKED, lemma, rank, readings

_LENGTHS = range(7, 20)
"""A shorter word is one letter from too many names."""
_VOWELS = "aeio"


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    words = index.words
    for typo in focus.keys:
        if len(typo) not in _LENGTHS or len(words.get(typo, "")) < FLOOR or typo in index.code:
            continue
        meant = [word for word in _mended(typo) if word in words and word != typo]
        if not meant or not _is_unknown(typo):
            continue
        word = max(meant, key=lambda word: (len(words[word]), word))
        wrong, right = (Term.of(index.uses_in_any_case([own, f"{own}s"])) for own in (typo, word))
        is_name = any(use.has_a_chosen_capital for use in wrong.uses)
        is_rare = are_rivals(wrong.votes, right.votes) and wrong.votes <= 2 * right.votes
        if is_rare and not is_name and rank(word) != UNRANKED:
            # A product may be named by changing a vowel: seldom by two letters that swap.
            is_sure = set(typo) == set(word) or lemma(typo) == lemma(word)
            doubt = "" if is_sure else "it may be a name or a coinage"
            relation = "one word and a misspelling of it"
            yield Candidate("spelling", (wrong, right), relation, "drift", right.name, doubt)


def _is_unknown(word: str) -> bool:
    """The table of forms lists slips such as "occured", and the frequency list does not."""
    if readings(word) and not word.endswith(("ed", "ing")):
        return False
    return rank(word) == UNRANKED == rank(word.removesuffix("s")) and not spellings(word)


def _mended(word: str) -> Iterator[str]:
    """With one slip of fingers or ears undone. Names add or drop letters, and alter the ends."""
    for at in range(1, len(word) - 2):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield head + tail[0] + letter + tail[1:]
        if letter in _VOWELS:
            yield from (head + vowel + tail for vowel in _VOWELS)
        else:
            yield head + tail if letter == tail[0] else head + letter + letter + tail

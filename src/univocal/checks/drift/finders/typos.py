"""A misspelling that was made more than once, beside the word that was meant."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from jellyfish import damerau_levenshtein_distance

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.finders.spelling import other_spelling
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.lists import word_set
from univocal.english.words import EVERYDAY, UNRANKED, by_word, is_word, lemma, rank, singular

_SHORTEST = 5
_SHORTEST_WITH_ANY_SLIP = 7
_COINAGE_MAJORITY = 5
"""How many times as common a word outside the dictionary must be, to count as the one meant."""
_MOST_UNKNOWN = 1 / 3
"""The share of a file's distinct words that jargon and slips can explain."""
_VOWELS = frozenset("aeiou")


def find(inventory: Inventory) -> Iterator[Lead]:
    words = [word for word in inventory.counts if len(word) >= _SHORTEST and word.isalpha()]
    unknown = filter(_is_unknown, sorted(set(words).intersection(inventory.in_focus)))
    suspects = [word for word in unknown if _is_suspect(word, inventory)]
    meant: dict[str, str] = {}
    for typo, word in sorted(_near_pairs(suspects, words), key=lambda p: inventory.counts[p[1]]):
        if (
            _is_slip(typo, word)
            and _outweighs(word, typo, inventory)
            and not _is_clipped(typo, word, words)
        ):
            meant[singular(typo)] = singular(word)
    for typo, word in meant.items():
        yield Lead(in_any_number(typo) | in_any_number(word), partial(_clusters, typo, word))


def _clusters(typo: str, word: str, found: Found) -> Iterator[Cluster]:
    uses = Term.among(found, in_any_number(typo)).uses
    english = {file for file in {use.file for use in uses} if _has_english_words(file, typo)}
    wrong = Term.of(use for use in uses if use.file in english)
    right = Term.among(found, in_any_number(word))
    # What is only ever capitalised may be a name.
    if any(use.text.islower() for use in wrong.uses):
        relation = "one word and a misspelling of it"
        yield Cluster("spelling", "identity", (wrong, right), relation, preferred=right.name)


def _has_english_words(file: FileWords, typo: str) -> bool:
    """A translated table has too little grammar to show its language, but its words do."""
    words = [w for w in file.vocabulary if w.isalpha() and w.islower() and singular(w) != typo]
    return sum(map(_is_unknown, words)) <= _MOST_UNKNOWN * len(words)


@by_word
def _is_unknown(word: str) -> bool:
    return not (is_word(word) or is_word(singular(word))) or _lacks_doubling(word)


def _is_suspect(word: str, inventory: Inventory) -> bool:
    return (
        inventory.count(in_any_number(singular(word))) >= FLOOR
        and all(casing[1:].islower() for casing in inventory.casings[word])
        and inventory.code.isdisjoint((word, *inventory.casings[word]))
        and other_spelling(word) == word
        and not _is_coined(word)
    )


def _lacks_doubling(word: str) -> bool:
    """As in "occured". The table of forms lists such slips, and the frequency list does not."""
    if not word.endswith(("ed", "ing")) or rank(word) != UNRANKED:
        return False
    at = len(word) - (2 if word.endswith("ed") else 3)
    doubled = word[:at] + word[at - 1 :]
    return is_word(doubled) and lemma(doubled) == lemma(word) and other_spelling(doubled) == doubled


@by_word
def _is_coined(word: str) -> bool:
    """Whether it is built from English parts, as "linter", "unmap" and "hostname" are."""
    prefixes, suffixes = (word_set("drift-word-parts", part) for part in ("prefixes", "suffixes"))
    for at in range(2, len(word)):
        head, tail = word[:at], word[at:]
        if len(tail) > 2 and head in prefixes and is_word(tail) and tail[0] != head[-1]:
            return True
        if min(at, len(tail)) > 2 and max(rank(head), rank(tail)) < EVERYDAY:
            return True
        if at > 3 and tail in suffixes and _takes(head, tail):
            return True
    return False


def _takes(stem: str, suffix: str) -> bool:
    """Whether the suffix makes a new word of the stem, and not "occured" or "successfull"."""
    if len(suffix) == 1 and suffix != "s":
        return stem.endswith("e") and is_word(stem)
    if stem.endswith("i") and suffix.startswith(("er", "abl")) and is_word(f"{stem[:-1]}y"):
        return True
    respelt = [stem + stem[-1] + suffix, f"{stem}e{suffix}"]
    if stem[-1] in ("e", stem[-2], suffix[0]):  # Only these letters drop before a suffix.
        respelt.append(stem[:-1] + suffix)
    if suffix not in ("s", "er", "ers") and any(map(is_word, respelt)):
        return False
    undoubled = stem[:-1] if stem[-1] == stem[-2] and suffix.startswith("er") else stem
    return any(map(is_word, (stem, f"{stem}e" if suffix[0] in _VOWELS else stem, undoubled)))


def _near_pairs(suspects: list[str], words: list[str]) -> Iterator[tuple[str, str]]:
    """Each suspect with the words one edit away. Such words share a form with a letter cut."""
    by_cut: dict[str, list[str]] = {}
    for suspect in suspects:
        for cut in _cuts(suspect):
            by_cut.setdefault(cut, []).append(suspect)
    shapes = {
        (suspect[0], last, len(suspect) + change)
        for suspect in suspects
        for last in suspect[-2:]
        for change in (-1, 0, 1)
    }
    for word in words:
        if (word[0], word[-1], len(word)) in shapes:
            near = {suspect for cut in by_cut.keys() & _cuts(word) for suspect in by_cut[cut]}
            for suspect in sorted(near):
                if damerau_levenshtein_distance(suspect, word) == 1:
                    yield suspect, word


def _cuts(word: str) -> list[str]:
    # The first letter is seldom mistyped, and often tells words apart: async and sync.
    return [word[:at] + word[at + 1 :] for at in range(1, len(word) + 1)]


def _is_slip(typo: str, word: str) -> bool:
    """Whether the one edit between them is of a kind that fingers or ears make."""
    at = next(at for at in range(len(typo) + 1) if typo[at : at + 1] != word[at : at + 1])
    if len(typo) == len(word):
        if sorted(typo) == sorted(word):
            return True
        confusable = {typo[at], word[at]} <= _VOWELS or {typo[at], word[at]} == {"c", "s"}
        return confusable and _SHORTEST_WITH_ANY_SLIP <= len(word) > at + 1
    longer = max(typo, word, key=len)
    if longer[at] == longer[at - 1]:
        return True
    return _SHORTEST_WITH_ANY_SLIP <= len(longer) > at + 1


def _is_clipped(typo: str, word: str, words: list[str]) -> bool:
    """Whether it starts another word of the corpus, as a clipped form does."""
    following = words[(at := bisect_right(words, typo)) : at + 8]
    return any(
        w.startswith(typo) and len(w) > len(typo) + 3 and is_word(w) and not w.startswith(word)
        for w in following
    )


def _outweighs(word: str, typo: str, inventory: Inventory) -> bool:
    if lemma(word) == lemma(typo) and not is_word(word):
        return False
    right, wrong = (inventory.count(in_any_number(singular(w))) for w in (word, typo))
    return wrong <= 2 * right if is_word(word) else wrong * _COINAGE_MAJORITY <= right

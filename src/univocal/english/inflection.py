"""Inflecting a term, and choosing its article."""

import re
from typing import Literal

from jellyfish import damerau_levenshtein_distance

from univocal.english.dictionaries import forms, rank
from univocal.english.lists import word_set
from univocal.english.varieties import shared_start
from univocal.english.words import by_word, is_word, lemma, readings, singular

Ending = Literal["", "s", "ed", "ing"]

PARTICIPLES: tuple[Ending, ...] = ("ed", "ing")
MASS_NOUNS = word_set("decisions", "mass nouns")
_CONSONANT_SOUNDS = tuple(word_set("decisions", "consonant sounds"))
_VOWEL_SOUNDS = tuple(word_set("decisions", "vowel sounds"))
_LETTERS_WITH_AN = "aefhilmnorsx"


@by_word
def split_head(term: str) -> tuple[str, str, str]:
    """Around the word that takes an ending: pull *request*, *point* of sale, *log* in."""
    front, of, back = term.partition(" of ")
    if not of and is_phrasal_verb(term):
        front, of, back = term.partition(" ")
    word = re.split(r"[\W_]", front)[-1]
    return front.removesuffix(word), word, of + back


def head(term: str) -> str:
    return split_head(term)[1].lower()


def is_phrasal_verb(term: str) -> bool:
    verb, _, particle = term.lower().partition(" ")
    return particle in word_set("decisions", "particles") and "verb" in readings(verb)


def ending(term: str) -> Ending:
    word = head(term)
    if split_head(term)[1][-1:].isupper() or word in MASS_NOUNS:
        return ""
    if singular(word) != word:
        return "s"
    if lemma(word) != word and word.endswith(("ed", "ing")):
        return "ed" if word.endswith("ed") else "ing"
    return ""


def base(term: str) -> str:
    """The term without its ending."""
    if not (kind := ending(term)):
        return term
    return _with_head(term, (singular if kind == "s" else lemma)(head(term)))


def plain_form(term: str) -> str:
    """Like `base`, but a noun such as "mapping" keeps its ending."""
    return term if takes_plural(term) else base(term)


def are_spellings(one: str, other: str) -> bool:
    """Whether two terms are one word, spelt or joined in two ways."""
    one, other = (re.sub(r"[\W_]", "", term.lower()) for term in (one, other))
    shortest = min(len(one), len(other))
    allowed = 0 if shortest < 4 or one[0] != other[0] else 1 if shortest < 8 else 2
    return damerau_levenshtein_distance(one, other) <= allowed


def in_one_form(terms: list[str]) -> list[str]:
    """Terms as they were met in a text, without the endings and capitals that only some have."""
    if any(term.islower() for term in terms):
        capitalised = {t for t in terms if t[1:].islower() and readings(head(t))}
        terms = [t.lower() if t in capitalised and t.lower() not in terms else t for t in terms]
    if len({re.sub("[ -]", "", term.lower()) for term in terms}) == 1:
        return terms  # "Keyring" only looks like a participle.
    if all(term.endswith("s") and are_spellings(terms[0], term) for term in terms):
        return terms  # A misspelt word may only look like a plural.
    is_one_word = all(are_spellings(base(terms[0]), base(term)) for term in terms)
    bases = list(map(base if is_one_word else plain_form, terms))
    phrases = (term for term in terms if " " in term and not is_phrasal_verb(term))
    if is_one_word and "ed" in map(ending, phrases):
        # The participle of an open phrase does not follow from its base.
        bases = [verb_form(term, "ed") or regular_form(term, "ed") for term in bases]
    is_mixed = len(set(map(ending, terms))) > 1 and len(set(bases)) == len(bases)
    return bases if is_mixed else terms


def takes_plural(term: str) -> bool:
    """True without an ending, and of a noun such as "mapping"."""
    kind = ending(term)
    return not kind or (kind == "ing" and "noun" in readings(head(term)))


def with_plurals(term: str) -> list[str]:
    return [term, *(plurals(term) if takes_plural(term) else ())]


def plurals(term: str) -> list[str]:
    """The usual one first. Empty when the term has none."""
    word = head(term)
    if not word or word in MASS_NOUNS:
        return []
    if split_head(term)[1][-1].isupper() or word[-1].isdigit():
        return [_with_head(term, word + ("es" if word.endswith("s") else "s"))]
    listed = forms(word).get("noun") or forms(word).get("verb")
    found = listed[-1].split("/") if listed and listed[-1] else [_regular(word, "s")]
    found = _with_regular(found, word, "s", "noun")
    return [_with_head(term, form) for form in found if form != word or len(found) == 1]


@by_word
def in_any_number(term: str) -> frozenset[str]:
    """A lower-case term and its plurals, to search for. People count even "tooling"."""
    return frozenset({term, *(set(plurals(term)) - {term} or [regular_form(term, "s")])})


@by_word
def in_any_form(term: str) -> frozenset[str]:
    """The same, with the forms that it would have as a verb."""
    found = set(in_any_number(term))
    for kind in PARTICIPLES:
        listed = verb_forms(term, kind)
        found.update(listed)
        if all(head(form).endswith(kind) for form in listed):
            # Writers differ on doubling the last letter: "labeled", "labelled".
            word = head(term)
            found |= {regular_form(term, kind), _with_head(term, word + word[-1:] + kind)}
    return frozenset(found)


def verb_forms(term: str, kind: Ending) -> list[str]:
    """Every way to write that form; `ed` has the past and the participle. Empty for no verb."""
    listed = forms(head(term)).get("verb")
    if not listed or len(listed) != 4:
        return []
    columns = {"ed": listed[:2], "ing": listed[2:3], "s": listed[3:]}[kind]
    found = list(dict.fromkeys(form for column in columns for form in column.split("/") if form))
    return [_with_head(term, form) for form in _with_regular(found, head(term), kind, "verb")]


def verb_form(term: str, kind: Ending) -> str | None:
    """None for no verb, and where the past and the participle differ."""
    found = verb_forms(term, kind)
    is_regular = all(head(form).endswith(kind) for form in found)
    return found[0] if found and (is_regular or len(found) == 1) else None


def regular_form(term: str, kind: Ending) -> str:
    """The form of a word that the dictionary lacks."""
    return _with_head(term, _regular(head(term), kind))


def article(term: str) -> str:
    """`a` or `an`, by the sound that the term starts with."""
    found = re.search(r"[^\W_]+", term)
    word = found[0] if found else term
    lower = word.lower()
    if word[0].isdigit():
        return "an" if re.match(r"8|1[18](?:\d{3})*(?!\d)", word) else "a"
    if _is_spelt_out(word):
        return "an" if lower[0] in _LETTERS_WITH_AN else "a"
    if f"{lower}-".startswith(_VOWEL_SOUNDS):
        return "an"
    has_vowel = lower[0] in "aeiouàáâäèéêíîóôö"
    return "an" if has_vowel and not f"{lower}-".startswith(_CONSONANT_SOUNDS) else "a"


def _is_spelt_out(word: str) -> bool:
    """Whether it starts with the name of a letter, as SDK, S3 and npm do and REST does not."""
    letters = re.match(r"[A-Z]{2,}(?![a-z]{2})|[A-Za-z](?![a-z])|[^\W\daeiouy]{2,}$", word)
    if letters is None or not word.isascii():
        return False
    lower = letters[0].lower()
    is_syllable = re.match(r"[^aeiou]{1,2}[aeiou][^aeiou]", lower) is not None
    is_long_word = len(lower) > 4 and is_word(lower) and re.search("[aeiou]", lower)
    return not (is_long_word or (is_syllable and (len(lower) > 3 or readings(lower))))


def _with_regular(listed: list[str], word: str, kind: Ending, word_class: str) -> list[str]:
    """Of a word that inflects in two ways, the table has only the irregular one: "rooves"."""
    if (regular := _regular(word, kind)) in listed or readings(regular).get(word_class) != word:
        return listed
    return sorted([regular, *listed], key=rank)


def _regular(word: str, kind: Ending) -> str:
    if kind != "ing" and re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ies" if kind == "s" else "ied")
    if kind == "s":
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return word.removesuffix("e") + kind


def _with_head(term: str, word: str) -> str:
    """The term with another form of its head, in the same case as far as the two agree."""
    before, written, after = split_head(term)
    shared = shared_start(written.lower(), word)
    return before + written[:shared] + word[shared:] + after

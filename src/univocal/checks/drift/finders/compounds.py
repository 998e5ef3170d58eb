"""One compound written closed, hyphenated or open: "subagent", "sub-agent", "sub agent"."""

from collections.abc import Iterator

from univocal.checks.drift.candidate import FLOOR, Candidate, Term, are_rivals
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.checks.drift.uses import Use
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, is_word, lemma, readings

_RELATION = "one compound, joined in different ways"
_PREFIXES = word_set("drift-word-parts", "prefixes")
_NOT_PARTS = FUNCTION_WORDS | word_set("drift-word-parts", "suffixes", "particles")
_BEFORE_A_VERB = word_set("function-words", "modals", "pronouns") | {"to"}
_LONGEST = 30


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    forms = index.forms
    singulars = {key[:-1] if key[-1] == "s" and key[:-1] in forms else key for key in focus.keys}
    for key in singulars - FUNCTION_WORDS:
        if 3 < len(key) <= _LONGEST and key.isalpha():
            written = forms[key] + forms.get(f"{key}s", [])
            cuts = [at for at in range(2, len(key) - 2) if key[at:] in forms and key[:at] in forms]
            if cuts or "-" in "".join(written):
                yield from _compared(key, written, cuts, index, focus)


def _compared(
    key: str, written: list[str], cuts: list[int], index: Index, focus: Focus
) -> Iterator[Candidate]:
    closed = [word for word in written if "-" not in word]
    hyphenated = [word for word in written if "-" in word and not _is_a_label(word)]
    hyphens = {word.find("-") for word in hyphenated if word.count("-") == 1} - {1}
    has_hyphen = focus.wants_all and index.count(*hyphenated) >= max(FLOOR, index.count(*closed))
    if not (closed or has_hyphen):
        return
    splits = ((key[:at], key[at:]) for at in sorted(hyphens.union(cuts if closed else ())))
    words = ((first, last) for first, last in splits if first in index.forms)
    halves = [(a, b) for a, b in words if a not in FUNCTION_WORDS and b not in _NOT_PARTS]
    phrases = (f"{a} {b}{s}" for a, b in halves if index.may_have_phrase(a, b) for s in ("", "s"))
    spaced = [use for use in index.uses_in_any_case(phrases) if not _is_grammar(use)]
    if closed and (hyphenated or spaced):
        yield from _against_closed(closed, hyphenated, spaced, index)
    if has_hyphen and len(spaced) >= FLOOR and index.code.isdisjoint(hyphenated):
        yield from _hyphen_or_space(index.uses(hyphenated), spaced, halves[0])


def _against_closed(
    closed: list[str], hyphenated: list[str], spaced: list[Use], index: Index
) -> Iterator[Candidate]:
    false = word_set("drift-word-parts", "false compounds")
    terms = Term.of(filter(_is_among_words, index.uses(hyphenated))), Term.of(spaced)
    others = [term for term in terms if term.uses and lemma("-".join(_parts(term))) not in false]
    if not others:
        return
    uses = index.uses(closed)
    camel = [use for use in uses if not (use.text[1:].islower() or use.text.isupper())]
    if 2 * len(camel) > len(uses):
        yield from _against_name(Term.of(camel), spaced, index)
        return
    one = Term.of(set(uses).difference(camel))
    for other in others:
        if are_rivals(one.votes, other.votes) and _share_an_ending(one, other):
            is_open, first = " " in other.name, _parts(other)[0]
            # Style guides agree on closing up a prefix.
            closes = first in _PREFIXES and one.votes > other.votes
            yield Candidate(
                "compound",
                (other, one),
                _RELATION,
                "likely_drift" if is_open else "drift",
                preferred=one.name if closes else "",
                doubt=_doubt(one, other, index),
            )


def _doubt(closed: Term, other: Term, index: Index) -> str:
    """Why closing it up could make a sentence wrong. To split it is never sure."""
    first, *_, last = _parts(other)
    if other.name in index.code:
        return "the other form also names something in code"
    if any(not term.name.islower() or _is_a_name(term) for term in (closed, other)):
        return "one form may be a name"
    if first not in _PREFIXES and (" " in other.name or not is_word(closed.name)):
        return "the two words are plain English, and may have another sense"
    is_timed = first in ("pre", "post", "re") and "verb" in readings(last)
    return "the hyphen may change the sense" if is_timed and "noun" in readings(closed.name) else ""


def _against_name(name: Term, spaced: list[Use], index: Index) -> Iterator[Candidate]:
    """A type's name beside its words is a convention, but a product's name cut in two is drift."""
    is_listed = name.name in word_set("drift-names", "names")
    if not is_listed and any(use.text in index.code for use in name.uses):
        return
    written = {use.text for use in name.uses}
    same = (use for use in spaced if use.text.replace(" ", "") in written)
    cut = Term.of(use for use in same if is_listed or use.has_a_chosen_capital)
    if are_rivals(name.votes, cut.votes):
        doubt = "" if is_listed else "one form may be a type, and the other its plain name"
        preferred = name.name if is_listed else ""
        yield Candidate("compound", (cut, name), _RELATION, "likely_drift", preferred, doubt)


def _hyphen_or_space(
    hyphenated: list[Use], spaced: list[Use], parts: tuple[str, str]
) -> Iterator[Candidate]:
    """A hyphen that comes only before a noun is grammar, so like is compared with like."""
    # Two nouns need no hyphen before a third.
    are_nouns = all(readings(word).keys() & {"noun", "adj"} == {"noun"} for word in parts)
    doubt = "a hyphen is often only grammar"
    for modifies in (False,) if are_nouns else (False, True):
        both = (spaced, hyphenated)
        alike = ([use for use in uses if _precedes_a_noun(use) == modifies] for uses in both)
        terms = tuple(map(Term.of, alike))
        if min(term.votes for term in terms) >= FLOOR:
            yield Candidate("compound", terms, _RELATION, doubt=doubt, only_before_nouns=modifies)
            return


def _is_a_label(word: str) -> bool:
    """As in "A-ID", or the first half of "pre- and post-war"."""
    return word.endswith("-") or (word[1] == "-" and not word[2].islower())


def _parts(term: Term) -> list[str]:
    return term.name.lower().replace("-", " ").split(" ")


def _is_a_name(term: Term) -> bool:
    capitals = sum(use.text.isupper() or use.has_a_chosen_capital for use in term.uses)
    return capitals > sum(use.text.islower() for use in term.uses)


def _share_an_ending(*terms: Term) -> bool:
    """The plural may be another word: "builtins" is no form of "built-in"."""
    ours, theirs = ({use.text[-1].lower() for use in term.uses} for term in terms)
    return not ours.isdisjoint(theirs) or min(term.votes for term in terms) >= FLOOR


def _is_among_words(use: Use) -> bool:
    """Not in "owner/some-tool", nor a lower-case slug alone in its cell or heading."""
    return not use.before.endswith("/") and not (use.line == use.text and use.text.islower())


def _is_grammar(use: Use) -> bool:
    """As in "to check lists", and "the run time of a job", whose last word is the head."""
    first = use.text.lower().partition(" ")[0]
    if first in _PREFIXES:
        return False
    may_be_verb = not use.column or use.previous_word.lower() in _BEFORE_A_VERB
    return use.next_word == "of" or (may_be_verb and readings(first).get("verb") == first)


def _precedes_a_noun(use: Use) -> bool:
    word = use.next_word.lower()
    is_in_a_series = use.text.endswith("ed") and use.after.startswith(", ")
    return is_in_a_series or (bool(word) and word not in FUNCTION_WORDS)

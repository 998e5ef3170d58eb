"""A name or an acronym written in several cases: "GitHub" and "Github", "JSON" and "json"."""

import re
from collections.abc import Iterator

from univocal.checks.drift.candidate import CLEAR_MAJORITY, FLOOR, Candidate, Term, are_rivals
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.checks.drift.uses import Use
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, readings

_LONGEST_ACRONYM = 5
_FIRM_LEAD = 10
_LISTED = {name.lower(): name for name in word_set("drift-names", "names", "acronyms", "commands")}


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    listed = [word for word in _LISTED if word in focus.keys or f"{word}s" in focus.keys]
    for word in {*listed, *(key for key in focus.keys if len(index.forms[key]) > 1)}:
        casings = index.casings(word)
        # Only a listed acronym is counted. Another name's plural may be a word: "VaR", "vars".
        if _LISTED.get(word, "").isupper() and f"{word}s" not in _LISTED and len(word) > 2:
            casings += (form for form in index.casings(f"{word}s") if form[-1] == "s")
        name = _LISTED.get(word) or _learnt_name(word, casings, index)
        varies = name and any(not form.startswith(name) for form in casings)
        if varies and focus.writes_otherwise(name) and (word in _LISTED or not _is_ordinary(word)):
            yield from _candidate(name, casings, index)


def _learnt_name(word: str, casings: list[str], index: Index) -> str:
    """The commonest casing, if it can be a name. An identifier's cases differ on purpose."""
    name = max(casings, key=index.count, default=word)
    if name == word or len(word) < 2 or not word.isalpha() or word in FUNCTION_WORDS:
        return ""
    if name.endswith("s") and name[:-1].isupper():
        return ""  # An acronym's plural is not the longer acronym: "GPs", "GPS".
    if name.isupper():
        return name if len(word) <= _LONGEST_ACRONYM else ""
    others = (form for form in casings if form not in (name, word))
    is_identifier = any(form in index.code or form[1:] == name[1:] for form in others)
    return "" if is_identifier else name


def _is_ordinary(word: str) -> bool:
    """An ordinary word's case has a reason: "MUST", "Go"."""
    stems = (word.removesuffix(suffix) for suffix in ("", "s", "al", "ly", "able", "ness", "ing"))
    return any(readings(stem) for stem in stems if stem == word or len(stem) > 4)


def _candidate(name: str, casings: list[str], index: Index) -> Iterator[Candidate]:
    word, by_casing = name.lower(), dict[str, list[Use]]()
    for use in index.uses(form for form in casings if not form.startswith(name)):
        if _shows_its_case(use, name):
            by_casing.setdefault(use.text[: len(word)], []).append(use)
    if not by_casing:
        return
    model = Term.of(index.uses(form for form in casings if form.startswith(name)))
    # A capital at the start of a sentence does not show that a word is a name.
    votes = model.votes
    if word not in _LISTED and name.istitle():
        votes = sum(use.has_a_chosen_capital for use in model.uses)
    sure: list[Term] = []
    doubtful: list[Term] = []
    for casing, uses in sorted(by_casing.items()):
        term = Term.of(uses)._replace(name=casing)
        # Once in capitals is a label or a variable, and two letters can be anything.
        needs_two = casing.isupper() or (len(word) == 2 and word not in _LISTED)
        if are_rivals(votes, term.votes) and votes and (term.votes >= FLOOR or not needs_two):
            (doubtful if _may_be_meant(term, name, votes, index) else sure).append(term)
    if sure or doubtful:
        yield Candidate(
            "case",
            (*(sure or doubtful), model),
            f"one {'acronym' if name.isupper() else 'name'}, in different cases",
            preferred=model.name,
            doubt="" if sure else "the other form may be a command, a value or the project's habit",
        )


def _may_be_meant(term: Term, name: str, votes: int, index: Index) -> bool:
    is_code, is_lower = term.name in index.code, term.name.islower()
    if name.lower() not in _LISTED:
        # Only an inner capital shows that a word is a name, and lower case may be its package.
        is_slip = term.name.istitle() and votes >= max(FLOOR, _FIRM_LEAD * (term.votes - 1))
        return is_code or not (is_slip and re.search("[a-z][A-Z]", name))
    if len(name) < 3 or name in word_set("drift-names", "commands") or _is_ordinary(name.lower()):
        return is_lower or is_code or term.name.isupper()
    is_slip = is_lower and votes >= CLEAR_MAJORITY * term.votes
    return (is_lower and votes < term.votes) or (is_code and not is_slip)


def _shows_its_case(use: Use, name: str) -> bool:
    """Whether the writer chose this case, and its position or a command line did not."""
    casing, beside = use.text[: len(name)], (use.previous_word, use.next_word)
    if casing.islower():
        return _is_in_a_sentence(use) and not _is_in_a_command(use)
    if casing.isupper():
        return use.is_in_running_text and not any(word[1:].isupper() for word in beside)
    if casing.istitle() and (name.isupper() or name.istitle()):
        return use.has_a_chosen_capital and not use.next_word.istitle()
    return True


def _is_in_a_sentence(use: Use) -> bool:
    """One of the writer's own, and not a program's output."""
    line = use.line
    is_output = line.islower() and line[-1] not in ".?!:"
    is_quoted = line.count('"', 0, use.column) % 2
    has_words = use.previous_word or use.next_word
    return bool(use.is_in_running_text and has_words and not (is_output or is_quoted))


def _is_in_a_command(use: Use) -> bool:
    return (
        "/" in use.before[-1:] + use.after[:1]
        or use.previous_word.startswith("-")
        or use.after.startswith((" -", " \0", "#"))
        or use.previous_word.lower() in word_set("drift-names", "before a command")
        or use.next_word in word_set("drift-names", "after a command")
    )

"""The decisions as one of Vale's substitution rules.

Vale knows no word forms, and ignores case for all terms or for none. So each form is listed in
each case, with the replacement that suits it.
"""

import json
import re
from collections.abc import Iterator

from univocal.decisions.forms import WORD_END, Form, Forms, straight
from univocal.decisions.model import Decisions
from univocal.english.casing import recased
from univocal.english.dictionaries import rank, ranks
from univocal.english.inflection import PARTICIPLES, head
from univocal.english.varieties import listed_words, shared_start, spellings
from univocal.english.words import lemma, readings

_HEADER = """\
# Printed by 'univocal export vale'. Export it again after a new decision.
extends: substitution
message: "Use '%s' instead of '%s'."
level: error
ignorecase: false
nonword: true
vocab: false
action:
  name: replace
swap:
"""
_LONGEST_KEY = 1000
"""YAML wants a longer one marked with a question mark."""
_COMMON = 30_000
"""Rarer spellings are left out, to keep the rule short."""
# Not in a longer compound, a path or a file name; but "repo-level" is a use.
_BEFORE = r"(?<![\w/.-])"
_AFTER = rf"(?![./]\w){WORD_END}"


def likely_words(project_words: set[str]) -> set[str]:
    """Words with two spellings that are common, or of a family that the project uses."""
    own = set(filter(None, map(spellings, project_words)))
    families = {both.family for both in own}
    for both in filter(None, map(spellings, (*listed_words(), *ranks()))):
        if both.family in families or min(rank(lemma(word)) for word in both) < _COMMON:
            own.add(both)
    return {word for both in own for word in both}


def render(decisions: Decisions) -> str:
    forms = Forms(decisions)
    swaps: dict[str, str] = {}
    # Vale takes the first pattern that matches, and a phrase may start with another term.
    for _, alike in sorted(forms.deprecated.items(), key=lambda item: (-len(item[0]), item[0])):
        for form in (form for form in alike if not form.is_implied):
            for written, new in _swaps(form):
                swaps.setdefault(_pattern(written, form, forms), new)
    swaps |= _respellings({word: decisions.preferred[word] for word in decisions.implied})
    return _HEADER + "".join(_entry(_scalar(old), _scalar(new)) for old, new in swaps.items())


def _entry(key: str, value: str) -> str:
    return f"  {key}: {value}\n" if len(key) < _LONGEST_KEY else f"  ? {key}\n  : {value}\n"


def _respellings(words: dict[str, str]) -> dict[str, str]:
    """A pattern for each kind of change, as a pattern for each word would take Vale minutes."""
    kinds: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for old, new in sorted(words.items()):
        # With the letter before the change, so that there is always something to look for.
        start = max(shared_start(old, new) - 1, 0)
        end = shared_start(old[start + 1 :][::-1], new[start + 1 :][::-1])
        change = old[start : len(old) - end], new[start : len(new) - end]
        kinds.setdefault(change, []).append((old[:start], old[len(old) - end :]))
    swaps = {}
    for (old, new), around in sorted(kinds.items()):
        whole = "|".join(before + old + after for before, after in around)
        starts = "|".join(sorted({before for before, _ in around}, key=lambda s: (-len(s), s)))
        pattern = rf"\b(?=\w*{old})(?=(?i:{whole})\b)((?i:{starts})){old}(\w*)"
        swaps[pattern] = f"$1{new}$2"
    return swaps


def _swaps(form: Form) -> Iterator[tuple[str, str]]:
    # "Issued" may be right after a decision about the noun; a coinage has no such other sense.
    is_other_verb = form.ending in PARTICIPLES and not form.covers_verbs
    if form.new is None or (is_other_verb and readings(head(form.term))):
        return
    old = straight(form.old)
    titled = " ".join(word[0].upper() + word[1:] for word in old.split())
    cases = [old, old[0].upper() + old[1:], titled, old.upper()]
    for written in filter(form.fits, dict.fromkeys(cases)):
        is_title = written not in cases[:2]
        new = recased(form.new, form.old, written, opens=written != old, in_title=is_title)
        if form.is_about_case and not form.new.islower():
            new = form.new
        elif written.isupper() and form.new.islower() and not form.is_respelling:
            new = form.new  # "DB" is an acronym, and no reason to shout "DATABASE".
        if new != written:
            yield written, new


def _pattern(written: str, form: Form, forms: Forms) -> str:
    unless = "".join(sorted(set(_within_approved(written, form, forms))))
    # "End-user guide" is right, and Vale cannot tell which word is a noun.
    after = _AFTER + (r"(?!\s[A-Za-z])" if "-" in written and form.is_about_a_hyphen else "")
    return f"{_BEFORE}{unless}{_literal(written)}{after}"


def _within_approved(written: str, form: Form, forms: Forms) -> Iterator[str]:
    """A look-around for each longer term that is right although it holds this one."""
    flags = "" if form.is_about_case else "i"
    for term in forms.right_beside(form):
        for found in re.finditer(rf"(?{flags}:(?<!\w){re.escape(written)}(?!\w))", term):
            if len(term) > len(written):
                before, rest = _literal(term[: found.start()]), _literal(term[found.start() :])
                yield rf"(?!(?{flags}:(?<=\b{before}){rest}(?!\w)))"


def _literal(text: str) -> str:
    """Vale counts brackets and formats with %, so these are written by their codes."""
    text = re.sub(r"[\\.^$*+?{}\[\]|()%]", lambda found: rf"\x{ord(found[0]):02x}", text)
    return text.replace("'", "['’]").replace(" ", r"\s")


def _scalar(text: str) -> str:
    return f"'{text}'" if "'" not in text else json.dumps(text, ensure_ascii=False)

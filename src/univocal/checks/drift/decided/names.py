"""Uses that may be part of a name, a label on a screen, an id or a placeholder."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.core.wording import quoted
from univocal.english.casing import is_acronym
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, readings

_DETERMINERS = word_set("function-words", "determiners")
_NAMED = word_set("decisions", "named on a screen") | word_set("decisions", "named in code")
_BEFORE_A_LABEL = word_set("decisions", "before a label")
_LISTED = word_set("drift-names", "names", "acronyms")
_MENU_STEP = r" (?:>|→|->|›|») "


def in_a_name(use: DeprecatedUse) -> str | None:
    form, words, written = use.form, use.use, use.written
    name = name_around(use)
    if name and (is_running_text(use) or _follows_a_proper_name(use)):
        # In "Open Repo" the first word's capital is no sign of a name, but the second's is.
        return f"it may be part of the name {quoted(name)}"
    if _is_screen_label(use):
        return "it may be a label on a screen, or a name"
    if form.is_about_case:
        return _case_may_mean_something(use)
    if form.is_respelling and _has_a_capital_of_its_own(use):
        return "with its capitals, it may be a name or a keyword"
    starts = (m.start for m in use.marks if m.kind == "emphasis" and m.end - m.start > len(written))
    if any(at > use.sentence[0] and use.block.text[at].isupper() for at in starts):
        return "it may be in the title of a work"
    is_capitals = written.isupper() and len(written) > 1 and not form.old.isupper()
    if is_capitals and not use.place.is_shouted and not is_acronym(written):
        return "in capitals, it may be an acronym or a name in code"
    if written[0].isupper() and re.match(r" #?[A-Z]{0,3}-?\d+(?:\.\d+)*(?![\w%])", words.after):
        return "with its number, it may be an id that something refers to"
    is_marked = any((m.start, m.end) == (use.start, use.end) for m in use.marks)
    is_bare = words.previous_word.lower() not in _DETERMINERS and not form.ending
    is_italic = any(mark.kind == "emphasis" for mark in use.marks)
    if is_marked and is_bare and (is_italic or use.start) and not use.use.file.is_glossary:
        return "alone in an emphasis, it may be spoken of as a word"
    return None


def _case_may_mean_something(use: DeprecatedUse) -> str | None:
    """Capitals tell a person from an acronym, and an acronym from the plural of a shorter one."""
    written, new = use.written, use.replacement or use.written
    if written[-1].isupper() and new[-1].islower():
        return "in capitals, it may be another acronym, or a name as its owner writes it"
    if written[0].islower() or not use.form.canonical.isupper():
        return None
    if written[:-1].isupper() and written[-1] == "s" and new[-1] == "S":
        return "it may be the plural of a shorter acronym"
    if written.istitle() and use.form.canonical not in _LISTED:
        return "with one capital, it may be a name and not the acronym"
    return None


def _has_a_capital_of_its_own(use: DeprecatedUse) -> bool:
    """A name keeps its owner's spelling, whichever the project prefers for the word."""
    if not use.form.canonical.islower() or use.place.is_shouted or use.block.kind == "heading":
        return False
    is_label = use.place.in_title and (use.marks or use.block.kind == "cell")
    # Specifications give their terms a capital, but those are counted: "each Sub-task".
    is_counted = use.form.ending == "s" or use.use.previous_word.lower() in _DETERMINERS
    return use.written.isupper() or (
        use.written[0].isupper() and not (use.use.opens_sentence or is_label or is_counted)
    )


def is_running_text(use: DeprecatedUse) -> bool:
    return use.block.kind != "heading" and not use.place.in_title


def name_around(use: DeprecatedUse) -> str | None:
    """The capitalised use with a capitalised neighbour, if it has one."""
    form = use.form
    keeps_its_capital = not form.old[0].islower() and not form.canonical[0].islower()
    if not use.written[0].isupper() or keeps_its_capital or use.place.is_shouted:
        return None
    if form.is_about_case and not form.canonical.islower():
        return None
    previous, following = use.use.previous_word, use.use.next_word
    # A capital that is the term's own says nothing, so the neighbour's must not be by its place.
    is_by_place = not form.old[0].islower() or is_acronym(use.written)
    if _is_capitalised(previous) and not (is_by_place and _is_first_and_common(use)):
        return f"{previous} {use.written}"
    return f"{use.written} {following}" if _is_capitalised(following) else None


def _is_first_and_common(use: DeprecatedUse) -> bool:
    previous = use.use.previous_word
    return use.sides[0].strip() == previous and "verb" in readings(previous.lower())


def _follows_a_proper_name(use: DeprecatedUse) -> bool:
    """As a product's name follows its maker's, even in a title."""
    previous = use.use.previous_word
    is_proper = previous in word_set("drift-names", "names") or not readings(previous.lower())
    return _is_capitalised(previous) and is_proper and not use.form.is_respelling


def _is_screen_label(use: DeprecatedUse) -> bool:
    words = use.use
    if not use.written[0].isupper() or not use.form.canonical.islower():
        return False
    if re.search(rf"\w{_MENU_STEP}\Z", words.before) or re.match(f"{_MENU_STEP}[A-Z]", words.after):
        return True
    if not use.form.old.islower() or is_acronym(use.written) or not is_running_text(use):
        return False
    is_named = words.next_word in _NAMED and not use.place.opens_sentence
    return is_named or words.previous_word.lower() in _BEFORE_A_LABEL or _is_in_marked_label(use)


def _is_in_marked_label(use: DeprecatedUse) -> bool:
    """Bold with a capital in the middle of a sentence, which a glossary's terms may be too."""
    marks = (mark for mark in use.marks if mark.start > use.sentence[0])
    before = (use.block.text[: mark.start].lower().split()[-2:] for mark in marks)
    return any(_BEFORE_A_LABEL.intersection(words) for words in before)


def _is_capitalised(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in FUNCTION_WORDS

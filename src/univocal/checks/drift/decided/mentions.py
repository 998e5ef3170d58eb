"""Where a deprecated term is spoken of, not used."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.decisions.forms import Form, straight
from univocal.english.inflection import with_plurals
from univocal.english.lists import lines, word_set
from univocal.english.naming import cues
from univocal.english.words import FUNCTION_WORDS

_NAMING = re.compile(cues("alias", "former name", "renaming"), re.I)
_NAMING_BOTH = re.compile(cues("change", "comparison"), re.I)
_MENTIONING = word_set("decisions", "mentioning")
_CONNECTORS = "|".join(sorted(word_set("decisions", "connectors")))
_LINK = rf"""[ ,"']*(?:(?:[(/=→←]|[-=]>|\bvs\.|\b(?:{_CONNECTORS})\b)[ ,"']*){{1,3}}"""
_BARE_LINK = " (?:and|to|into|with|by) "
_OLD_COLUMNS = word_set("decisions", "columns of old terms")
_LONGEST_LIST_CELL = 60
_BARE_AFTER = re.compile(rf"\b(?:{'|'.join(lines('decisions', 'before a bare word'))}):? \Z", re.I)
_DEFINED_BY = re.compile(rf" (?:{'|'.join(lines('decisions', 'after a bare word'))})\b", re.I)
_CORRECTING = re.compile(rf"\b(?:{'|'.join(lines('decisions', 'correcting'))})\b", re.I)


def as_a_mention(use: DeprecatedUse) -> str | None:
    before, after = use.sides
    if before[-1:] + after.lstrip(".,")[:1] in ('""', "''"):
        return "it is quoted as a word"
    if _explains(use.form, before, after) or _is_bare_word(use) or _is_in_table_of_terms(use):
        return "the text is about the term"
    return None


def _is_bare_word(use: DeprecatedUse) -> bool:
    """As in "never write Github", but not in "avoid repo churn"."""
    before, after = use.sides
    following = use.use.next_word
    if _BARE_AFTER.search(before) and (not following or following in FUNCTION_WORDS):
        return not use.form.ending
    is_bare = use.use.previous_word.lower() not in word_set("function-words", "determiners")
    return is_bare and _DEFINED_BY.match(after) is not None


def _explains(form: Form, before: str, after: str) -> bool:
    if before.lower().removesuffix(" ").rpartition(" ")[2] in _MENTIONING:
        return True
    new, rest = _new_term(form), f"{before}\0{after}"
    if re.search(rf"{new}{_LINK}\Z", before) or re.match(_LINK + new, after):
        return True
    if re.search(rf"{new}{_BARE_LINK}\Z", before) or re.match(_BARE_LINK + new, after):
        return True
    has_new = re.search(new, rest) is not None
    # Nobody renames a thing to respell it, so such a sentence is about some other name.
    if _NAMING.search(rest) and (has_new or not form.is_respelling):
        return True
    is_one_word = form.is_respelling or form.is_about_case
    return has_new and bool(_NAMING_BOTH.search(rest) or (is_one_word and _CORRECTING.search(rest)))


def _new_term(form: Form) -> str:
    forms = "|".join(
        re.escape(straight(term)) for term in (*with_plurals(form.canonical), form.new) if term
    )
    return rf"(?<![\w-])(?{'' if form.is_about_case else 'i'}:{forms})(?![\w-])"


def _is_in_table_of_terms(use: DeprecatedUse) -> bool:
    """Whether it is listed in a cell, beside the new term or under a header such as "Avoid"."""
    before, after = use.sides
    is_listed = re.search(r"(?:^|[,;/]|\bor)\s*\Z", before) and re.match(
        r"\s*(?:[,;/(]|or\b|\Z)", after
    )
    if use.block.kind != "cell" or not is_listed or len(use.block.text) > _LONGEST_LIST_CELL:
        return False
    new = rf"(?:^|[,;/] ?|\bor ){_new_term(use.form)} ?(?:[,;/(]|or\b|\Z)"
    others = (cell.text.strip() for cell in use.row if cell is not use.block)
    return any(re.search(new, text) for text in others) or not _OLD_COLUMNS.isdisjoint(
        use.column_header.lower().split()
    )

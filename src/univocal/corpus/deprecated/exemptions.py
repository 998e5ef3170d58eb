"""Where a deprecated term is right: in a record of the past, where it is spoken of, by grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator

from univocal.documents.model import Block, Document
from univocal.language.inflection import with_plurals
from univocal.language.lists import word_set
from univocal.language.naming import cues
from univocal.language.words import FUNCTION_WORDS, readings
from univocal.project.decisions.forms import Form, straight

_NAMING = re.compile(cues("alias", "former name", "renaming"), re.I)
_NAMING_BOTH = re.compile(cues("change", "comparison"), re.I)
_MENTIONING = word_set("decisions", "mentioning")
_CONNECTORS = "|".join(sorted(word_set("decisions", "connectors")))
_LINK = rf"""[ ,"']*(?:(?:[(/=→←]|[-=]>|\b(?:{_CONNECTORS})\b)[ ,"']*){{1,3}}"""
_OLD_COLUMNS = word_set("decisions", "columns of old terms")
_LONGEST_LIST_CELL = 60


def why_it_is_kept(
    document: Document, block: Block, form: Form, before: str, after: str
) -> str | None:
    """`before` and `after` are the rest of the use's sentence."""
    if before[-1:] + after.lstrip(".,")[:1] in ('""', "''"):
        return "it is quoted as a word"
    if _explains(form, before, after) or _is_in_table_of_terms(
        document, block, form, before, after
    ):
        return "the text is about the term"
    if _is_hyphenated_modifier(form, after):
        return "the hyphen is right before a noun"
    return None


def _is_hyphenated_modifier(form: Form, after: str) -> bool:
    """To prefer "end user" says nothing against "end-user guide"."""
    if (
        form.is_about_case
        or form.ending
        or form.term.lower().replace("-", " ") != form.canonical.lower()
    ):
        return False
    following = re.match(r" ([a-z]+)", after.lower())
    return bool(
        following and following[1] not in FUNCTION_WORDS and "noun" in readings(following[1])
    )


def _explains(form: Form, before: str, after: str) -> bool:
    if before.lower().removesuffix(" ").rpartition(" ")[2] in _MENTIONING:
        return True
    new, rest = _new_term(form), f"{before}\0{after}"
    if re.search(rf"{new}{_LINK}\Z", before) or re.match(_LINK + new, after):
        return True
    has_new = re.search(new, rest) is not None
    # Nobody renames a thing to respell it, so such a sentence is about some other name.
    if _NAMING.search(rest) and (has_new or not form.is_respelling):
        return True
    return has_new and _NAMING_BOTH.search(rest) is not None


def _new_term(form: Form) -> str:
    forms = "|".join(
        re.escape(straight(term)) for term in (*with_plurals(form.canonical), form.new) if term
    )
    return rf"(?<![\w-])(?{'' if form.is_about_case else 'i'}:{forms})(?![\w-])"


def _is_in_table_of_terms(
    document: Document, block: Block, form: Form, before: str, after: str
) -> bool:
    """Whether it is listed in a cell, beside the new term or under a header such as "Avoid"."""
    is_listed = before.rstrip()[-1:] in ",;/" and after.lstrip()[:1] in ",;/("
    if block.kind != "cell" or not is_listed or len(block.text) > _LONGEST_LIST_CELL:
        return False
    for cell in _cells_near(document, block):
        if cell.row == block.row and re.fullmatch(_new_term(form), cell.text.strip()):
            return True
        is_header = (cell.row, cell.column) == (0, block.column)
        if is_header and _OLD_COLUMNS.intersection(cell.text.lower().split()):
            return True
    return False


def _cells_near(document: Document, cell: Block) -> Iterator[Block]:
    """The other cells of its row, and the table's header."""
    blocks, width = document.blocks, 20
    header = blocks[cell.parent + 1 : cell.parent + 1 + width]
    row = blocks[max(cell.number - width, 0) : cell.number + width]
    return (other for other in header + row if other.group == cell.group and other is not cell)

"""What any page defines as it goes: by a heading, in a bullet or row, or in a sentence."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.glossary.acronyms import expansions
from univocal.checks.audit.kb.glossary.definitions import (
    Definition,
    block_entry,
    cached_definitions,
)
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.kb.sections import IDENTIFIER

_NUMBERING = re.compile(rf"^(?:{IDENTIFIER.pattern}|[\d.]+)\W*")
_DEFINING_VERB = re.compile(
    r" (?:means?|refers? to|(?:is|are) defined as|denotes?|stands for"
    r"|(?:is|are)(?= (?:an?|the|any|one) )) "
)
_DEFINES = re.compile(
    r"(?:An?|The|Each)?\s*\"?(?P<term>[^\W\d][\w' -]{0,50}?)\"?(?: \([^()]{1,40}\))?"
    rf"{_DEFINING_VERB.pattern}(?P<meaning>.+)"
)
_MAY_EXPLAIN = re.compile(r"[(—:]|call|known as|termed|referred|, (?:an?|the|which|i\.e)")
_EXPLANATION = re.compile(
    r"\"?(?: \((?:an?|the|i\.e\.,?|that is,?) "
    r"|(?: —|:|,) (?:an?|the|i\.e\.|which is|that is)\b"
    r"| (?:is|are) (?:an?|the|one|any|defined)\b| means\b)"
)
_GLOSS = re.compile(r"\s?:| [—–] | \((?!e\.g|see)[a-z]+ [^()]{5,}\)|, also (?:known|called)")
_OPENS_BRACKETS = re.compile(r"\((?:an? |the )?\"?$")
_NAMING_VERBS = (
    "called", "known as", "termed", "referred to as", "named", "define", "defines", "defined",
    "hereafter",
)  # fmt: skip
_NAMES_IT = tuple(f"{verb} {the}" for verb in _NAMING_VERBS for the in ("", "a ", "an ", "the "))
_CHRISTENS = re.compile(
    r"\b(?:we|they) (?:will )?(?:call|name|term|refer to)\b|^call\b|\bforms?\b|\bmakes? up\b", re.I
)


def defined_in_place(page: Page) -> list[Definition]:
    return cached_definitions(page, "definitions", _read)


def _read(page: Page) -> Iterator[Definition]:
    yield from _labelled_terms(page)
    yield from expansions(page)
    for statement in page.english_statements:
        yield from _defined_subject(statement)
        yield from _explained_phrases(statement)


def _labelled_terms(page: Page) -> Iterator[Definition]:
    for block in page.document.blocks:
        if block.kind == "heading":
            name = _NUMBERING.sub("", block.text)
            parts = filter(None, map(str.strip, re.split(r"[:—–(),]| and ", name)))
            yield Definition(page, block, 0, len(block.text), (name, *parts), "")
        elif (entry := block_entry(page, block)) and entry.names:
            yield entry


def _defined_subject(statement: Statement) -> Iterator[Definition]:
    """`A lease is a …`, and `lease means …`."""
    page, block = statement.page, statement.block
    has_verb = _DEFINING_VERB.search(statement.text)
    found = _DEFINES.match(block.text, statement.start, statement.end) if has_verb else None
    if found and len(found["term"].split()) <= 4:
        term = Definition(page, block, *found.span("term"), (found["term"],), found["meaning"])
        yield term._replace(meaning_at=(block.number, found.start("meaning")))


def _explained_phrases(statement: Statement) -> Iterator[Definition]:
    """`… called a lease`, and `a lease (a claim on …)`."""
    block = statement.block
    emphasised = [(mark.start, mark.end) for mark in statement.marked("strong", "emphasis")]
    spans = list(emphasised)
    if _MAY_EXPLAIN.search(statement.prose):
        spans += [(words[0].start, words[-1].end) for words in statement.noun_phrases]
    for start, end in spans:
        glossed = (start, end) in emphasised and _GLOSS.match(block.text, end, end + 60)
        if glossed or _is_explained(statement, start, end):
            yield Definition(statement.page, block, start, end, (block.text[start:end],), "")


def _is_explained(statement: Statement, start: int, end: int) -> bool:
    text, prose = statement.block.text, statement.block.prose
    before = text[max(0, start - 30) : start]
    if _EXPLANATION.match(text, end, end + 60) or before.removesuffix('"').endswith(_NAMES_IT):
        return True
    if text.startswith((")", '")'), end):
        return _OPENS_BRACKETS.search(before) is not None
    ends_sentence = not text[end : end + 2].strip(' ."')
    return ends_sentence and _CHRISTENS.search(prose[statement.start : start]) is not None

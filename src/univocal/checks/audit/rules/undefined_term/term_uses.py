"""The words and phrases that a page presents as terms, and how strongly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.page import Page, Statement
from univocal.core.findings import Location
from univocal.english.lists import word_set
from univocal.english.phrases import noun_phrases
from univocal.english.tagging import FINITE, Token
from univocal.english.words import (
    FAMILIAR,
    FUNCTION_WORDS,
    by_word,
    is_word,
    lemma,
    rank,
    readings,
    singular,
)
from univocal.markdown.model import HIDDEN

Form = Literal["linked", "removed", "subject", "emphasised", "capitalised", "acronym", "compound"]

_VERBAL = ("verb", "aux", "modal", "participle")
_ACRONYM = re.compile(r"[A-Z]{2,6}s?")
_SUBJECT = re.compile(r"\b(?:THE|[Tt]he) ([A-Z]\w+(?:[ -][A-Z]\w+){0,4}) SHALL\b")
_NEGATED_VERB = re.compile(r"\b(?:must|shall|should|may|does|do|is|are) not\b", re.I)
_CONTRAST = re.compile(r"\b(?:not|vs|versus|rather than|instead|unlike|but)\b", re.I)


class Use(NamedTuple):
    statement: Statement
    start: int
    end: int
    form: Form
    clear: bool = True
    """False when the form may mean something else: stress, a name, a button's label."""

    @property
    def text(self) -> str:
        return self.statement.block.text[self.start : self.end].removesuffix("'s")

    @property
    def place(self) -> tuple[Statement, int]:
        """Uses in two forms can share one."""
        return self.statement, self.start

    @property
    def is_subject(self) -> bool:
        """Whether the sentence says something about it."""
        tokens = self.statement.tokens
        follows_verb = any(t.tag in FINITE for t in tokens if t.start < self.start)
        return not follows_verb and next(
            (t.tag in FINITE for t in tokens if t.start >= self.end), False
        )

    def locate(self, label: str = "") -> Location:
        return self.statement.locate(self.start, self.end, label)


def term_uses(page: Page) -> list[Use]:
    rows = page.cached("term uses", _as_rows)
    return [Use(page.statements[row[0]], *row[1:]) for row in rows]


def _as_rows(page: Page) -> list[tuple[int, int, int, Form, bool]]:
    return [(s.number, *use[1:]) for s in page.english_statements for use in _uses_in(s)]


def _uses_in(statement: Statement) -> Iterator[Use]:
    """A link explains its label, and a quotation only mentions its words, so both are left out."""
    links = [(mark.start, mark.end) for mark in statement.marked("link", "wikilink")]
    found = [
        *_criterion_subject(statement),
        *_emphasised(statement),
        *_capitalised(statement),
        *_acronyms(statement),
    ]
    taken = links + [(use.start, use.end) for use in found if use.form != "acronym"]
    found += (
        u for u in _compounds(statement) if not any(a < u.end and u.start < b for a, b in taken)
    )
    for use in found:
        if not statement.is_quoted(use.start) and not any(a <= use.start < b for a, b in links):
            yield use


def _criterion_subject(statement: Statement) -> Iterator[Use]:
    """In `THE Fee_Collector SHALL …`, the subject is by convention a glossary term."""
    found = _SUBJECT.search(statement.block.prose, statement.start, statement.end)
    is_one_name = (
        found and " THE " not in found[1] and found[1] not in word_set("terms", "subjects")
    )
    if found and is_one_name and statement.page.has_glossary:
        yield Use(statement, *found.span(1), "subject")


def _emphasised(statement: Statement) -> Iterator[Use]:
    tokens = statement.tokens
    for mark in statement.marked("strong", "emphasis"):
        inside = [at for at, token in enumerate(tokens) if mark.start <= token.start < mark.end]
        words = [tokens[at] for at in inside]
        if not inside or inside[0] == 0 or not _could_be_a_term(words):
            continue
        before, after = tokens[: inside[0]], tokens[inside[-1] + 1 :]
        whole_phrase = before[-1].tag in ("det", "prep", "verb") and not any(
            token.tag in ("noun", "code", "adj") for token in after[:1]
        )
        is_name = any(w.text[0].isupper() and not _is_ordinary(w.word) for w in words)
        is_name = is_name or _is_a_label(before, words)
        stressed = _CONTRAST.search(_NEGATED_VERB.sub("", statement.prose))
        if statement.has_modal:
            presented = len(words) > 1 or before[-1].tag == "det"
        else:
            presented = mark.kind == "strong" and _is_taken_as_known(before, words, after)
        if whole_phrase or len(words) > 1:
            clear = whole_phrase and presented and not (is_name or stressed)
            yield Use(statement, words[0].start, words[-1].end, "emphasised", clear)


def _is_a_label(before: list[Token], words: list[Token]) -> bool:
    """As in "click **Save changes**": the words on a button or a screen."""
    verb = before[-2] if before[-1].word == "on" and len(before) > 1 else before[-1]
    if singular(words[-1].word) in word_set("terms", "controls"):
        return True
    return words[0].text[0].isupper() and lemma(verb.word) in word_set("terms", "before-a-label")


def _could_be_a_term(words: list[Token]) -> bool:
    if len(words) > 4 or list(noun_phrases(words)) != [words]:
        return False
    if any(w.text.isupper() for w in words) or words[-1].word in word_set("terms", "plain-nouns"):
        return False
    word = words[0].word
    everyday = rank(singular(word)) < FAMILIAR or "adj" in readings(word)
    return len(words) > 1 or not (everyday and words[0].text.islower())


def _is_taken_as_known(before: list[Token], words: list[Token], after: list[Token]) -> bool:
    """In plain description, emphasis as often introduces a term, or marks a button, as uses one."""
    neighbours = [*before[-2:], *after[:1]]
    introduces = any(
        t.word in ("is", "are", "as", "(", ",", "that", "which", "such") for t in neighbours
    )
    instructs = before[0].tag == "verb"
    is_compound = (len(words) > 1 and "noun" in readings(words[0].word)) or words[0].text.istitle()
    return before[-1].tag == "det" and is_compound and not (introduces or instructs)


def _capitalised(statement: Statement) -> Iterator[Use]:
    tokens = statement.tokens
    capitals = [at for at, t in enumerate(tokens) if t.text != t.word and _is_capitalised(t)]
    if capitals in ([], [0]) or not any(t.tag in _VERBAL and t.text.islower() for t in tokens):
        return  # With no verb in lower case, it is a title and not a sentence.
    for first, last in _runs(capitals):
        before = tokens[first - 1]
        opens = first == 0 or (before.tag == "punct" and before.word not in ",(")
        # A sentence's first word has its capital anyway.
        start = first + (opens and (tokens[first].tag != "noun" or last - first == 1))
        run = tokens[start:last]
        if 0 < len(run) <= 5 and all(_is_ordinary(token.word) for token in run):
            use = _capitalised_use(statement, start, last)
            if use.clear or len(run) > 1:
                yield use


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of consecutive numbers."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield run[0], run[-1] + 1


def _capitalised_use(statement: Statement, first: int, last: int) -> Use:
    """It is clear when it behaves as a common noun: `a Berth Slot`, not `in Harbour Studio`."""
    tokens = statement.tokens
    lead = first - 1
    while lead > 0 and tokens[lead].tag in ("adj", "participle") and tokens[lead].text.islower():
        lead -= 1
    counted = lead >= 0 and (tokens[lead].tag in ("det", "num") or tokens[lead].word == "one")
    following = tokens[last : last + 1]
    labels_something = any(
        t.tag in ("noun", "code", "num") or t.text[0].isupper() for t in following
    )
    head = readings(singular(tokens[last - 1].word))
    possessive = any(token.word.endswith("'s") for token in tokens[first : last - 1])
    clear = counted and not (labels_something or possessive) and ("noun" in head or not head)
    return Use(statement, tokens[first].start, tokens[last - 1].end, "capitalised", clear)


def _is_capitalised(token: Token) -> bool:
    return (
        token.text[0].isupper()
        and token.word not in FUNCTION_WORDS
        and token.tag != "code"
        and not token.text.isupper()
    )


@by_word
def _is_ordinary(word: str) -> bool:
    """Whether it is a common word, or two joined, and not part of a name."""
    parts = singular(word).split("-")
    return all(
        part not in word_set("terms", "name-words")
        and (bool(readings(part)) or part in FUNCTION_WORDS or _is_joined(part))
        for part in parts
    )


def _is_joined(word: str) -> bool:
    halves = ((word[:at], word[at:]) for at in range(3, len(word) - 1))
    return is_word(word) and any(
        rank(a) < FAMILIAR
        and rank(b) < 500
        and readings(a)
        and (readings(b) or b in FUNCTION_WORDS)
        for a, b in halves
    )


def _acronyms(statement: Statement) -> Iterator[Use]:
    for token in statement.tokens:
        if token.text != token.word and token.tag != "code" and _is_obscure_acronym(token.text):
            in_number = statement.block.text[token.start - 1 : token.start] in ("+", "#")
            if not in_number:
                yield Use(statement, token.start, token.end - token.text.endswith("s"), "acronym")


@by_word
def _is_obscure_acronym(written: str) -> bool:
    short = written.removesuffix("s")
    if not _ACRONYM.fullmatch(written) or short in word_set("terms", "acronyms"):
        return False
    word = short.lower()
    shouted = word in FUNCTION_WORDS or readings(word) or (len(word) > 4 and is_word(word))
    return not shouted and not re.fullmatch("[IVX]+", short)


def _compounds(statement: Statement) -> Iterator[Use]:
    for phrase in statement.noun_phrases:
        while phrase[0].tag == "adj":
            phrase = phrase[1:]
        if 2 <= len(phrase) <= 3 and _is_plain_compound(statement, phrase):
            yield Use(statement, phrase[0].start, phrase[-1].end, "compound")


def _is_plain_compound(statement: Statement, phrase: list[Token]) -> bool:
    start = phrase[0].start
    if statement.block.prose[start - 1 : start] in ("-", HIDDEN):
        return False  # The tail of a word, as in `n`-th.
    return singular(phrase[-1].word) not in word_set("terms", "plain-nouns") and all(
        token.text[token.start == statement.start :].islower()
        and token.word.replace("-", "").isalpha()
        for token in phrase
    )

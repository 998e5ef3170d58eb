"""The words and phrases that a page presents as terms, and how strongly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from univocal.checks.audit.statements import Statement
from univocal.documents.model import HIDDEN
from univocal.findings import Location
from univocal.language.lists import word_set
from univocal.language.phrases import noun_phrases
from univocal.language.tagging import Token
from univocal.language.words import FUNCTION_WORDS, is_word, rank, readings, singular

Form = Literal["linked", "removed", "emphasised", "capitalised", "acronym", "compound"]

_EVERYDAY_RANK = 8000
_ACRONYM = re.compile(r"[A-Z]{2,6}s?")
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

    def locate(self, label: str = "") -> Location:
        return self.statement.locate(self.start, self.end, label)


def term_uses(statement: Statement) -> Iterator[Use]:
    """A link explains its label, and a quotation only mentions its words, so both are left out."""
    links = [(mark.start, mark.end) for mark in statement.marked("link", "wikilink")]
    found = [*_emphasised(statement), *_capitalised(statement), *_acronyms(statement)]
    taken = links + [(use.start, use.end) for use in found if use.form != "acronym"]
    found += (
        u for u in _compounds(statement) if not any(a < u.end and u.start < b for a, b in taken)
    )
    for use in found:
        if not statement.is_quoted(use.start) and not any(a <= use.start < b for a, b in links):
            yield use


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
        stressed = _CONTRAST.search(_NEGATED_VERB.sub("", statement.prose))
        if statement.has_modal:
            presented = len(words) > 1 or before[-1].tag == "det"
        else:
            presented = mark.kind == "strong" and _is_taken_as_known(before, words, after)
        if whole_phrase or len(words) > 1:
            clear = whole_phrase and presented and not (is_name or stressed)
            yield Use(statement, words[0].start, words[-1].end, "emphasised", clear)


def _could_be_a_term(words: list[Token]) -> bool:
    if len(words) > 4 or list(noun_phrases(words)) != [words]:
        return False
    if any(w.text.isupper() for w in words) or words[-1].word in word_set("terms", "plain-nouns"):
        return False
    word = words[0].word
    everyday = rank(singular(word)) < _EVERYDAY_RANK or "adj" in readings(word)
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
    if not any(
        token.text.islower() and token.tag in ("verb", "aux", "modal", "participle")
        for token in tokens
    ):
        return  # A title, not a sentence.
    first = 0
    while first < len(tokens):
        last = first
        while last < len(tokens) and _is_capitalised(tokens[last]):
            last += 1
        # A sentence's first word has its capital anyway.
        opens = first == 0 or (
            tokens[first - 1].tag == "punct" and tokens[first - 1].word not in ",("
        )
        start = first + (
            opens and last - first > 0 and (tokens[first].tag != "noun" or last - first == 1)
        )
        run = tokens[start:last]
        if run and len(run) <= 5 and all(_is_ordinary(token.word) for token in run):
            use = _capitalised_use(statement, start, last)
            if use.clear or len(run) > 1:
                yield use
        first = last + 1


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
        rank(a) < _EVERYDAY_RANK
        and rank(b) < 500
        and readings(a)
        and (readings(b) or b in FUNCTION_WORDS)
        for a, b in halves
    )


def _acronyms(statement: Statement) -> Iterator[Use]:
    for token in statement.tokens:
        in_number = statement.block.text[token.start - 1 : token.start] in ("+", "#")
        if token.tag == "code" or in_number or not _ACRONYM.fullmatch(token.text):
            continue
        short = token.text.removesuffix("s")
        word = short.lower()
        shouted = word in FUNCTION_WORDS or readings(word) or (len(word) > 4 and is_word(word))
        if (
            not shouted
            and short not in word_set("terms", "acronyms")
            and not re.fullmatch("[IVX]+", short)
        ):
            yield Use(statement, token.start, token.start + len(short), "acronym")


def _compounds(statement: Statement) -> Iterator[Use]:
    for phrase in noun_phrases(statement.tokens):
        while phrase and phrase[0].tag == "adj":
            phrase = phrase[1:]
        if phrase and statement.block.prose[phrase[0].start - 1 : phrase[0].start] in ("-", HIDDEN):
            continue  # The tail of a word, as in `n`-th.
        plain = all(
            token.text[token.start == statement.start :].islower()
            and token.word.replace("-", "").isalpha()
            for token in phrase
        )
        if (
            2 <= len(phrase) <= 3
            and plain
            and singular(phrase[-1].word) not in word_set("terms", "plain-nouns")
        ):
            yield Use(statement, phrase[0].start, phrase[-1].end, "compound")

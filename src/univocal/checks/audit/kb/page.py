"""One file as the rules see it, and its statements."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.modes import FIRM, MODE_OF, Ground
from univocal.checks.audit.kb.outline import WIDEST_ROW, Outline
from univocal.checks.audit.kb.sentences import (
    QUOTATION,
    Sentence,
    find_sentences,
    with_keywords_shown,
)
from univocal.core.digest import digest
from univocal.core.findings import Location
from univocal.english.detection import is_english
from univocal.english.phrases import noun_phrases
from univocal.english.quantities import Quantity, find_quantities
from univocal.english.tagging import Token, tag_sentence
from univocal.markdown.metadata import read_metadata
from univocal.markdown.model import HIDDEN, Block, Document, Mark, MarkKind
from univocal.project.project import Project
from univocal.project.roles import heads_a_glossary

T = TypeVar("T")
Record = TypeVar("Record", bound=tuple[Any, ...])

_KEYWORD = re.compile(r"\b(?:MUST|SHALL|SHOULD)\b")
_HABIT = 5
_START = attrgetter("start")


class Page(Outline):
    def __init__(self, document: Document, project: Project) -> None:
        super().__init__(document)
        self._cache = project.cache
        self.path = document.path
        self.roles = project.roles(self.path)
        self.standing = project.status(self.path)
        self.is_record = self.standing == "record"
        self.is_normative = not self.roles.isdisjoint(("spec", "properties"))
        self.looks_ahead = not self.roles.isdisjoint(("plan", "tasks", "story", "delta"))
        """Whether it may name files that do not exist yet."""
        placement = project.placements.get(self.path)
        self.is_in_framework = bool(placement and placement.files.roles)
        """Whether a layout gave it its role."""
        is_in_specs = "specs" in self.path.split("/") or self.is_in_framework
        self.stands_alone = self.is_normative and not is_in_specs
        """Whether it is the one spec of a knowledge base, or was named as a spec."""
        self.metadata, self.metadata_blocks = read_metadata(document)

    def cached(self, name: str, derive: Callable[[Page], T], given: object = None) -> T:
        """What `derive` makes of this page, kept from run to run.

        That must be plain data, and depend on nothing but the page and the `repr` of `given`.
        """
        facts = name, self.path, sorted(self.roles), self.standing, self.stands_alone, given
        key = digest(self.document.digest + repr(facts).encode(errors="surrogatepass"))
        return self._cache.remember("audit", key, lambda: derive(self))

    def records(
        self, kind: type[Record], derive: Callable[[Page], Iterable[Record]], given: object = None
    ) -> list[Record]:
        """The same for named tuples of plain data."""
        name = f"{derive.__module__}.{derive.__qualname__}"
        rows = self.cached(name, lambda page: list(map(tuple, derive(page))), given)
        return [kind(*row) for row in rows]

    def statements_with(self, name: str, test: Callable[[Statement], object]) -> list[Statement]:
        """Those that pass a test, which must depend on nothing but the page."""
        numbers = self.cached(name, lambda page: [s.number for s in page.statements if test(s)])
        return [self.statements[number] for number in numbers]

    @cached_property
    def statements(self) -> list[Statement]:
        sentences = self.records(Sentence, Page._find_sentences)
        blocks = list(map(with_keywords_shown, self.document.blocks))
        return [Statement(self, n, own, blocks[own.block]) for n, own in enumerate(sentences)]

    @cached_property
    def english_statements(self) -> list[Statement]:
        """For the rules that read grammar, which would only find nonsense in another language."""
        return [own for own in self.statements if own.block.number not in self.foreign_blocks]

    @cached_property
    def foreign_blocks(self) -> set[int]:
        return self.cached("foreign", _foreign_blocks)

    @cached_property
    def glossary_blocks(self) -> list[Block]:
        """All of a glossary file, or what stands under a heading such as Glossary."""
        blocks = self.document.blocks
        if "glossary" in self.roles:
            return blocks
        headings = {b.number for b in blocks if b.kind == "heading" and heads_a_glossary(b.text)}
        return [b for b in blocks if not headings.isdisjoint(b.section)] if headings else []

    @property
    def has_glossary(self) -> bool:
        return "glossary" in self.roles or bool(self.glossary_blocks)

    def _find_sentences(self) -> Iterable[Sentence]:
        keywords = (m for block in self.document.blocks for m in _KEYWORD.finditer(block.text))
        is_plain = self.stands_alone and len(list(islice(keywords, _HABIT))) < _HABIT
        return find_sentences(
            self, self.roles, is_plain_spec=is_plain, skipped=self.metadata_blocks
        )


def _foreign_blocks(page: Page) -> set[int]:
    return {block.number for block in page.document.blocks if not is_english(block.prose)}


class Statement:
    """One sentence: `block.text[start:end]`, without the id or label that leads its block."""

    def __init__(self, page: Page, number: int, sentence: Sentence, block: Block) -> None:
        self.page, self.block = page, block
        self.number = number
        """Its index in `Page.statements`."""
        self.start, self.end = sentence.start, sentence.end
        self.id, self.label = sentence.id, sentence.label
        self.opening, self.in_scenario = sentence.opening, sentence.in_scenario
        self.ground: Ground = "record" if page.is_record else sentence.ground
        self.is_binding = MODE_OF[self.ground] == "binding"
        self.claims_nothing = MODE_OF[self.ground] in ("aside", "past")
        self.text = block.text[self.start : self.end]
        self.prose = block.prose[self.start : self.end]
        self._marks = marks_in(block, self.start, self.end) if block.marks else ()

    @property
    def path(self) -> str:
        return self.page.path

    @property
    def line(self) -> int:
        return self.locate().line

    @property
    def name(self) -> str:
        """Its label, and for a cell the first of its row."""
        row = self.page.row(self.block)[0].text[:120] if self.block.column else ""
        return f"{row} {self.label}".strip()

    @property
    def previous(self) -> Statement | None:
        """The sentence before it in the same block."""
        before = self.page.statements[self.number - 1]
        return before if self.number and before.block is self.block else None

    @cached_property
    def tokens(self) -> list[Token]:
        """Their offsets are the block's. Those of the opening have no extent."""
        if not (opening := self.opening):
            return tag_sentence(self.block.text, self.block.prose, self.start, self.end)
        text, prose = (opening + own[:1].lower()[:1] + own[1:] for own in (self.text, self.prose))
        tokens = tag_sentence(text, prose, 0, len(opening) + len(self.text))
        for token in tokens:
            edges = (self.start + max(at - len(opening), 0) for at in (token.start, token.end))
            token.start, token.end = edges
        return tokens

    @cached_property
    def noun_phrases(self) -> list[list[Token]]:
        return list(noun_phrases(self.tokens))

    @cached_property
    def quantities(self) -> list[Quantity]:
        """Those in prose, and those that fill a code span, as `30s` does."""
        return [
            found
            for found in find_quantities(self.block.text, self.start, self.end)
            if HIDDEN not in self.block.prose[found.start : found.end]
            or any(found.start <= m.start and m.end <= found.end for m in self.marked("code"))
        ]

    @cached_property
    def has_modal(self) -> bool:
        found = MODAL.finditer(self.block.prose, self.start, self.end)
        return bool(self.opening) or any(not self.is_quoted(modal.start()) for modal in found)

    @property
    def is_marked_requirement(self) -> bool:
        """Whether an id, a number, "must" or "shall" marks it, beyond its section or a "should"."""
        if not self.is_binding or self.ground == "outcome":
            return False
        if self.page.stands_alone or (self.id and not self.previous and ";" not in self.prose):
            return True
        kinds = self.page.kinds_over(self.block)
        if FIRM.search(self.opening + self.prose):
            return kinds[-1:] != ["introductory"] or _KEYWORD.search(self.prose) is not None
        is_listed = "requirements" in kinds and not self.in_scenario
        return is_listed and self.page.is_numbered(self.block)

    def neighbours(self, reach: int) -> list[Statement]:
        """The sentences of its paragraph, item or row within `reach` of it, itself included."""
        row = {block.number for block in self.page.row(self.block)[:WIDEST_ROW]}
        near = self.page.statements[max(self.number - reach, 0) : self.number + reach + 1]
        return [other for other in near if other.block.number in row]

    def is_quoted(self, offset: int) -> bool:
        """Whether the word at `offset` is mentioned, not used."""
        return any(start < offset < end for start, end in self._quotations)

    def marked(self, *kinds: MarkKind) -> list[Mark]:
        """The marks that start in this sentence."""
        return [mark for mark in self._marks if mark.kind in kinds] if self._marks else []

    def locate(self, start: int | None = None, end: int | None = None, label: str = "") -> Location:
        span = (self.start if start is None else start, self.end if end is None else end)
        return self.page.document.locate(self.block, *span, label)

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        found = QUOTATION.finditer(self.block.prose, max(0, self.start - 300), self.end + 300)
        return [quotation.span() for quotation in found]


def marks_in(block: Block, start: int, end: int) -> tuple[Mark, ...]:
    """The marks that start in `block.text[start:end]`."""
    first = bisect_left(block.marks, start, key=_START)
    return block.marks[first : bisect_left(block.marks, end, first, key=_START)]

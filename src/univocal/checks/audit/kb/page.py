"""One file as the rules see it, and its statements."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.outline import Outline
from univocal.checks.audit.kb.sentences import QUOTATION, Sentence, find_sentences
from univocal.core.digest import digest
from univocal.core.findings import Location
from univocal.english.detection import is_english
from univocal.english.quantities import Quantity, find_quantities
from univocal.english.tagging import Token, tag_sentence
from univocal.markdown.model import HIDDEN, Block, Mark, MarkKind
from univocal.project.roles import heads_a_glossary

T = TypeVar("T")
Row = TypeVar("Row", bound=tuple[Any, ...])


class Page(Outline):
    def cached(self, name: str, derive: Callable[[Page], T], given: object = None) -> T:
        """Plain data that depends on nothing but this page and `given`, kept from run to run."""
        facts = name, self.path, sorted(self.roles), self.standing, self.stands_alone, given
        key = digest(self.document.digest + repr(facts).encode(errors="surrogatepass"))
        return self._cache.remember("audit", key, lambda: derive(self))

    def records(self, kind: type[Row], derive: Callable[[Page], Iterable[Row]]) -> list[Row]:
        """The same for named tuples of plain data."""
        rows = self.cached(derive.__qualname__, lambda page: list(map(tuple, derive(page))))
        return [kind(*row) for row in rows]

    @cached_property
    def statements(self) -> list[Statement]:
        sentences = self.cached("sentences", lambda page: list(find_sentences(page)))
        return [Statement(self, number, own) for number, own in enumerate(sentences)]

    @cached_property
    def english_statements(self) -> list[Statement]:
        """For the rules that read grammar, which would only find nonsense in another language."""
        return [own for own in self.statements if own.block.number not in self.foreign_blocks]

    @cached_property
    def foreign_blocks(self) -> set[int]:
        foreign = (block.number for block in self.document.blocks if not is_english(block.prose))
        return self.cached("foreign", lambda _: set(foreign))

    @cached_property
    def glossary_blocks(self) -> list[Block]:
        """All of a glossary file, or what stands under a heading such as Glossary."""
        return self.document.blocks if "glossary" in self.roles else self.under(heads_a_glossary)

    def under(self, is_wanted: Callable[[str], object]) -> list[Block]:
        """The blocks under the headings whose text passes that test."""
        blocks = self.document.blocks
        headings = {b.number for b in blocks if b.kind == "heading" and is_wanted(b.text)}
        return [b for b in blocks if not headings.isdisjoint(b.section)] if headings else []


class Statement:
    """One sentence: `block.text[start:end]`, without the id or label that leads its block."""

    def __init__(self, page: Page, number: int, sentence: Sentence) -> None:
        """`number` is its index in `Page.statements`."""
        at, self.start, self.end, lead, self.mode, self.opening, self.in_scenario = sentence
        """`opening` is what it shares with the rest of its list, as after `The server must:`."""
        self.id, self.label = lead
        self.page, self.number, self.block = page, number, page.shown_blocks[at]
        self.is_binding = self.mode in ("required", "expected")
        self.claims_nothing = self.mode == "aside"
        self.text = self.block.text[self.start : self.end]
        self.prose = self.block.prose[self.start : self.end]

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

    def is_quoted(self, offset: int) -> bool:
        """Whether the word at `offset` is mentioned, not used."""
        found = QUOTATION.finditer(self.block.prose, max(0, self.start - 300), self.end + 300)
        return any(own.start() < offset < own.end() for own in found)

    def marked(self, *kinds: MarkKind) -> list[Mark]:
        """The marks that start in this sentence."""
        return [m for m in self.block.marks if m.kind in kinds and self.start <= m.start < self.end]

    def locate(self, start: int | None = None, end: int | None = None, label: str = "") -> Location:
        span = (self.start if start is None else start, self.end if end is None else end)
        return self.page.document.locate(self.block, *span, label)

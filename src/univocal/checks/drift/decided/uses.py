"""Where the prose uses a deprecated term. The rule and `fix` both start from here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from univocal.checks.drift.corpus.spellings import keeps_its_spelling
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.core.findings import Location
from univocal.decisions.forms import Form, Forms
from univocal.english.casing import Place, is_shouted, is_title_case, recased
from univocal.english.lists import word_set
from univocal.english.sentences import opens_sentence, sentence_around
from univocal.english.tagging import Token, tag_sentence
from univocal.markdown.model import Block, Document, Mark

_SUFFIXES = "|".join(sorted(word_set("decisions", "suffixes")))
# Inside a longer compound the word is part of another term, but not in "term-based".
_BEFORE = r"(?<![\w-])(?<!\w')"
_AFTER = rf"(?![\w+#])(?!'(?!s\b)\w)(?!-(?!(?:[a-z]{{3,}}ed|{_SUFFIXES})(?![\w-]))\w)"
_WIDEST_TABLE = 20
_TAG_REACH = 1000


@dataclass
class DeprecatedUse:
    document: Document
    block: Block
    start: int
    """In the block's text."""
    end: int
    form: Form
    use: Use

    @property
    def written(self) -> str:
        return self.use.text

    @property
    def location(self) -> Location:
        return self.document.locate(self.block, self.start, self.end)

    @cached_property
    def sentence(self) -> tuple[int, int]:
        return sentence_around(self.block.prose, self.start, self.end)

    @cached_property
    def place(self) -> Place:
        before, after = self.use.before, self.use.after
        is_label = self.block.kind == "heading" or len(self.block.text) < 60
        in_title = is_label and is_title_case(f"{before}\0{after}")
        is_loud = self.written.isupper() and is_shouted(before, after)
        # After a dash or a bracket a capital is the writer's choice, so a respelling keeps it.
        is_kept = self.form.is_respelling and self.written[1:].islower() and self.use.opens_sentence
        return Place(opens_sentence(before) or is_kept, in_title, is_loud)

    @cached_property
    def replacement(self) -> str | None:
        new = self.form.new
        if new is None or (self.form.is_about_case and not new.islower()):
            return new
        return recased(new, self.form.old, self.written, self.place)

    @cached_property
    def sides(self) -> tuple[str, str]:
        """The rest of its sentence."""
        start, end = self.sentence
        return self.block.prose[start : self.start], self.block.prose[self.end : end]

    @cached_property
    def tokens(self) -> list[Token]:
        """Those of its sentence."""
        return tag_sentence(self.block.text, self.block.prose, *self.sentence)

    @cached_property
    def tokens_before(self) -> list[Token]:
        return [token for token in self.tokens if token.end <= self.start]

    @cached_property
    def tokens_after(self) -> list[Token]:
        return [token for token in self.tokens if token.start >= self.end]

    @cached_property
    def source_before(self) -> str:
        """The file's text up to it, far enough back to hold a tag that is still open."""
        at = self.document.span(self.block, self.start, self.end)[0]
        return self.document.source[max(at - _TAG_REACH, 0) : at]

    @cached_property
    def marks(self) -> list[Mark]:
        return self.document.marks_over(self.block, self.start, self.end)

    @cached_property
    def row(self) -> list[Block]:
        """The cells of its row, if it is in a table."""
        return self._cells(self.block.number - _WIDEST_TABLE, self.block.row)

    @cached_property
    def column_header(self) -> str:
        block = self.block
        if block.kind != "cell" or not block.row:
            return ""
        # Most cells have a block, so the header is about this far back, or at the lead-in.
        first = block.number - block.row * (self.row[-1].column + 1) - _WIDEST_TABLE
        header = self._cells(block.parent + 1, 0) or self._cells(first, 0)
        return next((cell.text.strip() for cell in header if cell.column == self.block.column), "")

    @property
    def lead_in(self) -> str:
        """The text that introduces its list or table, or else the paragraph before its own."""
        block = self.block
        number = block.parent if block.group else block.number - 1
        return self.document.blocks[number].text if number >= 0 else ""

    def _cells(self, first: int, row: int) -> list[Block]:
        near = self.document.blocks[max(first, 0) : first + 2 * _WIDEST_TABLE]
        return [b for b in near if (b.kind, b.group, b.row) == ("cell", self.block.group, row)]


def find_uses(document: Document, file: FileWords, forms: Forms) -> Iterator[DeprecatedUse]:
    present = list(filter(file.prose.lower().__contains__, forms.deprecated))
    if not present or not file.is_english:
        return
    choice = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
    for found in re.finditer(f"{_BEFORE}(?:{choice}){_AFTER}", file.prose, re.I):
        use = Use(file, found.start(), found.end(), found[0])
        form = next(
            (f for f in forms.deprecated.get(use.text.lower(), ()) if f.fits(use.text)), None
        )
        is_prose = file.is_prose(use.start, use.end) or _is_quoted_alone(use)
        if form and is_prose and not _is_approved(use, form, forms):
            start = use.start - file.starts[use.block]
            block = document.blocks[use.block]
            deprecated = DeprecatedUse(document, block, start, start + len(use.text), form, use)
            if deprecated.replacement != use.text:
                yield deprecated


def _is_quoted_alone(use: Use) -> bool:
    return use.before[-1:] + use.after[:1] in ('""', "''")


def _is_approved(use: Use, form: Form, forms: Forms) -> bool:
    """Whether the use is part of a name, a canonical term, or one distinct from its own."""
    if form.term in forms.implied and keeps_its_spelling(use):
        return True
    longer = (term for term in forms.approved if len(term) > len(use.text))
    apart = forms.set_apart_from(form.canonical)
    return _is_within(use, [*longer, *apart], exactly=form.is_about_case)


def _is_within(use: Use, terms: Iterable[str], *, exactly: bool) -> bool:
    spell = str if exactly else str.lower
    written, prose = spell(use.text), use.file.prose
    for term in map(spell, terms):
        at = -1
        while (at := term.find(written, at + 1)) >= 0:
            start, end = use.start - at, use.start - at + len(term)
            is_whole = not prose[start - 1 : start].isalnum() and not prose[end : end + 1].isalnum()
            if start >= 0 and is_whole and spell(prose[start:end]) == term:
                return True
    return False

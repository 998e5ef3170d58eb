"""Where the prose uses a deprecated term. The rule and `fix` both start from here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from univocal.core.findings import Location
from univocal.corpus.deprecated.exemptions import why_it_is_kept
from univocal.corpus.uses import FileWords, Use
from univocal.documents.model import Block, Document
from univocal.language.casing import Place, is_title_case, recased
from univocal.language.lists import word_set
from univocal.language.sentences import opens_sentence, sentence_around
from univocal.project.decisions.forms import Form, Forms

_SUFFIXES = "|".join(sorted(word_set("decisions", "suffixes")))
# Inside a longer compound the word is part of another term, but not in "term-based".
_BEFORE = r"(?<![\w-])(?<!\w')"
_AFTER = rf"(?![\w+#])(?!'(?!s\b)\w)(?!-(?!(?:[a-z]{{3,}}ed|{_SUFFIXES})(?![\w-]))\w)"


class DeprecatedUse(NamedTuple):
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

    @property
    def sentence(self) -> tuple[int, int]:
        return sentence_around(self.block.prose, self.start, self.end)

    @property
    def place(self) -> Place:
        before, after = self.use.before, self.use.after
        is_label = self.block.kind == "heading" or len(self.block.text) < 60
        return Place(opens_sentence(before), is_label and is_title_case(f"{before}\0{after}"))

    @property
    def replacement(self) -> str | None:
        new = self.form.new
        if new is None or (self.form.is_about_case and not new.islower()):
            return new
        return recased(new, self.form.old, self.written, self.place)

    @property
    def kept_because(self) -> str | None:
        """Why the old term is right here, if it is."""
        if self.use.file.is_record:
            return "the file is a record, or a copied text"
        start, end = self.sentence
        sides = self.block.prose[start : self.start], self.block.prose[self.end : end]
        return why_it_is_kept(self.document, self.block, self.form, *sides)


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
    """Whether the use is part of a canonical term, or of one that is distinct from its own."""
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

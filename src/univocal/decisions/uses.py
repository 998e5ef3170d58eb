"""Where the prose uses a deprecated term. The rule and `fix` both start from here."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from univocal.decisions.forms import WORD_END, Form, Forms
from univocal.english.casing import is_shouted, is_title_case, recased
from univocal.english.detection import is_english
from univocal.english.sentences import opens_sentence, sentence_around
from univocal.markdown.model import Block, Document

# What makes a word part of a compound, a path, a file name, a call, a variable or a tag.
_JOINED_BEFORE = re.compile(r"(?:[\w\\@#$%<=\0-]|\w['(\[:]|\.|(?<!\w)/|[/.~][\w-]*/|:)\Z")
_JOINED_AFTER = re.compile(r"[\\=<>@\0]|[.:]\w|:[:/]|\((?!s\))|/(?![\w-])|/[\w-]+[/.]\w|'(?!s\b)\w")


class Use:
    """`block.text[start:end]`, with the rest of its sentence and the words that touch it."""

    def __init__(self, document: Document, block: Block, start: int, end: int, form: Form) -> None:
        self.document, self.block, self.form = document, block, form
        self.start, self.end = start, end
        self.written = block.text[start:end]
        self.location = document.locate(block, start, end)
        first, last = sentence_around(block.prose, start, end)
        self.sentence = block.text[first:last]
        self.before, self.after = block.prose[first:start], block.prose[end:last]
        previous = re.search(r"(\w[\w'-]*) \Z", self.before[-40:])
        following = re.match(r" (\w[\w'-]*)", self.after)
        self.previous_word = previous[1] if previous else ""
        self.next_word = following[1] if following else ""
        self.opens_sentence = opens_sentence(self.before)

    @cached_property
    def replacement(self) -> str | None:
        new, written = self.form.new, self.written
        if new is None or (self.form.is_about_case and not new.islower()):
            return new
        if written.isupper() and is_shouted(self.previous_word, self.next_word):
            return new.upper() if new.islower() else new
        is_label = self.block.kind == "heading" or len(self.block.text) < 60
        in_title = is_label and is_title_case(f"{self.before}\0{self.after}")
        return recased(new, self.form.old, written, opens=self.opens_sentence, in_title=in_title)


def find_uses(document: Document, forms: Forms) -> Iterator[Use]:
    prose = "\n".join(block.prose for block in document.blocks)
    present = sorted(filter(prose.lower().__contains__, forms.deprecated), key=len, reverse=True)
    if not present or not is_english(prose):
        return
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, present))}){WORD_END}", re.I)
    for block in document.blocks:
        for found in pattern.finditer(block.prose):
            start, end = found.span()
            before = block.prose[max(start - 60, 0) : start]
            if _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(block.prose, end):
                continue
            alike = forms.deprecated.get(found[0].lower(), ())
            if form := next((form for form in alike if form.fits(found[0])), None):
                use = Use(document, block, start, end, form)
                if use.replacement != use.written and not _is_within(use, forms.right_beside(form)):
                    yield use


def _is_within(use: Use, terms: Iterable[str]) -> bool:
    """Whether the use is one of these terms, or a part of one."""
    flags = 0 if use.form.is_about_case else re.I
    near = max(use.start - 120, 0), use.end + 120
    patterns = (rf"(?<!\w){re.escape(t)}(?!\w)" for t in terms if use.written.lower() in t.lower())
    found = (own for p in patterns for own in re.compile(p, flags).finditer(use.block.prose, *near))
    return any(own.start() <= use.start and use.end <= own.end() for own in found)

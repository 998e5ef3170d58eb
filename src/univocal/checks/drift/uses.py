"""One page's prose, and one use of a term in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.markdown.model import Document

# Of the Latin script, so that a name stands out in Chinese or Russian text.
TOKEN = lazy("[0-9A-Za-z_À-ÖØ-öø-\u024f][-0-9A-Za-z_À-ÖØ-öø-\u024f]*")
_NEIGHBOURS_A_SIDE = 3
_NEARBY = 60
# What makes a word part of a path, a file name, a call, a variable, a tag or a contraction.
_CODE_BEFORE = r"(?:[-\\@#$%<=\0]|[^\s.]\.|(?<!\S)[./]|[\w/:]:|[/.~][\w-]*/|\w[\['])\Z"
_CODE_AFTER = r"[-\\=>@\0<]|[.:]\w|::|\((?!s\))|/(?![\w-])|/[\w-]+(?:/|\.\w)|'t\b"

PageText = tuple[str, list[str], list[str]]
"""The prose, a block a line; each block's kind; and the words of code spans and host names."""


def text_of(document: Document) -> PageText:
    blocks = document.blocks
    marks = [(block.text, mark) for block in blocks for mark in block.marks]
    code = {text[mark.start : mark.end] for text, mark in marks if mark.kind == "code"}
    code.update(re.findall(r"://([\w.-]+)", " ".join(mark.target for _, mark in marks)))
    prose = "\n".join(block.prose for block in blocks)
    return prose, [block.kind for block in blocks], list(set(TOKEN.findall(" ".join(code))))


class Page:
    def __init__(self, path: str, text: PageText) -> None:
        self.path = path
        self.prose, self.kinds, self.code = text

    @cached_property
    def lines(self) -> list[str]:
        return self.prose.split("\n")

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.lines], initial=0))

    def find(self, text: str) -> Iterator[Use]:
        """The uses in prose of a word or phrase, written exactly so."""
        prose, start = self.prose, -1
        while (start := prose.find(text, start + 1)) >= 0:
            end = start + len(text)
            left, right = prose[start - 1 : start], prose[end : end + 1]
            is_free = left in " \n" and right in " \n,"
            if is_free or not (TOKEN.match(left) or TOKEN.match(right)):
                use = Use(self, start, end, text)
                if is_free or not use.is_code_or_mention:
                    yield use


class Use(NamedTuple):
    page: Page
    start: int
    end: int
    text: str

    @property
    def block(self) -> int:
        return bisect_right(self.page.starts, self.start) - 1

    @property
    def line(self) -> str:
        """The prose of its block."""
        return self.page.lines[self.block]

    @property
    def column(self) -> int:
        return self.start - self.page.starts[self.block]

    @property
    def is_in_running_text(self) -> bool:
        return self.page.kinds[self.block] not in ("heading", "cell")

    @property
    def before(self) -> str:
        """The nearest prose of its block on the left."""
        return self.page.prose[max(self.start - _NEARBY, 0) : self.start].rpartition("\n")[2]

    @property
    def after(self) -> str:
        return self.page.prose[self.end : self.end + _NEARBY].partition("\n")[0]

    @property
    def previous_word(self) -> str:
        """The word on the left as written, if only a space is between."""
        rest, _, gap = self.before.rpartition(" ")
        word = rest.rpartition(" ")[2].lstrip("(\"'")
        return word if not gap and word[-1:].isalnum() else ""

    @property
    def next_word(self) -> str:
        found = TOKEN.match(self.page.prose, self.end + 1, self.end + _NEARBY)
        return found[0] if found and self.page.prose[self.end] == " " else ""

    @property
    def neighbours(self) -> set[str]:
        """The three words on each side, less function words."""
        left = TOKEN.findall(self.before.lower())[-_NEIGHBOURS_A_SIDE:]
        right = TOKEN.findall(self.after.lower())[:_NEIGHBOURS_A_SIDE]
        return {*left, *right} - word_set("function-words")

    @property
    def is_code_or_mention(self) -> bool:
        """Code without its backticks, or a word that is quoted as a word."""
        before, after = self.before, self.after
        return bool(
            before[-1:] + after[:1] in ('""', "''", "{}", "//", "::")
            or (before[-1:] != " " and re.search(_CODE_BEFORE, before))
            or re.match(_CODE_AFTER, after)
        )

    @property
    def has_a_chosen_capital(self) -> bool:
        """One that neither a title nor the start of a sentence explains."""
        return self.text[0].isupper() and self.previous_word.islower() and self.is_in_running_text

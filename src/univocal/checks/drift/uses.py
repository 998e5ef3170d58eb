"""One page's prose, and one use of a term in it."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.markdown.model import Document

# Of the Latin script, so that a name stands out in Chinese or Russian text.
TOKEN = lazy("[0-9A-Za-z_À-ÖØ-öø-\u024f][-0-9A-Za-z_À-ÖØ-öø-\u024f]*")
# For UTF-8: a space for what no token holds, but the first bytes of the accented letters stay.
_SPACES = re.sub(rb"[^-\w\xc3-\xc9]", b" ", bytes(range(256)))
_NEIGHBOURS_A_SIDE = 3
_NEARBY = 60
# What makes a word part of a path, a file name, a call, a variable, a tag or a contraction.
_CODE_BEFORE = r"(?:[-\\@#$%<=\0]|[^\s.]\.|(?<!\S)[./]|[\w/:]:|[/.~][\w-]*/|\w[\['])\Z"
_CODE_AFTER = r"[-\\=>@\0<]|[.:]\w|::|\((?!s\))|/(?![\w-])|/[\w-]+(?:/|\.\w)|'t\b"

PageText = tuple[str, bytes]
"""The prose, a block a line; and for each block, whether it is running text."""


def words_in(text: str) -> list[str]:
    """What `TOKEN` finds, several times as fast where no letter has an accent."""
    spaced = text.encode(errors="replace").translate(_SPACES)
    if not spaced.isascii():
        return TOKEN.findall(text)
    return re.sub("-(?<![^ ]-)-*", "", spaced.decode()).split()


def text_of(document: Document) -> PageText:
    prose = "\n".join([block.prose for block in document.blocks])
    return prose, bytes([block.kind not in ("heading", "cell") for block in document.blocks])


class Page:
    def __init__(self, text: PageText) -> None:
        self.prose, self.is_running_text = text

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.prose.split("\n")], initial=0))

    @cached_property
    def folded(self) -> bytes:
        return self.prose.encode(errors="replace").lower()

    def find(self, path: str, text: str, most: int) -> "list[Use]":
        """The uses in prose of a word or phrase, written exactly so."""
        uses: list[Use] = []
        prose, start, opening, line = self.prose, -1, -1, ""
        while len(uses) < most and (start := prose.find(text, start + 1)) >= 0:
            end = start + len(text)
            left, right = prose[start - 1 : start], prose[end : end + 1]
            is_free = left in " \n" and right in " \n,"
            if is_free or not (TOKEN.match(left) or TOKEN.match(right)):
                if start > opening + len(line):
                    opening, closing = prose.rfind("\n", 0, start) + 1, prose.find("\n", end)
                    line = prose[opening : closing if closing > 0 else None]
                use = Use(path, start, text, line, start - opening, self)
                if is_free or not use.is_code_or_mention:
                    uses.append(use)
        return uses


class Use(NamedTuple):
    """Uses sort in corpus order."""

    path: str
    start: int
    text: str
    line: str
    """The prose of its block."""
    column: int
    page: Page

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def block(self) -> int:
        return bisect_right(self.page.starts, self.start) - 1

    @property
    def is_in_running_text(self) -> bool:
        return bool(self.page.is_running_text[self.block])

    @property
    def before(self) -> str:
        """The nearest prose of its block on the left."""
        return self.line[max(self.column - _NEARBY, 0) : self.column]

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
        found = TOKEN.match(after := self.after, 1)
        return found[0] if found and after[0] == " " else ""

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
        is_enclosed = before[-1:] + after[:1] in ('""', "''", "{}", "//", "::")
        follows_code = before[-1:] != " " and re.search(_CODE_BEFORE, before)
        return bool(is_enclosed or follows_code or re.match(_CODE_AFTER, after))

    @property
    def has_a_chosen_capital(self) -> bool:
        """One that neither a title nor the start of a sentence explains."""
        return self.text[0].isupper() and self.previous_word.islower() and self.is_in_running_text

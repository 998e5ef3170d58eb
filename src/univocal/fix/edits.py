"""The edits that replace one use: the term, its article and its possessive."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.drift.decided.markup import WRAP, stale_article
from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english import inflection as english
from univocal.fix.model import Splice


class Edit(NamedTuple):
    use: DeprecatedUse
    in_text: list[Splice]
    """What a reader should see change, in the block's text."""
    in_source: list[Splice]

    @property
    def extent(self) -> tuple[int, int]:
        return min(s.start for s in self.in_source), max(s.end for s in self.in_source)


def edit_for(use: DeprecatedUse, new: str) -> Edit:
    in_text = [*_article(use, new), Splice(use.start, use.end, new), *_possessive(use, new)]
    return Edit(use, in_text, [part for splice in in_text for part in _in_source(use, splice)])


def _article(use: DeprecatedUse, new: str) -> Iterator[Splice]:
    if extent := stale_article(use, new):
        written, wanted = use.block.text[slice(*extent)], english.article(use.form.new or new)
        if written[0].isupper():
            wanted = wanted.upper() if use.place.is_shouted else wanted.capitalize()
        yield Splice(*extent, wanted)


def _possessive(use: DeprecatedUse, new: str) -> Iterator[Splice]:
    """A plural in s takes an apostrophe alone, and every other form takes 's."""
    after, ends_in_s = use.use.after, new.lower().endswith("s")
    if re.match(r"'[sS]\b", after):
        if ends_in_s and english.ending(use.form.new or new) == "s":
            yield Splice(use.end + 1, use.end + 2, "")
    elif re.match(r"'(?!\w)", after) and use.written[-1] in "sS" and not ends_in_s:
        start, end = use.document.span(use.block, use.end, use.end + 1)
        yield Splice(use.end, use.end + 1, use.document.source[start:end] + "s")


def _in_source(use: DeprecatedUse, splice: Splice) -> list[Splice]:
    source = use.document.source
    start, end = use.document.span(use.block, splice.start, splice.end)
    wraps = list(WRAP.finditer(source, start, end))
    if len(wraps) != 1:
        return [Splice(start, end, splice.text)]
    return _around_wrap(use, Splice(start, end, splice.text), wraps[0])


def _around_wrap(use: DeprecatedUse, splice: Splice, wrap: re.Match[str]) -> list[Splice]:
    """Keep the line break: between two of the new words, or else before the only one."""
    source, (start, end, new) = use.document.source, splice
    words = new.split(" ")
    if len(words) > 1:
        cut = min(len(source[start : wrap.start()].split()), len(words) - 1)
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        return [Splice(start, wrap.start(), first), Splice(wrap.end(), end, second)]
    if use.start > 1 and use.block.text[use.start - 1] == " ":
        previous_end = use.document.span(use.block, use.start - 2, use.start - 1)[1]
        if re.fullmatch(r"\S* ", source[previous_end:start]):
            return [Splice(start - 1, wrap.start(), ""), Splice(wrap.end(), end, new)]
    return [splice]

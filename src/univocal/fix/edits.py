"""The edits that replace one use: the term, its article and its possessive."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.corpus.deprecated.uses import DeprecatedUse
from univocal.fix.doubts import is_in_link
from univocal.fix.model import Splice, UnsafeError
from univocal.language import inflection as english
from univocal.project.decisions.forms import straight

_ARTICLE = re.compile(r"""(?<![^\s("'])(an?) [("']?\Z""", re.I)
_WRAP = re.compile(r"[ \t]?\n[ \t>]*")
_SPACE = re.compile(r"[^\S\n]+")


class Edit(NamedTuple):
    use: DeprecatedUse
    in_text: list[Splice]
    """What a reader should see change, in the block's text."""
    in_source: list[Splice]

    @property
    def extent(self) -> tuple[int, int]:
        return min(s.start for s in self.in_source), max(s.end for s in self.in_source)


def edit_for(use: DeprecatedUse, new: str) -> Edit:
    """Raises UnsafeError."""
    in_text = [*_article(use, new), Splice(use.start, use.end, new), *_possessive(use, new)]
    return Edit(use, in_text, [part for splice in in_text for part in _in_source(use, splice)])


def _article(use: DeprecatedUse, new: str) -> Iterator[Splice]:
    before = use.use.before
    found = _ARTICLE.search(before)
    # Where the opening stays, the writer knows best how it sounds: "a SQL", "an SQL".
    if found is None or new[:3].lower() == use.written[:3].lower() or use.form.is_about_case:
        return
    written, wanted = found[1], english.article(use.form.new or new)
    follows_a_word = before[: found.start()].rstrip()[-1:].isalnum()
    if written.lower() == wanted or (written == "A" and follows_a_word and not _is_title(use)):
        return  # In "plan A repo" it is a letter.
    start = use.start - len(found[0])
    if is_in_link(use, start, start + len(written)):
        raise UnsafeError("its article is in the text of a link")
    is_shouted = written == "AN" or (written == "A" and new.isupper() and use.written.isupper())
    if written[0].isupper():
        wanted = wanted.upper() if is_shouted and use.form.old.islower() else wanted.capitalize()
    yield Splice(start, start + len(written), wanted)


def _is_title(use: DeprecatedUse) -> bool:
    return use.written[0].isupper() and (use.place.in_title or use.block.text.isupper())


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
    plain = straight(_SPACE.sub(" ", _WRAP.sub(" ", source[start:end])))
    if plain != use.block.text[splice.start : splice.end] or "  \n" in source[start:end]:
        raise UnsafeError("it spans markup")
    marks = use.document.marks_over(use.block, splice.start, splice.end)
    if any(splice.start < at < splice.end for m in marks for at in (m.start, m.end)):
        raise UnsafeError("it spans markup")
    wraps = list(_WRAP.finditer(source, start, end))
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

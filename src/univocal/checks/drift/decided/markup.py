"""Uses that are bound up with markup: links, labels, placeholders and the file's syntax."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.core.wording import quoted
from univocal.decisions.forms import straight
from univocal.english import inflection as english

WRAP = re.compile(r"[ \t]?\n[ \t>]*")
_SPACE = re.compile(r"[^\S\n]+")
_ARTICLE = re.compile(r"""(?<![^\s("'])(an?) [("']?\Z""", re.I)
_OPEN_HTML_LINK = re.compile(r"<a\s[^>]*href[^>]*>(?:(?!</a>|\n\n).)*\Z", re.S | re.I)
_OPEN_BRACKET = re.compile(r"(?:\[[^\[\]]*|\{[^{}]*|<(?! )[^<>]*)\Z")
_CLOSING = {"[": "]", "{": "}", "<": ">"}
_REACH = 600


def in_markup(use: DeprecatedUse) -> str | None:
    if _is_in_link(use, use.start, use.end):
        return "it is in the text of a link"
    words = use.use
    opening = _OPEN_BRACKET.search(words.before)
    is_bracketed = opening and _CLOSING[opening[0][0]] in words.after
    if is_bracketed or words.before.endswith("^") or re.match(r"\)=|::", words.after):
        return "it may be a link, a label or a placeholder"
    if _spans_markup(use, use.start, use.end):
        return "it spans markup"
    new = use.replacement or use.written
    if article := stale_article(use, new):
        if _is_in_link(use, *article):
            return "its article is in the text of a link"
        if _spans_markup(use, *article):
            return "it spans markup"
    return _unwritable(use, new)


def stale_article(use: DeprecatedUse, new: str) -> tuple[int, int] | None:
    """The extent of an "a" or "an" before the use that does not suit `new`."""
    before = use.use.before
    found = _ARTICLE.search(before)
    # Where the opening stays, the writer knows best how it sounds: "a SQL", "an SQL".
    if found is None or new[:3].lower() == use.written[:3].lower() or use.form.is_about_case:
        return None
    follows_a_word = before[: found.start()].rstrip()[-1:].isalnum()
    is_title = use.written[0].isupper() and (use.place.in_title or use.place.is_shouted)
    is_letter = found[1] == "A" and follows_a_word and not is_title  # As in "plan A repo".
    if is_letter or found[1].lower() == english.article(use.form.new or new):
        return None
    start = use.start - len(found[0])
    return start, start + len(found[1])


def _is_in_link(use: DeprecatedUse, start: int, end: int) -> bool:
    if any(m.kind in ("link", "wikilink") for m in use.document.marks_over(use.block, start, end)):
        return True
    at = use.document.span(use.block, start, end)[0]
    return _OPEN_HTML_LINK.search(use.document.source[max(at - _REACH, 0) : at]) is not None


def _spans_markup(use: DeprecatedUse, start: int, end: int) -> bool:
    source = use.document.source[slice(*use.document.span(use.block, start, end))]
    plain = straight(_SPACE.sub(" ", WRAP.sub(" ", source)))
    if plain != use.block.text[start:end] or "  \n" in source:
        return True
    marks = use.document.marks_over(use.block, start, end)
    return any(start < at < end for mark in marks for at in (mark.start, mark.end))


def _unwritable(use: DeprecatedUse, new: str) -> str | None:
    document = use.document
    try:
        new.encode(document.encoding)
    except UnicodeEncodeError as error:
        return f"the file's encoding, {document.encoding}, has no {quoted(new[error.start])}"
    if use.block.kind == "description":
        start = document.span(use.block, 0, 1)[0]
        quote = document.source[start - 1]
        if quote in new if quote in "'\"" else re.search(": | #", new):
            return "the new term would break the frontmatter"
    if use.block.kind == "cell" and "|" in new:
        return "the new term would change the markup"
    return None

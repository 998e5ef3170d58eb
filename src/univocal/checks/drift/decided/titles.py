"""Headings and labels that something depends on, and the words that refer to them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property

from univocal.checks.drift.decided.anchors import Anchors
from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english.lists import lines
from univocal.markdown.anchors import slug
from univocal.project.project import Project

_FIXED = re.compile(
    rf"\W*(?:{'|'.join(lines('decisions', 'titles of layouts'))})\b(?=\s*(?:[:(*\d]|\Z))", re.I
)
# What comes before a title's own words: "2.1", "Requirement:", "REQ-3 -".
_PREFIX = re.compile(r"\W*(?:[\d.]+ |[\w. -]{1,24}?(?::| [-–—]) )?")
_PARTS = "|".join(lines("decisions", "parts of a page"))
_BEFORE_A_TITLE = re.compile(rf"(?:\b(?:see|under|{_PARTS}):?|§) ?[*_]*\Z", re.I)
_AFTER_A_TITLE = re.compile(rf"[*_]* (?:{_PARTS})\b", re.I)
_OPENING = re.compile(r"""(?:["'`“‘«\[]|`[\w/.-]+:|`[^`<]*<)(?:#+ |\*\*)?(?:[\w. -]{1,24}: )?\Z""")
_CLOSING = re.compile(r"""(?:\*\*)?[:.,]?(?:["'`”’»\]|]|>`)""")
_PARSED = re.compile(r"""\S.*(?:#(?: |\\s[*+]?)|\*\\?\*)(?:[\w. -]{1,24}: )?\Z""")
_SIDE = 60


class Titles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._anchors = Anchors(project)
        self._texts_with = cache(self._find_texts_with)
        self._named_in = cache(self._find_naming)

    def obstacle(self, use: DeprecatedUse) -> str | None:
        """Why the title that holds this use, or that it refers to, must stay."""
        block, path = use.block, use.document.path
        if block.kind == "heading":
            kind, title = "heading", block.text
        elif label := _label(use):
            kind, title = "entry", label
        else:
            return self._as_reference(use)
        fixed = _FIXED.match(title)
        is_laid_out = self._project.roles(path) or "template" in path.lower()
        if fixed and use.start < fixed.end() and is_laid_out:
            return "the tools of a spec layout look for these words"
        new = title[: use.start] + (use.replacement or use.written) + title[use.end :]
        if slug(new) != slug(title):
            if source := self._anchors.linked_from(path, title):
                return f"{source} links to this {kind}"
            slugs = (slug(b.text) for b in use.document.blocks if b.kind == "heading")
            if (source := self._anchors.linked_from(path, new)) and slug(new) in slugs:
                return f"the heading would equal another, which {source} links to"
        if source := self._named_in(path, title, use.start, use.written, kind):
            return f"{source} names this {kind}"
        return self._as_reference(use) if kind == "entry" else None

    def _find_naming(self, path: str, title: str, at: int, word: str, kind: str) -> str | None:
        """A file that quotes the title, or a program that looks for it."""
        names = {title.strip(" :."), _own_words(title, at)}
        for source, text in self._texts_with(word.lower().split()[0]):
            is_page = source in self._pages
            for name in names:
                for before, after in _occurrences(name, text):
                    if source != path and not is_page and _PARSED.search(before):
                        return source
                    is_telling = " " in name or (source == path and kind == "heading")
                    if _is_reference(before, after, is_telling=is_telling):
                        return source
                    # A delta must repeat the header of the requirement that it changes.
                    is_header = re.search(r"^#+ Requirement: *\Z", before, re.I)
                    if is_header and source != path and kind == "heading":
                        return source
            anchor = re.escape(slug(title))
            keyed = (
                rf"""[?&]id={anchor}(?![\w-])|\]\[{anchor}\]|\{{\w*ref\}}`(?:[^`]*<)?{anchor}[`>]"""
            )
            if kind == "heading" and slug(title) in text and re.search(keyed, text):
                return source
        return None

    def _as_reference(self, use: DeprecatedUse) -> str | None:
        text, word = use.block.text, use.written.lower()
        near = text[max(use.start - 2 * _SIDE, 0) : use.end + 2 * _SIDE]
        if not use.marks and not re.search(rf"\b(?:see|under|{_PARTS})\b|§", near, re.I):
            return None
        for name in filter(lambda name: word in name, self._headings):
            start = use.start - name.index(word)
            end = start + len(name)
            if start < 0 or text[start:end].lower() != name or text[start:end].islower():
                continue
            is_marked = any(0 < m.start == start and m.end == end for m in use.marks)
            if (is_marked and " " in name) or _has_cue(text[:start][-_SIDE:], text[end:][:_SIDE]):
                return "it may name a heading"
        return None

    @cached_property
    def _headings(self) -> set[str]:
        documents = self._project.documents(self._project.markdown)
        titles = (b.text for document in documents for b in document.blocks if b.kind == "heading")
        return {name.lower() for t in titles for name in (t.strip(), _own_words(t, len(t)))}

    @cached_property
    def _pages(self) -> frozenset[str]:
        return frozenset(self._project.markdown)

    def _find_texts_with(self, word: str) -> list[tuple[str, str]]:
        texts = self._anchors.texts
        return [
            (p, text) for p, text in texts if word in text.lower() and "/.univocal/" not in f"/{p}"
        ]


def is_entry_for(entry: DeprecatedUse, heading: DeprecatedUse) -> bool:
    """Whether a list item repeats the whole of a later heading, without linking to it."""
    if (entry.block.kind, heading.block.kind) != ("item", "heading") or entry.marks:
        return False
    title, start = heading.block.text, entry.start - heading.start
    is_earlier = entry.block.number < heading.block.number
    return is_earlier and start >= 0 and entry.block.text.startswith(title, start)


def _label(use: DeprecatedUse) -> str | None:
    """The words that open its block in bold or before a colon, if it is among them."""
    text = use.block.text
    ends = [m.end for m in use.block.marks[:1] if m.kind == "strong" and m.start == 0]
    if not ends and (field := re.match(r"[A-Z][\w-]*(?: [\w-]+){0,2}(?=: )", text)):
        ends = [field.end()]
    if not ends and use.block.kind == "cell" and not use.block.row:
        ends = [len(text)]
    return next((text[:end] for end in ends if use.end <= end), None)


def _own_words(title: str, at: int) -> str:
    """Without its number or kind, unless offset `at` is in those."""
    prefix = _PREFIX.match(title)
    return title[prefix.end() if prefix and prefix.end() <= at else 0 :].strip(" :.")


def _occurrences(name: str, text: str) -> Iterator[tuple[str, str]]:
    """The rest of the line on each side. A line break may stand for a space."""
    words = r"\s+".join(map(re.escape, name.split()))
    for found in re.finditer(rf"{words}(?![\w-])", text):
        before = text[max(found.start() - _SIDE, 0) : found.start()].rpartition("\n")[2]
        if not before[-1:].isalnum():
            yield before, text[found.end() : found.end() + _SIDE].partition("\n")[0]


def _is_reference(before: str, after: str, *, is_telling: bool) -> bool:
    """One word in quotation marks may be anything, so it is `is_telling` only near its title."""
    if _has_cue(before.rstrip("\"'`“‘"), after.lstrip("\"'`”’")):
        return not before.startswith("#")
    opening = _OPENING.search(before)
    if opening and _CLOSING.match(after) and not after.startswith("]("):
        return is_telling or "#" in opening[0] or "*" in opening[0] or before.endswith("[")
    is_marked = re.search(r"[a-z][,:]? \(?[*_]{1,2}\Z", before) and after.startswith(("*", "_"))
    return is_telling and bool(is_marked)


def _has_cue(before: str, after: str) -> bool:
    return bool(_BEFORE_A_TITLE.search(before) or _AFTER_A_TITLE.match(after))

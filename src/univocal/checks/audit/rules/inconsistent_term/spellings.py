"""Identifiers that code spans write both as `snake_case` and as `camelCase`."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Location
from univocal.markdown.model import Span

_IDENTIFIER = re.compile(
    r"(?<![\w./$-])[a-z][a-z\d]*+(?:(?:_[a-z\d]+)+|(?:[A-Z][a-z\d]+)+)(?![\w/-]|\.[a-z]{1,4}\b)"
)

_ASIDES = frozenset(("disowned", "past", "aside"))


def rival_spellings(pages: list[Page]) -> Iterator[tuple[str, list[Location], list[Location]]]:
    """An identifier's key, then the uses of its rarest spelling and those of its commonest."""
    uses: dict[str, dict[str, list[tuple[Page, Span]]]] = {}
    for page in pages:
        for name, source in page.cached("identifiers", _identifiers):
            uses.setdefault(_key(name), {}).setdefault(name, []).append((page, source))
    rivals = {key: spellings for key, spellings in uses.items() if len(spellings) > 1}
    related = {key for page in pages if rivals for key in page.cached("related", _related_keys)}
    for key, spellings in rivals.items():
        if key not in related:
            places = [
                [page.document.locate_bytes(source, name) for page, source in found]
                for name, found in sorted(spellings.items())
            ]
            places.sort(key=len)
            yield key, places[0], places[-1]


def _key(name: str) -> str:
    return name.replace("_", "").lower()


def _identifiers(page: Page) -> list[tuple[str, Span]]:
    """Each with the bytes of its code span. An aside may well quote a former spelling."""
    return [
        (name, mark.source)
        for block in page.document.blocks
        if block.marks and _ASIDES.isdisjoint(page.kinds_over(block))
        for mark in block.marked("code")
        for name in _IDENTIFIER.findall(block.text[mark.start : mark.end])
    ]


def _related_keys(page: Page) -> set[str]:
    """Those that one paragraph, bullet or row spells both ways."""
    related: set[str] = set()
    for blocks in [*page.rows.values(), *([b] for b in page.document.blocks if b.marks)]:
        text = " ".join(block.text for block in blocks)
        names = set(_IDENTIFIER.findall(text)) if "_" in text else set()
        snakes = {name for name in names if "_" in name}
        related |= set(map(_key, snakes)) & set(map(_key, names - snakes))
    return related

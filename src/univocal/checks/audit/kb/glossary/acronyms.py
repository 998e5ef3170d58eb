"""Acronyms, and the words that they stand for."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.glossary.definitions import Definition
from univocal.checks.audit.kb.page import Page

_ACRONYM = r"[A-Z][A-Z\d&]{1,7}s?"
_EXPANSION = re.compile(
    rf"\b(?P<short>{_ACRONYM}) \((?P<long>[^()]{{4,80}})\)"
    rf"|\((?:the |or )?\"?(?P<after>{_ACRONYM})\"?[),;]"
)


def expansions(page: Page) -> Iterator[Definition]:
    """Acronyms spelled out, either way round. The names are the short form, then the long."""
    for block in page.document.blocks:
        for found in _EXPANSION.finditer(block.text) if "(" in block.text else ():
            group = "short" if found["short"] else "after"
            short = found[group].removesuffix("s")
            before = block.text[max(0, found.start() - 120) : found.start()]
            long = found["long"] or _spelled_at_end(before, short)
            yield Definition(page, block, *found.span(group), (short, long), long)


def spells(short: str, long: str) -> bool:
    """Whether the letters of `short` stand in order in `long`, from its first."""
    letters = iter(long.lower())
    return long[:1].lower() == short[:1].lower() and all(
        c in letters for c in short.lower() if c.isalpha()
    )


def _spelled_at_end(text: str, short: str) -> str:
    words = text.split()
    by_initials = words[-len(short) :]
    if "".join(word[0] for word in by_initials).lower() == short.lower():
        return " ".join(by_initials)
    candidates = (" ".join(words[-count:]) for count in range(1, len(short) + 3))
    return next((long for long in candidates if spells(short, long)), "")

"""Deprecated terms in fenced Markdown, such as a prompt, which `fix` lists and never changes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.decided.uses import find_uses
from univocal.decisions.forms import Forms
from univocal.markdown.model import Document, Span
from univocal.markdown.parse import parse_file

_OPENING = re.compile(r"\s*(?:`{3,}|~{3,}) *(?:markdown|mdx?|prompt)\b.*\n", re.I)


def fenced_uses(document: Document, forms: Forms) -> Iterator[Span]:
    for start, end in document.fences:
        if opening := _OPENING.match(document.source, start, end):
            inner = parse_file(document.path, document.source[opening.end() : end].encode())
            for use in find_uses(inner, FileWords.of(inner), forms):
                first, last = inner.span(use.block, use.start, use.end)
                yield opening.end() + first, opening.end() + last

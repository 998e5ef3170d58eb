"""The lines that the pending change rewrote, each with what it said before."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.core.patterns import lazy
from univocal.facts.removals import Removals
from univocal.markdown.model import Document
from univocal.project.project import Project
from univocal.repo.tree import Overlay

TOKEN = lazy(r"\w+(?:[.,]\d+)*")
_LEAST_LIKENESS = 0.33
# Pairing is quadratic, and a passage of this size was written anew.
_MOST_PAIRS = 2500
_LONGEST_LINE = 2000


class Edit(NamedTuple):
    document: Document
    start: int
    """Where the new line starts in today's source."""
    old: str
    new: str


def pending_edits(project: Project, change: Removals) -> Iterator[Edit]:
    """Today's side is the project's own, which may be an editor's unsaved text."""
    assert project.git
    is_unsaved = isinstance(project.tree, Overlay) and not project.options.hook
    formers = {path: path for path in (project.markdown if is_unsaved else ())} | change.pages
    paths = [path for path in formers if project.is_markdown(path) and path in project.tree.files]
    names = [f"{change.base}:{project.git.prefix}{formers[path]}" for path in paths]
    befores = dict(zip(paths, project.git.blobs(names) if names else (), strict=True))
    for path, content in project.tree.read_many(paths):
        if befores[path] == content or not _loses_a_line(befores[path] or b"", content):
            continue
        now, before = project.document(path), project.document_at(change.base, formers[path])
        if now and before:
            yield from _edits(before, now)


def likeness(one: str, other: str) -> float:
    """The share of their words that both have. Any number is as good as another."""
    a, b = (set(TOKEN.findall(re.sub(r"\d+", "0", text.lower()))) for text in (one, other))
    return len(a & b) / (len(a | b) or 1)


def _loses_a_line(before: bytes, now: bytes) -> bool:
    rest = iter(now.splitlines())
    return not all(line in rest for line in before.splitlines())


def _edits(before: Document, now: Document) -> Iterator[Edit]:
    from difflib import SequenceMatcher

    old, new = before.source.split("\n"), now.source.split("\n")
    for _, first, last, start, end in SequenceMatcher(None, old, new).get_opcodes():
        pairs = list(zip(range(first, last), range(start, end), strict=False))
        if old[first:last] == new[start:end]:
            continue
        if (last - first) * (end - start) <= _MOST_PAIRS:
            pairs = [(i, j) for i in range(first, last) for j in range(start, end)]
        short = ((i, j) for i, j in pairs if len(old[i]) + len(new[j]) < 2 * _LONGEST_LINE)
        ranked = sorted((-likeness(old[i], new[j]), i, j) for i, j in short)
        # Rows that differ only in their numbers pair off in order. A line that stays is no edit.
        used_old = {i for i in range(first, last) if old[i] in new[start:end]}
        used_new = {j for j in range(start, end) if new[j] in old[first:last]}
        for unlikeness, i, j in ranked:
            if -unlikeness >= _LEAST_LIKENESS and i not in used_old and j not in used_new:
                used_old.add(i)
                used_new.add(j)
                yield Edit(now, sum(map(len, new[:j])) + j, old[i], new[j])

"""Which sections go into a request."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from math import hypot, log
from typing import NamedTuple

from univocal.english.words import FUNCTION_WORDS, lemma
from univocal.markdown.model import Document
from univocal.project.project import Project
from univocal.project.scopes import find_scopes

_NEIGHBOURS = 10
# Of the budget, so that there is room left for what the first sections may conflict with.
_GLOSSARY_SHARE, _FOCUS_SHARE = 0.2, 0.7
CHARACTERS_A_TOKEN = 3.5
"""Markdown with code in it takes more tokens than plain English."""
_LONGEST = 6_000
_WORD = re.compile(r"[^\W\d_][\w-]+")


class Section(NamedTuple):
    path: str
    line: int
    text: str
    """Whole lines of the source."""

    @property
    def tokens(self) -> int:
        """With the tag that goes around it."""
        return tokens_of(f"{self.text}{self.path}") + 12


def tokens_of(text: str) -> int:
    return round(len(text.encode(errors="replace")) / CHARACTERS_A_TOKEN)


class Selection(NamedTuple):
    sent: list[Section]
    left_out: list[Section]
    changed: frozenset[Section] = frozenset()
    """Those to look at first, when the scope is not sent whole."""


def select(project: Project, paths: list[str], budget: int) -> Selection:
    sections = list(_current_sections(project, paths))
    scope = [section for section in sections if project.is_wanted([section.path])]
    if not scope:
        return Selection([], [])
    glossary = [section for section in sections if "glossary" in project.roles(section.path)]
    is_small = sum(section.tokens for section in {*scope, *glossary}) <= budget
    changed = [] if is_small else list(_changed(project, scope))
    # With no change to go by: a knowledge base and specs, then other layouts, then the rest.
    ranks = {path: 2 - own.is_kb for own in find_scopes(project) for path in own.paths}
    focus = changed or sorted(scope, key=lambda section: ranks.get(section.path, 3))
    chosen: set[Section] = set()

    def take(wanted: Iterable[Section], share: float = 1) -> None:
        room = budget * share - sum(section.tokens for section in chosen)
        for section in wanted:
            if section not in chosen and section.tokens <= room:
                chosen.add(section)
                room -= section.tokens

    take(glossary, 1 if is_small else _GLOSSARY_SHARE)
    take(focus, 1 if is_small else _FOCUS_SHARE)
    # A folder bounds the question. A file is compared with the rest of the project.
    others = scope if project.options.bounds else sections
    if not chosen.issuperset(others):
        nearest = _nearest([section for section in focus if section in chosen], others)
        take(filter(None, chain.from_iterable(zip_longest(*nearest))))
        take(focus)
    sent = [section for section in sections if section in chosen]
    left_out = [section for section in others if section not in chosen]
    return Selection(sent, left_out, frozenset(changed) & chosen)


def _current_sections(project: Project, paths: list[str]) -> Iterator[Section]:
    """A copy of a file is sent once, under its named path if it has one."""
    paths = [path for path in paths if project.status(path) != "record"]
    documents = sorted(project.documents(paths), key=lambda d: not project.is_wanted([d.path]))
    originals = {document.digest: document for document in reversed(documents)}
    for document in sorted(originals.values(), key=lambda document: document.path):
        yield from (section for section in sections_of(document) if section.text.strip())


def _changed(project: Project, scope: list[Section]) -> Iterator[Section]:
    paths = {s.path for s in scope if s.path in project.changed_on_disk}
    before = {path: project.before_change(path) for path in paths}
    known = {s.text.strip() for old in before.values() if old for s in sections_of(old)}
    return (s for s in scope if s.path in paths and s.text.strip() not in known)


def sections_of(document: Document) -> Iterator[Section]:
    """A long section is cut at a blank line, or in a long table at any line."""
    headings = {document.locate(b, 0, 1).line for b in document.blocks if b.kind == "heading"}
    first, text = 1, ""
    for number, line in enumerate(re.findall(r".*\n|.+", document.source), 1):
        if number in headings or len(text) > _LONGEST * (1 if text.endswith("\n\n") else 2):
            yield Section(document.path, first, text)
            first, text = number, ""
        text += line
    yield Section(document.path, first, text)


def _nearest(focus: list[Section], sections: list[Section]) -> Iterator[list[Section]]:
    """By TF-IDF, which finds the other side of a conflict as often as embeddings do."""
    words = (
        (w for w in _WORD.findall(s.text.lower()) if w not in FUNCTION_WORDS) for s in sections
    )
    counts = [Counter(map(lemma, own)) for own in words]
    spread = Counter(word for own in counts for word in own)
    weights: dict[Section, dict[str, float]] = {}
    holders: dict[str, list[tuple[int, float]]] = {}
    for number, own in enumerate(counts):
        raw = {w: (1 + log(n)) * log(1 + len(sections) / spread[w]) for w, n in own.items()}
        weights[sections[number]], length = raw, hypot(*raw.values())
        for word, weight in raw.items():
            holders.setdefault(word, []).append((number, weight / length))
    for section in focus:
        scores: dict[int, float] = {}
        for word, weight in weights[section].items():
            for number, other in holders[word]:
                scores[number] = scores.get(number, 0) + weight * other
        ranked = (sections[n] for n in sorted(scores, key=lambda n: (-scores[n], n)))
        yield [other for other in ranked if other.text != section.text][:_NEIGHBOURS]

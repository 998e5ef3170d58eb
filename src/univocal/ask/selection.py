"""Which sections go into a request."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from univocal.ask.sections import Neighbours, Section, sections_of
from univocal.project.project import Project
from univocal.project.scopes import find_scopes

_NEIGHBOURS = 10
# Of the budget, so that there is room left for what the first sections may conflict with.
_GLOSSARY_SHARE, _FOCUS_SHARE = 0.2, 0.7


class Selection(NamedTuple):
    sent: list[Section]
    left_out: list[Section]
    changed: frozenset[Section] = frozenset()
    """Those to look at first, when the scope is not sent whole."""


class _Purse:
    def __init__(self, budget: int) -> None:
        self._budget, self._spent = budget, 0
        self.chosen: set[Section] = set()

    def take(self, sections: Iterable[Section], share: float = 1) -> None:
        for section in sections:
            if section not in self.chosen and self._spent + section.tokens <= self._budget * share:
                self.chosen.add(section)
                self._spent += section.tokens


def select(project: Project, budget: int) -> Selection:
    sections = list(_current_sections(project))
    scope = [section for section in sections if project.is_wanted([section.path])]
    if not scope:
        return Selection([], [])
    glossary = [section for section in sections if "glossary" in project.roles(section.path)]
    is_small = sum(section.tokens for section in {*scope, *glossary}) <= budget
    changed = [] if is_small else list(_changed(project, scope))
    focus = scope if is_small else changed or _audited_first(project, scope)
    purse = _Purse(budget)
    purse.take(glossary, 1 if is_small else _GLOSSARY_SHARE)
    purse.take(focus, 1 if is_small else _FOCUS_SHARE)
    # A folder bounds the question. A file is compared with the rest of the project.
    others = scope if project.options.bounds else sections
    if not purse.chosen.issuperset(others):
        neighbours = Neighbours(others)
        nearest = [neighbours.nearest(s, _NEIGHBOURS) for s in focus if s in purse.chosen]
        purse.take(filter(None, chain.from_iterable(zip_longest(*nearest))))
        purse.take(focus)
    sent = [section for section in sections if section in purse.chosen]
    left_out = [section for section in others if section not in purse.chosen]
    return Selection(sent, left_out, frozenset(changed) & purse.chosen)


def _current_sections(project: Project) -> Iterator[Section]:
    """A copy of a file is sent once, under its named path if it has one."""
    paths = [path for path in project.markdown if project.status(path) != "record"]
    documents = sorted(project.documents(paths), key=lambda d: not project.is_wanted([d.path]))
    originals = {document.digest: document for document in reversed(documents)}
    for document in sorted(originals.values(), key=lambda document: document.path):
        yield from (section for section in sections_of(document) if section.text.strip())


def _changed(project: Project, scope: list[Section]) -> Iterator[Section]:
    paths = {s.path for s in scope if s.path in project.changed_on_disk}
    before = {path: project.before_change(path) for path in paths}
    known = {s.text.strip() for old in before.values() if old for s in sections_of(old)}
    return (s for s in scope if s.path in paths and s.text.strip() not in known)


def _audited_first(project: Project, scope: list[Section]) -> list[Section]:
    """With no change to go by: a knowledge base and specs, then other layouts, then the rest."""
    ranks = {path: 2 - own.is_kb for own in find_scopes(project) for path in own.paths}
    return sorted(scope, key=lambda section: ranks.get(section.path, 3))

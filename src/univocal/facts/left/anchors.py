"""Links to headings that left."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from univocal.facts.left.model import Leftover, Thing
from univocal.facts.left.pages import Pages
from univocal.facts.steps import Step
from univocal.markdown.links import Target, anchor_key, anchors
from univocal.markdown.model import Document
from univocal.project.links import Links
from univocal.project.project import Project

_MOST_VERSIONS = 10
_FEW_PAGES = 3


class LeftAnchors:
    def __init__(self, project: Project, pages: Pages, steps: list[Step]) -> None:
        self._project, self._pages, self._links = project, pages, project.shared(Links)
        self._steps_of: dict[str, list[Step]] = {}
        for step in steps:
            for page in step.pages:
                self._steps_of.setdefault(page, []).append(step)
        self._thing = cache(self._explain)

    def find(self) -> Iterator[Leftover]:
        if not any(map(self._may_have_lost, self._steps_of)):
            return
        for mentions in self._pages.with_anchors():
            document = mentions.document
            for link in mentions.links():
                if "#" in link.text and (thing := self._lost_by(document.path, link.text)):
                    yield Leftover(thing, document, link)

    def _may_have_lost(self, page: str) -> bool:
        """For one change or a few pages, comparing versions is cheaper than reading every link."""
        steps = self._steps_of[page][:_MOST_VERSIONS]
        if steps[-1].commit and len(self._steps_of) > _FEW_PAGES:
            return True
        versions = (self._project.document_at(step.base, step.pages[page]) for step in steps)
        return any(old and anchors(old) - self._links.anchors(page) for old in versions)

    def _lost_by(self, source: str, link: str) -> Thing | None:
        target = self._links.resolve_with_urls(source, link)
        page = self._links.page_at(target.path) if target else ""
        if target and page in self._steps_of and self._links.lacks_anchor(target):
            return self._thing(Target(page, target.element))
        return None

    def _explain(self, target: Target) -> Thing | None:
        """The newest change before which the page had the anchor."""
        page, name = target.path, anchor_key(target.anchor)
        after = self._project.document(page)
        for step in self._steps_of[page][:_MOST_VERSIONS]:
            before = self._project.document_at(step.base, step.pages[page])
            if before and after and name in anchors(before):
                now = self._successor(name, before, after, step)
                return Thing("anchor", f"{page}#{name}", now, step.commit, page, "the heading")
            after = before
        return None

    def _successor(self, name: str, before: Document, after: Document, step: Step) -> str | None:
        page = after.path
        if renamed := _in_its_place(name, before.github_anchors, after.github_anchors):
            return f"{page}#{renamed}" if renamed in self._links.anchors(page) else None
        changed = step.pages if step.commit else self._project.changed.union(step.pages)
        homes = [other for other in changed if self._gained(other, name, step)]
        return f"{homes[0]}#{name}" if len(homes) == 1 else None

    def _gained(self, page: str, name: str, step: Step) -> bool:
        if name not in self._links.anchors(page):
            return False
        before = self._project.document_at(step.base, step.pages.get(page, page))
        return before is None or name not in anchors(before)


def _in_its_place(name: str, old: list[str], new: list[str]) -> str | None:
    from difflib import SequenceMatcher, get_close_matches

    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if name in old[start:end]:
            others = [other for other in new[new_start:new_end] if other not in old]
            if end - start == len(others) == 1:
                return others[0]
            return next(iter(get_close_matches(name, others, 1, 0.7)), None)
    return None

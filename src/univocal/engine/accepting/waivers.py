"""Waivers in the text, and `per-path-ignores` in the settings."""

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from univocal.core.catalogue import CHECK_OF, SPLIT_FROM
from univocal.core.findings import Finding, Location, Notice
from univocal.core.patterns import lazy
from univocal.markdown.model import Comment, Document
from univocal.project.project import Project
from univocal.project.settings import suggestion
from univocal.repo.globs import matches

_OPENING = "univocal-ignore"
_WAIVER = lazy(rf"{_OPENING}(-file)?\s++([\w-]++(?:\s*+,\s*+[\w-]++)*+)\s*+(?::(.*))?", re.S)
_FORM = f"<!-- {_OPENING} RULE: reason -->"

Extent = tuple[tuple[int, int], tuple[int, int]]


class Waiver(NamedTuple):
    rule: str
    reason: str
    at: Location
    covers: Extent | None
    """The line and column at which its block starts and ends; None for the whole file."""

    @property
    def key(self) -> tuple[str, str, Extent | None]:
        return self.at.path, self.rule, self.covers


class Waivers:
    """Reads a file's waivers when they are first needed, and remembers which were of use."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._items: dict[str, list[Waiver | Notice]] = {}
        self._near: dict[tuple[str, str, int | None], list[Waiver]] = {}
        """By path, rule and line. Of those that cover the same stretch, it has only the first."""
        self._used: set[tuple[str, str, Extent | None]] = set()

    def for_finding(self, finding: Finding) -> Waiver | None:
        """The waiver for all of a finding. Either side of a conflict can hold it."""
        if not finding.members:
            return self.at(finding.rule.id, finding.locations)
        if not finding.is_one_fault:
            return None
        return self.at(finding.rule.id, finding.locations[:1], inline_only=True)

    def at(
        self, rule: str, places: Iterable[Location], *, inline_only: bool = False
    ) -> Waiver | None:
        """The first waiver that reaches one of the places. All that do count as used."""
        names = rule, SPLIT_FROM.get(rule, rule)
        found = [own for at in places for name in names for own in self._reaching(name, at)]
        found = [own for own in found if own.covers or not inline_only]
        self._used.update(own.key for own in found)
        return next(iter(found), None)

    def accepts(self, rule: str, place: Location) -> bool:
        """Whether a waiver or a setting accepts what `rule` finds at `place`."""
        return is_ignored(self._project, rule, place.path) or self.at(rule, [place]) is not None

    def notices(self, paths: Iterable[str], judged: set[str]) -> Iterator[Notice]:
        """The faulty waivers, and the unused ones for the `judged` rules."""
        for item in (item for path in paths for item in self._in(path)):
            if isinstance(item, Notice):
                yield item
            elif item.rule in judged and item.key not in self._used:
                message = f"the waiver for {item.rule} matches no finding; remove it"
                yield Notice(item.at.path, item.at.line, message)

    def _reaching(self, rule: str, at: Location) -> list[Waiver]:
        if not self._in(at.path):
            return []
        near = self._near.get((at.path, rule, at.line), []) if at.text else []
        inline = [w for w in near if w.covers and w.covers[0] <= (at.line, at.column) < w.covers[1]]
        return sorted(inline + self._near.get((at.path, rule, None), []), key=attrgetter("at"))

    def _in(self, path: str) -> list[Waiver | Notice]:
        if path not in self._items:
            page = self._project.page(path)
            items = [item for own in page.comments for item in _read(page, own)] if page else []
            self._items[path] = items
            for own in {w.key: w for w in reversed(items) if isinstance(w, Waiver)}.values():
                for line in range(own.covers[0][0], own.covers[1][0] + 1) if own.covers else [None]:
                    self._near.setdefault((path, own.rule, line), []).append(own)
        return self._items[path]


def is_ignored(project: Project, rule: str, path: str) -> bool:
    ignores = project.settings.per_path_ignores.items()
    covering = {rule, CHECK_OF[rule]}
    return matches(path, tuple(own for own, names in ignores if covering.intersection(names)))


def way_out(finding: Finding) -> str:
    """How to accept a finding that blocks."""
    rule = finding.rule
    if rule.check == "vocab":  # Its files cannot hold a comment.
        return f"To accept it, run 'univocal baseline', or list {rule.id} in per-path-ignores."
    if finding.locations[0].text and not rule.is_about_metadata:
        return f"To accept it, put <!-- {_OPENING} {rule.id}: REASON --> in or before its block."
    path = finding.locations[0].path
    return f"To accept it, put <!-- {_OPENING}-file {rule.id}: REASON --> in {path}."


def _read(document: Document, comment: Comment) -> Iterator[Waiver | Notice]:
    if not comment.text.lower().startswith(_OPENING):
        return
    at = document.locate_bytes(comment.source)
    found = _WAIVER.fullmatch(comment.text)
    if found is None:
        yield Notice(at.path, at.line, f"this waiver has no effect; write it as {_FORM}")
        return
    reason = " ".join((found[3] or "").split())
    for rule in dict.fromkeys(map(str.strip, found[2].split(","))):
        if rule not in CHECK_OF:
            fault = f"the waiver names no rule: '{rule}'; {suggestion(rule, CHECK_OF)}"
            yield Notice(at.path, at.line, fault)
        elif reason in ("", "REASON"):
            fault = f"the waiver for {rule} has no effect until a reason follows the colon"
            yield Notice(at.path, at.line, fault)
        else:
            start, end = (document.locate_bytes((byte, byte)).end for byte in comment.covers)
            yield Waiver(rule, reason, at, None if found[1] else (start, end))

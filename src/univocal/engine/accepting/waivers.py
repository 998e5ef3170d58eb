"""Waivers in the text, and `per-path-ignores` in the settings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from univocal.core.catalogue import CHECK_OF, CHECKS, SPLIT_FROM
from univocal.core.findings import Finding, Location, Notice
from univocal.core.patterns import lazy
from univocal.markdown.model import Comment, Document
from univocal.project.project import Project
from univocal.project.settings import suggestion
from univocal.repo.globs import matches

_OPENING = "univocal-ignore"
_WAIVER = lazy(rf"{_OPENING}(-file)?\s++([\w-]++(?:\s*+,\s*+[\w-]++)*+)\s*+(?::(.*))?", re.S)
_FORM = f"<!-- {_OPENING} RULE: reason -->"

Position = tuple[int, int]
Extent = tuple[Position, Position]


class Waiver(NamedTuple):
    rule: str
    reason: str
    at: Location
    covers: Extent | None
    """The line and column at which its block starts and ends; None for the whole file."""


class _RuleWaivers:
    """One file's waivers for one rule. Those that cover the same stretch count as one."""

    def __init__(self) -> None:
        self.by_extent: dict[Extent | None, list[Waiver]] = {}
        self.used: set[Extent | None] = set()
        self._by_line: dict[int, list[Extent]] = {}

    def add(self, waiver: Waiver) -> None:
        if (extent := waiver.covers) and extent not in self.by_extent:
            for line in range(extent[0][0], extent[1][0] + 1):
                self._by_line.setdefault(line, []).append(extent)
        self.by_extent.setdefault(extent, []).append(waiver)

    def use_at(self, place: Location, *, inline_only: bool) -> Waiver | None:
        """The first waiver that reaches `place`. All that do count as used."""
        near = self._by_line.get(place.line, ()) if place.text else ()
        extents: list[Extent | None] = [
            e for e in near if e[0] <= (place.line, place.column) < e[1]
        ]
        if None in self.by_extent and not inline_only:
            extents.append(None)
        self.used.update(extents)
        return min((self.by_extent[e][0] for e in extents), key=attrgetter("at"), default=None)


class Waivers:
    """Reads a file's waivers when they are first needed, and remembers which were of use."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_path: dict[str, dict[str, _RuleWaivers]] = {}
        self._faults: dict[str, list[Notice]] = {}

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
        found = [
            waivers.use_at(place, inline_only=inline_only)
            for place in places
            for name in (rule, SPLIT_FROM.get(rule, rule))
            if (waivers := self._in(place.path).get(name))
        ]
        return next(filter(None, found), None)

    def accepts(self, rule: str, place: Location) -> bool:
        """Whether a waiver or a setting accepts what `rule` finds at `place`."""
        return is_ignored(self._project, rule, place.path) or self.at(rule, [place]) is not None

    def notices(self, paths: Iterable[str], judged: set[str]) -> Iterator[Notice]:
        """The faulty waivers, and the unused ones for the `judged` rules."""
        for path in paths:
            for rule, waivers in self._in(path).items():
                message = f"the waiver for {rule} matches no finding; remove it"
                for extent, same in waivers.by_extent.items():
                    if rule in judged and extent not in waivers.used:
                        yield from (Notice(path, waiver.at.line, message) for waiver in same)
            yield from self._faults[path]

    def _in(self, path: str) -> dict[str, _RuleWaivers]:
        if path not in self._by_path:
            self._by_path[path], self._faults[path] = {}, []
            document = self._project.document(path) if self._project.is_markdown(path) else None
            for item in _read(document) if document else ():
                if isinstance(item, Notice):
                    self._faults[path].append(item)
                else:
                    self._by_path[path].setdefault(item.rule, _RuleWaivers()).add(item)
        return self._by_path[path]


def is_ignored(project: Project, rule: str, path: str) -> bool:
    ignores = project.settings.per_path_ignores.items()
    covering = {rule, CHECK_OF[rule]}
    return matches(path, tuple(own for own, names in ignores if covering.intersection(names)))


def way_out(finding: Finding) -> str:
    """How to accept a finding that blocks."""
    rule = finding.rule
    if not CHECKS[rule.check].takes_waivers:
        return f"To accept it, run 'univocal baseline', or list {rule.id} in per-path-ignores."
    if finding.locations[0].text and not rule.is_about_metadata:
        return f"To accept it, put {written_waiver(rule.id, 'REASON')} in or before its block."
    path = finding.locations[0].path
    return f"To accept it, put {written_waiver(rule.id, 'REASON', for_file=True)} in {path}."


def written_waiver(rule: str, reason: str, *, for_file: bool = False) -> str:
    return f"<!-- {_OPENING}{'-file' * for_file} {rule}: {reason} -->"


def _is_waiver(comment: Comment) -> bool:
    return comment.text.lower().startswith(_OPENING)


def _read(document: Document) -> Iterator[Waiver | Notice]:
    for comment in filter(_is_waiver, document.comments):
        yield from _read_comment(document, comment)


def _read_comment(document: Document, comment: Comment) -> Iterator[Waiver | Notice]:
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
            yield Waiver(rule, reason, at, None if found[1] else _extent(document, comment))


def _extent(document: Document, comment: Comment) -> Extent:
    start, end = (document.locate_bytes((byte, byte)) for byte in comment.covers)
    return (start.line, start.column), (end.line, end.column)

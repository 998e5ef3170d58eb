"""Waivers in the text, and `per-path-ignores` in the settings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from univocal.documents.model import Comment, Document
from univocal.findings import Finding, Location, Member, Notice
from univocal.globs import matches
from univocal.project import Project
from univocal.rule_ids import CHECK_OF
from univocal.settings import suggestion

_OPENING = "univocal-ignore"
_WAIVER = re.compile(rf"{_OPENING}(-file)?\s+([\w-]+(?:\s*,\s*[\w-]+)*)\s*(?::(.*))?", re.S)
_FORM = f"<!-- {_OPENING} RULE: reason -->"

Position = tuple[int, int]


class Waiver(NamedTuple):
    rule: str
    reason: str
    at: Location
    covers: tuple[Position, Position] | None
    """The line and column at which its block starts and ends; None for the whole file."""

    def reaches(self, place: Location) -> bool:
        if self.covers is None:
            return True
        return bool(place.text) and self.covers[0] <= (place.line, place.column) < self.covers[1]


class Waivers:
    """Reads a file's waivers when they are first needed, and remembers which were of use."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_path: dict[str, dict[str, list[Waiver]]] = {}
        self._faults: dict[str, list[Notice]] = {}
        self._used: set[Waiver] = set()

    def for_finding(self, finding: Finding) -> Waiver | None:
        """The waiver for all of a finding. Either side of a conflict can hold it."""
        if finding.group is None:
            return self.at(finding.rule.id, finding.locations)
        if not finding.group.is_one_fault:
            return None
        return self.at(finding.rule.id, finding.locations[:1], inline_only=True)

    def for_member(self, rule: str, member: Member) -> Waiver | None:
        return self.at(rule, [member.locate()]) if rule in self._in(member.path) else None

    def at(
        self, rule: str, places: Iterable[Location], *, inline_only: bool = False
    ) -> Waiver | None:
        found = [
            waiver
            for place in places
            for waiver in self._in(place.path).get(rule, ())
            if waiver.reaches(place) and (waiver.covers or not inline_only)
        ]
        self._used.update(found)
        return found[0] if found else None

    def notices(self, paths: Iterable[str], judged: set[str]) -> Iterator[Notice]:
        """The faulty waivers, and the unused ones for the `judged` rules."""
        for path in paths:
            for rule, waivers in self._in(path).items():
                for waiver in waivers:
                    if rule in judged and waiver not in self._used:
                        message = f"the waiver for {rule} matches no finding; remove it"
                        yield Notice(path, waiver.at.line, message)
            yield from self._faults[path]

    def _in(self, path: str) -> dict[str, list[Waiver]]:
        if path not in self._by_path:
            self._by_path[path], self._faults[path] = {}, []
            document = self._project.document(path) if self._project.is_markdown(path) else None
            for item in _read(document) if document else ():
                if isinstance(item, Notice):
                    self._faults[path].append(item)
                else:
                    self._by_path[path].setdefault(item.rule, []).append(item)
        return self._by_path[path]


def is_ignored(project: Project, rule: str, path: str) -> bool:
    return any(
        (rule in names or CHECK_OF[rule] in names) and matches(path, (pattern,))
        for pattern, names in project.settings.per_path_ignores.items()
    )


def is_waived(project: Project, rule: str, place: Location) -> bool:
    return is_ignored(project, rule, place.path) or Waivers(project).at(rule, [place]) is not None


def way_out(finding: Finding) -> str:
    """How to accept a finding that blocks."""
    rule = finding.rule
    if rule.check == "vocab":
        return f"To accept it, run 'univocal baseline', or list {rule.id} in per-path-ignores."
    if finding.locations[0].text and rule.id != "stale-date":
        return f"To accept it, put <!-- {_OPENING} {rule.id}: REASON --> in or before its block."
    path = finding.locations[0].path
    return f"To accept it, put <!-- {_OPENING}-file {rule.id}: REASON --> in {path}."


def _read(document: Document) -> Iterator[Waiver | Notice]:
    for comment in document.comments:
        if comment.text.lower().startswith(_OPENING):
            yield from _read_comment(document, comment)


def _read_comment(document: Document, comment: Comment) -> Iterator[Waiver | Notice]:
    at = document.locate_bytes(comment.source)
    found = _WAIVER.fullmatch(comment.text)
    if found is None:
        yield Notice(at.path, at.line, f"this waiver has no effect; write it as {_FORM}")
        return
    reason = " ".join((found[3] or "").split())
    for rule in re.split(r"\s*,\s*", found[2]):
        if rule not in CHECK_OF:
            fault = f"the waiver names no rule: '{rule}'; {suggestion(rule, CHECK_OF)}"
            yield Notice(at.path, at.line, fault)
        elif reason in ("", "REASON"):
            fault = f"the waiver for {rule} has no effect until a reason follows the colon"
            yield Notice(at.path, at.line, fault)
        else:
            yield Waiver(rule, reason, at, None if found[1] else _extent(document, comment))


def _extent(document: Document, comment: Comment) -> tuple[Position, Position]:
    start, end = (document.locate_bytes((byte, byte)) for byte in comment.covers)
    return (start.line, start.column), (end.line, end.column)

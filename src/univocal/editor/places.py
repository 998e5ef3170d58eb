"""Our locations and findings in an editor's terms. We count characters from 1, and it does not."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cache
from itertools import islice

from lsprotocol import types

from univocal.core.errors import UnreadableError
from univocal.core.findings import Finding, Location, Outcome
from univocal.project.project import Project
from univocal.repo.encoding import decode

# For each encoding that an editor may count in: its codec, and the bytes of one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_Level = types.DiagnosticSeverity
_LEVELS = {"critical": _Level.Error, "warning": _Level.Warning, "advisory": _Level.Information}
_MOST_MARKS = 200


class Places:
    def __init__(self, project: Project, encoding: str, uris: dict[str, str]) -> None:
        self.project, self._encoding, self._uris = project, encoding, uris
        self._lines = cache(self._read_lines)

    def location(self, at: Location) -> types.Location:
        start, end = self._position(at.path, at.line, at.column), self._position(at.path, *at.end)
        uri = self._uris.get(at.path) or (self.project.root / at.path).as_uri()
        return types.Location(uri, types.Range(start, end))

    def diagnostics(self, outcome: Outcome) -> Iterator[tuple[str, types.Diagnostic]]:
        """Each with the URI of its file."""
        for finding in outcome.findings:
            text = f"{finding.full_message}\n{finding.recommendation}"
            level, rule = _LEVELS.get(finding.severity, _Level.Hint), finding.rule.id
            for at in map(self.location, marked(finding)):
                yield at.uri, types.Diagnostic(at.range, text, level, code=rule, source="univocal")
        for path, line, message in outcome.notices:
            at = self.location(Location(path, line))
            level = _Level.Warning if message.startswith("not checked") else _Level.Information
            yield at.uri, types.Diagnostic(at.range, message, level, source="univocal")

    def _position(self, path: str, number: int, column: int) -> types.Position:
        codec, width = _UNITS[self._encoding]
        line = "".join(self._lines(path)[number - 1 : number])
        before = line[: column - 1 + line.startswith("\ufeff")]
        return types.Position(number - 1, len(before.encode(codec)) // width)

    def _read_lines(self, path: str) -> list[str]:
        """An editor that sends a byte order mark counts it, and our columns do not."""
        try:
            content = self.project.tree.read(path)
            mark = "\ufeff" if path in self._uris and content.startswith(BOM_UTF8) else ""
            return (mark + decode(content).text).split("\n")
        except UnreadableError:
            return [""]


def marked(finding: Finding) -> list[Location]:
    """The places that get a mark. Either side of a conflict may be the one to change."""
    if finding.rule.id in ("contradiction", "entity-conflict", "duplicate-id"):
        return list(finding.locations)
    return [member.place for member in finding.members[:_MOST_MARKS]] or [finding.locations[0]]


def offset_in(text: str, position: types.Position, encoding: str) -> int:
    line = next(islice(_LINE.finditer(text), position.line, None), None)
    if not line:
        return len(text)
    codec, width = _UNITS[encoding]
    before = line[1].encode(codec)[: position.character * width].decode(codec, "ignore")
    return line.start() + len(before)

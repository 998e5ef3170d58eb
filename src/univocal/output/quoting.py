"""The text around a finding's place. Only Markdown has any: other files may hold a secret."""

from univocal.core.findings import Location
from univocal.core.wording import clipped
from univocal.project.project import Project

_REACH = 3


def in_its_line(project: Project, at: Location) -> Location:
    if at.text and project.is_markdown(at.path) and (document := project.document(at.path)):
        start = document.offset(at)
        return document.locate_span((start, start + len(at.text)), at.label)
    return at


def neighbours(lines: list[str], at: Location) -> list[str]:
    """Of a file's lines, the nearest with words in it: one above, and one below."""
    last = at.line + at.text.count("\n")
    near = lines[max(at.line - 1 - _REACH, 0) : at.line - 1][::-1], lines[last : last + _REACH]
    worded = ((line for line in own if any(map(str.isalnum, line))) for own in near)
    return [clipped(next(own, ""), 200) for own in worded]

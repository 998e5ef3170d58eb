"""The layouts that the audit knows. Each module here declares one, as `LAYOUT`."""

from typing import NamedTuple

from univocal.project.roles import Role
from univocal.project.status import Status


class Files(NamedTuple):
    """One kind of file in a layout."""

    pattern: str
    """For the path below the layout's home, without its suffix, in any case.
    Files whose group `feature` is the same form a scope under the layout's other files."""
    roles: tuple[Role, ...] | None = None
    """None leaves them to the file's name."""
    status: Status = "current"
    is_read: bool = True


class Layout(NamedTuple):
    sign: str
    """A pattern for part of a Markdown file's path, from the start of a name. What comes before
    it, with its group `home`, is a home of the layout."""
    files: tuple[Files, ...]
    """The first that matches counts."""
    pointer: str = ""
    """A file at the root that names a home."""

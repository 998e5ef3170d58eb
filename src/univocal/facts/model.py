"""Facts, and what the kinds of facts find."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from univocal.core.findings import Location
from univocal.core.grouping import grouped
from univocal.markdown.model import Block, Document, Span

T = TypeVar("T")
Form = Literal["link", "import", "span", "command", "tree", "prose"]
"""A span is a whole code span. A command is any other code, in a span or a block."""
Kind = Literal["path", "anchor", "name", "script", "variable", "route", "value", "url", "twin"]


class Fact(NamedTuple):
    """What a page or a source file says. It is plain data, so that it can be cached."""

    kind: str
    key: str
    value: str
    path: str
    start: int
    end: int
    """Its characters in the file's text."""
    context: str = ""
    """Whatever else its kind needs to compare it, such as the folder that a command runs in."""


Mismatch = tuple[Fact, Fact]
"""What a page gives a key, and the other value that the repository or another page gives it."""


def by_key(items: Iterable[T], key: Callable[[T], str] = attrgetter("key")) -> dict[str, list[T]]:
    return grouped((key(item), item) for item in items)


class Mention(NamedTuple):
    document: Document
    form: Form
    text: str
    """An address, a path or a name. In a tree, the entry's whole path."""
    span: Span
    """Its characters in the source."""
    block: Block | None
    """The one that it stands in, or that comes before its code block."""
    within: Span | None = None
    """Where in that block's text, unless it is in a code block."""

    @property
    def place(self) -> Location:
        return self.document.locate_span(self.span)


class Dead(NamedTuple):
    """A mention of something that the repository does not have."""

    kind: Kind
    name: str
    mention: Mention
    message: str
    nearest: str | None = None
    causes: tuple[str, ...] = ()
    """The files whose change can bring it about."""
    is_sure: bool = True


class Gone(NamedTuple):
    """Something that a change moved, renamed or removed."""

    kind: Kind
    name: str
    now: str | None
    commit: str
    """Empty for the change that the run judges."""
    home: str
    """The file whose change took it away."""
    noun: str = ""
    """What a message calls it: of a figure its bare number, of a twin the words that changed."""
    broke_own_links: bool = False
    """It is a page that moved, and the mentions are its own relative links."""
    verb: str = ""
    """What the change does to it, where that is not to move, rename or remove it."""


class Leftover(NamedTuple):
    gone: Gone
    mention: Mention
    mended: str | None = None
    """What to write in the mention's place, when nothing else could be meant."""
    weight: int = 0
    """The heaviest is the likeliest to be stale."""

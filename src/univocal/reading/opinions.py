"""What a reader said. Nothing in it is believed that the files do not show."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.core.findings import Location
from univocal.facts.files import locate
from univocal.project.project import Project
from univocal.reading.passages import code_text, shareable_code

KINDS = ("conflict", "misuse", "synonym")
_BREAK = re.compile(r"[.!?;]\s|\||\n(?![a-z])")
# "0 seconds" does not stand in "30 seconds". Only ASCII, as some scripts do not space their words.
_AT_AN_EDGE = r"(?!(?<=[A-Za-z0-9])[A-Za-z0-9]|(?<=\d)[.,]\d|(?<=\d[.,])\d)"
_ALIKE = {**dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}


class Opinion(NamedTuple):
    quotes: tuple[tuple[str, str], ...]
    """The path and the text of each side, the one to change first."""
    kind: str
    why: str

    def places(self, project: Project) -> list[Location | None]:
        """None for a quote that is not in its file."""
        found: list[Location | None] = []
        for path, text in self.quotes:
            found.append(next((at for at in _places(project, path, text) if at not in found), None))
        return found

    def stands(self, project: Project) -> bool:
        return all(self.places(project))

    def repeats(self, other: "Opinion", project: Project) -> bool:
        """Whether two of its sides are the other's, in whatever words."""
        own, others = (list(filter(None, each.places(project))) for each in (self, other))
        same = ([_is_one_spot(project, one, another) for another in others] for one in own)
        return len({row.index(True) for row in same if True in row}) > 1


def as_opinion(fields: object) -> Opinion | None:
    match fields:
        # The reader can judge an opinion only if each side is quoted.
        case {"kind": str(kind), "why": str(why), "quotes": [_, _, *_] as given} if why.strip():
            kind, quotes = kind.strip().lower(), []
            for quote in given:
                match quote:
                    case {"path": str(path), "text": str(text)} if text.strip():
                        quotes.append((path.removeprefix("./"), " ".join(text.split())))
            if kind in KINDS and len(quotes) == len(given):
                return Opinion(tuple(quotes), kind, " ".join(why.split()))
    return None


def _is_one_spot(project: Project, one: Location, other: Location) -> bool:
    """One sentence of a page, or one line of code."""
    page = project.page(one.path)
    if one.path != other.path or not page:
        return one[:2] == other[:2]
    return not _BREAK.search(page.source, *sorted(map(page.offset, (one, other))))


def _places(project: Project, path: str, quote: str) -> Iterator[Location]:
    """A model may rewrap a quote, straighten its quotation marks, or leave out its markup."""
    words = ("".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in quote.split())
    pattern = re.compile(_AT_AN_EDGE + r"\s+".join(words) + _AT_AN_EDGE)
    if path in project.markdown and (document := project.document(path)):
        in_source = [document.locate_span(at.span()) for at in pattern.finditer(document.source)]
        yield from in_source
        for block in () if in_source else document.blocks:
            yield from (document.locate(block, *at.span()) for at in pattern.finditer(block.text))
    elif path in project.shared(shareable_code):
        text = code_text(project, path)
        yield from (locate(path, text, *found.span()) for found in pattern.finditer(text))

"""The lines that should have followed an edit: those of today, which the change did not write."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from univocal.core.patterns import lazy
from univocal.facts.edits import Edit
from univocal.facts.model import Mention
from univocal.facts.pages import Pages
from univocal.facts.removals import Removals
from univocal.markdown.model import Document, Span
from univocal.project import today

_EDITION = lazy(
    r"(?:^|/)(v\d[\w.]*|drafts?|next|unstable)(?=/)|(?:^|[/._-])"
    r"((?:ar|cn|de|es|fr|ja|jp|ko|kr|pl|pt|ru|tr|vi|zh)(?:[-_][a-z]{2,4})?)(?=/|\.\w+$)",
    re.I,
)
_OF_THE_PAST = lazy(
    r"^\W*v?\d+\.\d+\.\d|\b(?:PR|issue) #\d|\d\w*%? ?(?:→|->) ?\d|\bsince v?\d|\bas of\b"
    r"|\b(?:was|were|(?:up|down|\w+[cs]ed) from) ~?\d|\b(?:deprecated|previously|formerly)\b",
    re.I,
)


class Peers:
    def __init__(self, pages: Pages, change: Removals, edits: list[Edit]) -> None:
        self.project, self._pages, self._change, self._edits = pages.project, pages, change, edits
        self._is_current, self.feature = cache(self._judge), cache(self._feature)

    def edits(self, is_wanted: Callable[[Edit], object]) -> list[Edit]:
        wanted = (e for e in self._edits if is_wanted(e) and self._is_current(e.document.path))
        return [e for e in wanted if not self._tells_of_the_past(e.document, e.start, e.old)]

    def lines(self, needles: Collection[str]) -> Iterator[tuple[Document, int, str]]:
        """Each that holds one, with its start. Most pages are ruled out before any parsing."""
        project, encoded = self.project, [needle.encode() for needle in needles]
        for path, content in project.tree.read_many(project.markdown if needles else ()):
            # UTF-16 spells a word in other bytes.
            may_hold = 0 in content or any(needle in content for needle in encoded)
            if not (may_hold and self._is_current(path) and (page := project.document(path))):
                continue
            start, held = 0, [needle for needle in needles if needle in page.source]
            for line in page.source.split("\n"):
                if any(needle in line for needle in held):
                    yield page, start, line
                start += len(line) + 1

    def left_behind(self, document: Document, span: Span, line: str) -> Mention | None:
        """Nothing if the change wrote the line, or if it tells of the past."""
        mention = Mention(document, "prose", document.source[slice(*span)], span, None)
        is_meant = self._pages.is_meant(mention, self._change)
        return None if is_meant or self._tells_of_the_past(document, span[0], line) else mention

    def must_agree(self, one: str, other: str) -> bool:
        """Two features differ on purpose, as do versions, drafts and translations of a page."""
        features = {self.feature(one), self.feature(other)}
        if len(features) > 1 and ("" not in features or "openspec/changes/" in max(features)):
            return False
        return _EDITION.findall(one) == _EDITION.findall(other)

    def are_close(self, one: str, other: str) -> bool:
        """Whether both are in one feature or among the files above it."""
        has_feature = bool(self.feature(one) or self.feature(other))
        both = self.is_in_a_layout(one) and self.is_in_a_layout(other)
        return both or (has_feature and "README.md" in (one, other))

    def is_in_a_layout(self, path: str) -> bool:
        return bool(self.feature(path)) or path in self.project.placements

    def _feature(self, path: str) -> str:
        """Its folder, or nothing."""
        placements = self.project.placements
        placed = placements.get(path) or placements.get(f"{posixpath.dirname(path)}/spec.md")
        return f"{placed.home}{placed.feature}/" if placed and placed.feature else ""

    def _judge(self, path: str) -> bool:
        if self.feature(path):
            return self.project.status(path) != "record"
        return today.speaks_of_today(self.project, path) and not today.is_installed(path)

    def _tells_of_the_past(self, document: Document, offset: int, line: str) -> bool:
        # A feature may well be about a history or a migration.
        block = None if self.feature(document.path) else document.block_at(offset + 1)
        return bool(_OF_THE_PAST.search(line) or (block and today.past_headings(document, block)))

"""Planning the replacement of deprecated terms, a file at a time."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.drift.corpus.reading import words_of
from univocal.checks.drift.decided.judge import Doubts, why_it_is_right
from univocal.checks.drift.decided.uses import DeprecatedUse, find_uses
from univocal.core.catalogue import DEPRECATED_TERM
from univocal.decisions.forms import Forms
from univocal.decisions.model import Decisions
from univocal.engine.accepting.waivers import Waivers
from univocal.fix.draft import Draft
from univocal.fix.edits import Edit, edit_for
from univocal.fix.fences import fenced_uses
from univocal.fix.model import Change, FilePlan, Skip
from univocal.fix.verify import safe_edits
from univocal.markdown.model import Document
from univocal.project.project import Project

_MOST_ROUNDS = 8


class TermFixer:
    def __init__(self, project: Project, decisions: Decisions) -> None:
        self._project = project
        self._forms = Forms(decisions)
        self._doubts = Doubts(project, self._forms)
        self._waivers = Waivers(project)

    def plan(self, path: str, content: bytes) -> FilePlan:
        """Raises UnreadableError.

        A replacement can complete another deprecated phrase, so this goes on until nothing is left
        that a second run would change.
        """
        draft = Draft(path, content)
        changes: list[Change] = []
        for _ in range(_MOST_ROUNDS):
            edits, skips = self._round(draft)
            if not edits:
                skips = sorted([*skips, *self._in_fences(draft)])
                return FilePlan(path, content, draft.content, changes, skips)
            changes += map(draft.change, edits)
            draft.make(edits)
        endless = Skip(changes[-1].location, "the decisions keep rewriting it; the file was left")
        return FilePlan(path, content, content, [], [endless])

    def _round(self, draft: Draft) -> tuple[list[Edit], list[Skip]]:
        edits: list[Edit] = []
        skips = []
        for use in self._uses(draft.document):
            location = draft.locate_use(use)
            if self._waivers.accepts(DEPRECATED_TERM, location):
                continue
            if reason := why_it_is_right(use) or self._doubts.about(use):
                skips.append(Skip(location, reason))
                continue
            edit = edit_for(use, use.replacement or use.written)
            # An edit that reaches into the last one waits for the next round.
            if not edits or edits[-1].extent[1] <= edit.extent[0]:
                edits.append(edit)
        safe = safe_edits(draft.document, draft.content, edits)
        if not safe:
            skips += [Skip(draft.locate_use(edit.use), _breakage(edit)) for edit in edits]
        return safe, sorted(skips)

    def _in_fences(self, draft: Draft) -> Iterator[Skip]:
        for location in map(draft.locate, fenced_uses(draft.document, self._forms)):
            if not self._waivers.accepts(DEPRECATED_TERM, location):
                yield Skip(location, "it is in a code block")

    def _uses(self, document: Document) -> Iterator[DeprecatedUse]:
        return find_uses(document, words_of(self._project, document), self._forms)


def _breakage(edit: Edit) -> str:
    if edit.use.block.kind == "description":
        return "the new term would break the frontmatter"
    return "the new term would change the markup"

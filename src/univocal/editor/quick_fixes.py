"""Quick fixes: the preferred term, the moved path, and a waiver."""

import re
from collections.abc import Iterator

from lsprotocol import types

from univocal.core.catalogue import CHECKS, DEPRECATED_TERM, STALE_REFERENCE
from univocal.core.findings import Finding, Location
from univocal.core.wording import quoted
from univocal.decisions.model import Decisions
from univocal.decisions.registry import read_registry
from univocal.editor.places import marked
from univocal.editor.session import Session
from univocal.engine.accepting.waivers import written_waiver
from univocal.fix.model import Change
from univocal.fix.paths import plan_paths
from univocal.fix.terms import TermFixer
from univocal.markdown.model import Document
from univocal.project.project import Project

_REASON = "intended as written"


def quick_fixes(session: Session, path: str, params: types.CodeActionParams) -> list[object]:
    # An edit must never be worked out from the findings of an older text.
    findings, places = session.check("audit", "drift").findings, session.places
    offered: dict[object, object] = {}
    for finding, at in ((f, at) for f in findings for at in marked(f) if at.path == path):
        mark = places.location(at)
        if mark.range.start <= params.range.end and params.range.start <= mark.range.end:
            for title, old, new in _edits(places.project, finding, at):
                edits = {mark.uri: [types.TextEdit(places.location(old).range, new)]}
                kind, edit = types.CodeActionKind.QuickFix, types.WorkspaceEdit(edits)
                offered[title, old] = types.CodeAction(title, kind, edit=edit)
    return list(offered.values())


def _edits(project: Project, finding: Finding, at: Location) -> Iterator[tuple[str, Location, str]]:
    """Each with its title, its place and the new text."""
    document = project.document(at.path) if project.is_markdown(at.path) else None
    if document is None:
        return
    start = document.offset(at)
    for place, new in _changes(project, finding, document):
        offset = document.offset(place)
        if new is not None and offset < start + len(at.text) and start < offset + len(place.text):
            yield f"Write {quoted(new)}", place, new
    if CHECKS[finding.rule.check].takes_waivers:
        offset, text = _waiver(document, finding, at)
        yield f"Waive {finding.rule.id} here", document.locate_span((offset, offset)), text


def _changes(project: Project, finding: Finding, document: Document) -> list[Change]:
    """Only what `fix` would do, so that a quick fix is as safe."""
    if finding.rule.id in (STALE_REFERENCE, "broken-link", "dead-reference"):
        plans = plan_paths(project, document.path.__eq__)
        return [change for plan in plans for change in plan.changes]
    if finding.rule.id == DEPRECATED_TERM:
        decisions = read_registry(project.tree).decisions
    elif suggested := finding.data.get("suggested_canonical"):
        others = (term for term in finding.data["terms"] if term != suggested)
        decisions = Decisions(dict.fromkeys(others, suggested))
    else:
        return []
    return TermFixer(project, decisions).plan(document.path, document.content).changes


def _waiver(document: Document, finding: Finding, at: Location) -> tuple[int, str]:
    source, offset = document.source, document.offset(at)
    block = document.block_at(offset + len(at.text) - 1)
    fence = next((start for start, end in document.fences if start <= offset < end), None)
    in_frontmatter = fence is None and (block is None or block.kind == "description")
    if in_frontmatter or not at.text or finding.rule.is_about_metadata:
        return len(source), f"\n{written_waiver(finding.rule.id, _REASON, for_file=True)}\n"
    waiver = written_waiver(finding.rule.id, _REASON)
    # A comment would be code in a code block, and would change a heading's anchor.
    if fence is not None or (block and block.kind == "heading"):
        line = source.rfind("\n", 0, offset if fence is None else fence) + 1
        indent = re.compile(r"[ \t>]*").match(source, line)
        return line, f"{indent[0] if indent else ''}{waiver}\n"
    end = re.compile(r"[ \t\\]*$", re.M).search(source, offset + len(at.text))
    return end.start() if end else len(source), f" {waiver}"

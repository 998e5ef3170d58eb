"""Quick fixes: the preferred term and the moved path."""

from lsprotocol import types

from univocal.core.catalogue import DEPRECATED_TERM, STALE_REFERENCE
from univocal.core.findings import Finding
from univocal.core.wording import quoted
from univocal.decisions.registry import read_registry
from univocal.editor.places import marked
from univocal.editor.session import Session
from univocal.fix.files import Change
from univocal.fix.plan import plan_paths
from univocal.fix.terms import TermFixer
from univocal.markdown.model import Document
from univocal.project.project import Project


def quick_fixes(session: Session, path: str, params: types.CodeActionParams) -> list[object]:
    # An edit must never be worked out from the findings of an older text.
    findings, places = session.check("audit", "drift").findings, session.places
    offered: dict[object, object] = {}
    document = places.project.page(path)
    for finding, at in ((f, at) for f in findings for at in marked(f) if at.path == path):
        mark = places.location(at)
        if document and _touch(mark.range, params.range):
            for old, new in _changes(places.project, finding, document):
                if new is not None and _touch(span := places.location(old).range, mark.range):
                    edit = types.WorkspaceEdit({mark.uri: [types.TextEdit(span, new)]})
                    kind = types.CodeActionKind.QuickFix
                    offered[old] = types.CodeAction(f"Write {quoted(new)}", kind, edit=edit)
    return list(offered.values())


def _touch(one: types.Range, other: types.Range) -> bool:
    return one.start <= other.end and other.start <= one.end


def _changes(project: Project, finding: Finding, document: Document) -> list[Change]:
    """Only what `fix` would do, so that a quick fix is as safe."""
    if finding.rule.id in (STALE_REFERENCE, "broken-link", "dead-reference"):
        plans = plan_paths(project, document.path.__eq__)
        return [change for plan in plans for change in plan.changes]
    if finding.rule.id != DEPRECATED_TERM:
        return []
    decisions = read_registry(project.tree).decisions
    return TermFixer(project, decisions).plan(document.path, document.content).changes

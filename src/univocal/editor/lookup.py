"""What the glossary term or requirement id under the cursor means, and where that is said."""

from collections.abc import Iterator
from itertools import chain

from lsprotocol import types

from univocal.checks.audit.kb.ids import cited_ids, declared_ids
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase, read_scopes
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Location
from univocal.editor.session import Session
from univocal.english.terms import TermFinder
from univocal.markdown.model import Block, Document
from univocal.output.escaping import markdown_code, markdown_text
from univocal.project.scopes import find_scopes

# The use, the name, what it means, and where that is said.
Meaning = tuple[Location, str, str, Location]
_LONGEST = 1_000


def hover(session: Session, path: str, params: types.HoverParams) -> types.Hover | None:
    if not (meaning := _meaning_at(session, path, params.position)):
        return None
    use, name, text, source = meaning
    where = markdown_code(f"{source.path}:{source.line}")
    words = f"**{markdown_text(name)}**\n\n{markdown_text(text[:_LONGEST])}\n\n{where}"
    content = types.MarkupContent(types.MarkupKind.Markdown, words)
    return types.Hover(content, session.places.location(use).range)


def definition(session: Session, path: str, at: types.DefinitionParams) -> types.Location | None:
    meaning = _meaning_at(session, path, at.position)
    return session.places.location(meaning[-1]) if meaning else None


def _meaning_at(session: Session, path: str, position: types.Position) -> Meaning | None:
    project, cursor = session.places.project, session.places.from_editor(path, position)
    document = project.document(cursor.path) if cursor.path in project.markdown else None
    block = document and document.block_at(document.offset(cursor))
    if not document or not block:
        return None
    # The nearest first. A feature's terms and ids hold only in that feature.
    every = read_scopes(project, find_scopes(project))
    own = [scope for scope in every if path in scope.paths]
    scopes = [*own, *(s.parent for s in own if s.parent), *(s for s in every if not s.parent)]
    page, offset = Page(document, project), document.offset(cursor)
    found = chain(_of_ids(page, block, scopes), _of_terms(document, block, scopes))
    return next((m for m in found if 0 <= offset - document.offset(m[0]) <= len(m[0].text)), None)


def _of_ids(page: Page, block: Block, scopes: list[KnowledgeBase]) -> Iterator[Meaning]:
    # Several specs may each have an FR-1, and then the page's own is meant, or its spec's.
    by_scope = (sorted(s.current_pages, key=lambda p: "spec" not in p.roles) for s in scopes)
    pages = [page, *chain.from_iterable(by_scope)]
    for cited in (cited for cited in cited_ids(page) if cited.block == block.number):
        homes = ((home, own) for home in pages for own in declared_ids(home))
        if found := next((pair for pair in homes if pair[1].key == cited.key), None):
            home, declared = found
            stated = home.document.blocks[declared.block]
            row = home.row(stated) if stated.kind == "cell" else [stated]
            text = " | ".join(cell.text for cell in row)
            yield cited.locate(page), declared.name(home), text, declared.locate(home)


def _of_terms(document: Document, block: Block, scopes: list[KnowledgeBase]) -> Iterator[Meaning]:
    entries = {key: e for scope in reversed(scopes) for key, e in scope.glossary.by_key.items()}
    for key, start, end in TermFinder(entries).find(block.text, 0, len(block.text)):
        entry, use = entries[key], document.locate(block, start, end)
        yield use, entry.names[0], entry.meaning, entry.locate()

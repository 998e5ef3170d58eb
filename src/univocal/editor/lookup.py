"""What the glossary term or requirement id under the cursor means, and where that is said."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from univocal.checks.audit.kb.ids import cited_ids, declared_ids
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase, read_scopes
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Location
from univocal.english.terms import TermFinder
from univocal.markdown.model import Block, Document
from univocal.project.project import Project
from univocal.project.scopes import find_scopes


class Meaning(NamedTuple):
    use: Location
    name: str
    text: str
    source: Location


def meaning_at(project: Project, cursor: Location) -> Meaning | None:
    document = project.document(cursor.path) if cursor.path in project.markdown else None
    block = document and document.block_at(document.offset(cursor))
    if not document or not block:
        return None
    scopes = _nearest_first(read_scopes(project, find_scopes(project)), cursor.path)
    page, offset = Page(document, project), document.offset(cursor)
    for meaning in (*_of_ids(page, block, scopes), *_of_terms(document, block, scopes)):
        if 0 <= offset - document.offset(meaning.use) <= len(meaning.use.text):
            return meaning
    return None


def _nearest_first(scopes: list[KnowledgeBase], path: str) -> list[KnowledgeBase]:
    """A feature's terms and ids hold only in that feature."""
    own = [scope for scope in scopes if path in scope.paths]
    parents = [scope.parent for scope in own if scope.parent]
    return [*own, *parents, *(scope for scope in scopes if scope.parent is None)]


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
            yield Meaning(cited.locate(page), declared.name(home), text, declared.locate(home))


def _of_terms(document: Document, block: Block, scopes: list[KnowledgeBase]) -> Iterator[Meaning]:
    entries = {key: e for scope in reversed(scopes) for key, e in scope.glossary.by_key.items()}
    for key, start, end in TermFinder(entries).find(block.text, 0, len(block.text)):
        entry, use = entries[key], document.locate(block, start, end)
        yield Meaning(use, entry.names[0], entry.meaning, entry.locate())

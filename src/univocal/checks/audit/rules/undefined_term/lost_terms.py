"""Uses of terms that the glossary was expected to have, and has not."""

from collections.abc import Iterator

from univocal.checks.audit.kb.glossary.entries import Glossary
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.undefined_term.term_uses import Use
from univocal.english.terms import TermFinder, term_key
from univocal.markdown.links import anchor_key


def links_to_no_entry(kb: KnowledgeBase, in_glossary: set[str]) -> Iterator[Use]:
    glossaries = {page.path for page in kb.glossary.pages if "glossary" in page.roles}
    resolver = kb.resolver
    for page in kb.current_pages if glossaries else ():
        for statement in page.statements_with("links", lambda s: s.marked("link")):
            for mark in statement.marked("link"):
                target = resolver.resolve(page.path, mark.target)
                if not target or resolver.page_at(target.path) not in glossaries:
                    continue
                use = Use(statement, mark.start, mark.end, "linked")
                names = map(term_key, (use.text, anchor_key(target.element)))
                has_words = any(map(str.isalnum, statement.block.text[mark.start : mark.end]))
                is_lost = has_words and in_glossary.isdisjoint(names)
                if is_lost and resolver.surely_lacks_anchor(target):
                    yield use


def uses_of_removed_entries(kb: KnowledgeBase, defined: set[str]) -> Iterator[Use]:
    removed = _terms_before_change(kb) - defined if kb.glossary.pages else set()
    finder = TermFinder(removed)
    for page in kb.current_pages if removed else ():
        for statement in page.statements:
            for _, start, end in finder.find(statement.block.prose, statement.start, statement.end):
                if not any(t.end == end and t.tag in ("verb", "adv") for t in statement.tokens):
                    yield Use(statement, start, end, "removed", not statement.claims_nothing)


def _terms_before_change(kb: KnowledgeBase) -> set[str]:
    """Those of the glossary files that this change edits or deletes."""
    paths = filter(kb.covers, kb.changed_glossaries)
    documents = filter(None, map(kb.project.before_change, paths))
    glossary = Glossary([Page(document, kb.project) for document in documents])
    return {term_key(name) for entry in glossary.entries for name in entry.names if len(name) > 2}

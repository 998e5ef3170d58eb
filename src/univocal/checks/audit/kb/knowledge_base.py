"""One scope as the rules see it: its pages, and the glossary that holds in it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from univocal.checks.audit.kb.definitions import defined_in_sentences
from univocal.checks.audit.kb.glossary import Glossary
from univocal.checks.audit.kb.page import Page
from univocal.english.terms import TermFinder, term_key
from univocal.markdown.model import Document
from univocal.project.links import Links
from univocal.project.placement import KB
from univocal.project.project import Project
from univocal.project.roles import Role, roles_by_name
from univocal.project.scopes import Scope


class KnowledgeBase:
    def __init__(self, project: Project, scope: Scope, parent: KnowledgeBase | None = None) -> None:
        self.project, self.scope = project, scope
        self.settings = project.settings.audit
        self.parent = parent
        self.children: list[KnowledgeBase] = []
        self.paths = list(scope.paths)
        if scope.layout == "openspec" and not parent:
            self.paths += (p for p in project.configs if p.startswith(f"{scope.folder}openspec/"))
        self.own_paths = [p for p in self.paths if scope.is_kb and p.startswith(scope.folder)]
        """The files in the folder of a knowledge base."""
        self.index = self._find_index()
        self.listed = self._follow(self.index) if self.index else set()
        """The files and folders that the index and its sub-indexes name."""
        # An index may point at the project's `ARCHITECTURE.md` or `docs/glossary.md`.
        named = self.listed.intersection(project.markdown) if self.listed else ()
        outside = (path for path in named if project.roles(path) & {"glossary", "architecture"})
        self.paths = sorted({*self.paths, *outside})

    @cached_property
    def pages(self) -> list[Page]:
        return [Page(document, self.project) for document in self.project.documents(self.paths)]

    def paths_with(self, role: Role) -> list[str]:
        return [path for path in self.paths if role in self.project.roles(path)]

    def covers(self, path: str) -> bool:
        """Whether a file at `path` is, or would be, part of this scope or of its parent."""
        in_folder = self.scope.layout == KB and path.startswith(self.scope.folder)
        return in_folder or path in self.paths or bool(self.parent and self.parent.covers(path))

    def with_role(self, role: Role) -> list[Page]:
        return [page for page in self.pages if role in page.roles]

    @property
    def inherited_pages(self) -> list[Page]:
        return self.parent.current_pages if self.parent else []

    @property
    def feature_specs(self) -> dict[Page, KnowledgeBase]:
        """The specs of its children, each with its scope."""
        return {page: child for child in self.children for page in child.with_role("spec")}

    @property
    def current_pages(self) -> list[Page]:
        return [page for page in self.pages if not page.is_record]

    @cached_property
    def glossary(self) -> Glossary:
        pages = (*self.pages, *self.inherited_pages)
        return Glossary([p for p in pages if p.glossary_blocks or "glossary" in p.roles])

    @cached_property
    def changed_glossaries(self) -> list[str]:
        """The glossary files that this change adds, edits or deletes."""
        return sorted(p for p in self.project.changed if "glossary" in self.project.roles(p))

    @cached_property
    def defined_terms(self) -> TermFinder:
        """Those of the glossary and the settings, and those that a sentence defines."""
        in_place = (own.names[0] for page in self.pages for own in defined_in_sentences(page))
        keys = map(term_key, (*self.settings.known_terms, *in_place))
        return TermFinder({*self.glossary.by_key, *keys})

    @property
    def has_unread_glossary(self) -> bool:
        """Whether a glossary is said to be in a submodule, which the audit names as not checked."""
        tree = self.project.tree
        linked = [path for path in self.listed if "glossary" in self.project.roles(path)]
        named = [pattern.removeprefix("./").lstrip("/") for pattern in self.settings.glossary]
        folders = (f"{path}/" for path in tree.closed if path.startswith(self.scope.folder))
        own = [folder for folder in folders if "glossary" in roles_by_name(f"{folder}a.md")]
        return any(map(tree.closed_above, (*linked, *named, *own)))

    def _find_index(self) -> str | None:
        indexes = self.paths_with("index") if self.scope.layout == KB else []
        if not self.settings.index:
            indexes = [p for p in indexes if posixpath.dirname(p) == self.scope.folder.rstrip("/")]
        return min(indexes, key=lambda p: (p.count("/"), "readme" in p.lower(), p), default=None)

    def _follow(self, index: str) -> set[str]:
        indexes = [p for p in self.paths if "index" in roles_by_name(p) | self.project.roles(p)]
        listed, reached = set[str](), [index]
        for path in reached:
            document = self.project.document(path)
            listed.update(self._named_in(document) if document else ())
            # A sub-index is reached by its own path, or by its folder's.
            found = (sub for sub in indexes if sub in listed or posixpath.dirname(sub) in listed)
            reached += [sub for sub in found if sub not in reached]
        return listed.union(reached)

    def _named_in(self, index: Document) -> Iterator[str]:
        resolve = self.project.shared(Links).resolve
        for block in index.blocks:
            names = [mark.target for mark in block.marked("link")]
            names += [f"{mark.target.partition('#')[0]}.md" for mark in block.marked("wikilink")]
            bare = re.findall(r"(?<![\w./-])[\w./-]+(?:\.md|/)(?![\w-])", block.text)
            yield from (t.path for name in names + bare if (t := resolve(index.path, name)))
            yield from map(posixpath.normpath, bare)  # It may be named from the root.


def read_scopes(project: Project, scopes: list[Scope]) -> list[KnowledgeBase]:
    by_scope: dict[Scope, KnowledgeBase] = {}
    for scope in scopes:
        parent = by_scope[scope.parent] if scope.parent else None
        by_scope[scope] = KnowledgeBase(project, scope, parent)
        if parent:
            parent.children.append(by_scope[scope])
    return list(by_scope.values())

"""One scope as the rules see it: its pages, and the glossary that holds in it."""

from __future__ import annotations

import copy
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from univocal.checks.audit.kb.glossary.defined_in_place import defined_in_place
from univocal.checks.audit.kb.glossary.definitions import Definition
from univocal.checks.audit.kb.glossary.entries import Glossary
from univocal.checks.audit.kb.page import Page
from univocal.markdown.links import Target
from univocal.markdown.model import Block, Document, Mark, MarkKind
from univocal.project.layout import KB
from univocal.project.links import Links
from univocal.project.project import Project
from univocal.project.roles import Role, roles_by_name
from univocal.project.scopes import SPECS, Scope


class KnowledgeBase:
    def __init__(self, project: Project, scope: Scope, parent: KnowledgeBase | None = None) -> None:
        self.project, self.scope = project, scope
        self.settings = project.settings.audit
        self.parent = parent
        self.children: list[KnowledgeBase] = []
        self._left_out: frozenset[str] = frozenset()
        self.resolver: Links = project.shared(Links)
        self.paths = list(scope.paths)
        if scope.layout == "openspec" and not parent:
            self.paths += (p for p in project.configs if p.startswith(f"{scope.folder}openspec/"))
        self.own_paths = [p for p in self.paths if scope.is_kb and p.startswith(scope.folder)]
        """The files in the folder of a knowledge base."""
        self.index = self._find_index()
        self.listed = self._follow(self.index) if self.index else set()
        """The files and folders that the index and its sub-indexes name."""
        self.paths = sorted({*self.paths, *filter(self._is_role_file_outside, self.listed)})
        self.pages = [Page(document, project) for document in project.documents(self.paths)]

    def without(self, path: str) -> KnowledgeBase:
        """The same with one page unjudged. What that page defines stays known, if it was read."""
        rest = copy.copy(self)
        rest._left_out |= {path}
        rest.pages = [page for page in self.pages if page.path != path]
        return rest

    def paths_with(self, role: Role) -> list[str]:
        return [path for path in self.paths if role in self.project.roles(path)]

    def covers(self, path: str) -> bool:
        """Whether a file at `path` is, or would be, part of this scope or of its parent."""
        is_own = (
            self.scope.layout == KB and path.startswith(self.scope.folder)
        ) or path in self.paths
        return is_own or (self.parent is not None and self.parent.covers(path))

    def depends_on(self, path: str) -> bool:
        """The same, or whether it may be a spec that is gone."""
        is_gone = path not in self.project.tree.files
        return self.covers(path) or (is_gone and path.startswith(SPECS))

    def through(self, doing: str, pages: list[Page]) -> Iterator[Page]:
        return self.project.progress.through(doing, pages)

    def with_role(self, role: Role) -> list[Page]:
        return [page for page in self.pages if role in page.roles]

    @property
    def inherited_pages(self) -> list[Page]:
        pages = self.parent.current_pages if self.parent else []
        return [page for page in pages if page.path not in self._left_out]

    @property
    def feature_specs(self) -> dict[Page, KnowledgeBase]:
        """The specs of its children, each with its scope."""
        pages = ((page, child) for child in self.children for page in child.with_role("spec"))
        return {page: child for page, child in pages if page.path not in self._left_out}

    @property
    def current_pages(self) -> list[Page]:
        return [page for page in self.pages if not page.is_record]

    @cached_property
    def size(self) -> int:
        return sum(len(page.document.source) for page in self.pages)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(
            [page for page in (*self.pages, *self.inherited_pages) if page.has_glossary]
        )

    @cached_property
    def changed_glossaries(self) -> list[str]:
        """The glossary files that this change adds, edits or deletes."""
        return [
            path for path in sorted(self.project.changed) if "glossary" in self.project.roles(path)
        ]

    @cached_property
    def definitions(self) -> list[Definition]:
        """Whatever the pages define in place."""
        pages = self.through("finding definitions", self.pages)
        own = [definition for page in pages for definition in defined_in_place(page)]
        return own + self.parent.definitions if self.parent else own

    def resolve(self, source: str, link: str) -> Target | None:
        return self.resolver.resolve(source, link)

    def links(
        self, page: Page, *kinds: MarkKind, with_urls: bool = False
    ) -> Iterator[tuple[Block, Mark, Target]]:
        """The page's marks of these kinds that lead somewhere in the project."""
        resolve = self.resolver.resolve_with_urls if with_urls else self.resolve
        for block in page.document.blocks:
            for mark in block.marked(*kinds) if block.marks else ():
                if target := resolve(page.path, mark.target):
                    yield block, mark, target

    def _find_index(self) -> str | None:
        indexes = self.paths_with("index") if self.scope.layout == KB else []
        if not self.settings.index:
            indexes = [p for p in indexes if posixpath.dirname(p) == self.scope.folder.rstrip("/")]
        return min(indexes, key=lambda p: (p.count("/"), "readme" in p.lower(), p), default=None)

    def _follow(self, index: str) -> set[str]:
        # A sub-index is reached by its own path, or by its folder's.
        indexes: dict[str, list[str]] = {}
        for path in self.paths:
            if "index" in roles_by_name(path) | self.project.roles(path):
                indexes[path] = [path]
                indexes.setdefault(posixpath.dirname(path), []).append(path)
        listed, seen, waiting = set(), {index}, [index]
        while waiting:
            document = self.project.document(waiting.pop())
            for path in self._named_in(document) if document else ():
                listed.add(path)
                fresh = [sub for sub in indexes.get(path, ()) if sub not in seen]
                seen.update(fresh)
                waiting += fresh
        return listed | seen

    def _named_in(self, index: Document) -> Iterator[str]:
        for block in index.blocks:
            names = [mark.target for mark in block.marked("link")]
            names += [f"{mark.target.partition('#')[0]}.md" for mark in block.marked("wikilink")]
            bare = re.findall(r"(?<![\w./-])[\w./-]+(?:\.md|/)(?![\w-])", block.text)
            yield from (t.path for name in names + bare if (t := self.resolve(index.path, name)))
            yield from map(posixpath.normpath, bare)  # It may be named from the root.

    def _is_role_file_outside(self, path: str) -> bool:
        """An index may point at the project's `ARCHITECTURE.md` or `docs/glossary.md`."""
        project = self.project
        in_corpus = path in project.tree.files and project.is_markdown(path)
        return (
            in_corpus
            and path not in project.aliases
            and not project.roles(path).isdisjoint(("glossary", "architecture"))
        )


def read_scopes(project: Project, scopes: list[Scope]) -> list[KnowledgeBase]:
    by_scope: dict[Scope, KnowledgeBase] = {}
    for scope in scopes:
        parent = by_scope[scope.parent] if scope.parent else None
        by_scope[scope] = KnowledgeBase(project, scope, parent)
        if parent:
            parent.children.append(by_scope[scope])
    return list(by_scope.values())

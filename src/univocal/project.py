"""What a check is given: the files, their documents, the settings and the run's options."""

from __future__ import annotations

import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from univocal.cache import Cache
from univocal.errors import UnreadableError
from univocal.findings import Notice
from univocal.git import Git
from univocal.globs import matches
from univocal.settings import Settings
from univocal.tree import CommitTree, Tree

if TYPE_CHECKING:
    from univocal.documents.model import Document

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".mdown")
DEFAULT_KB = "kb"


class Options(NamedTuple):
    today: datetime.date
    named: frozenset[str] | None = None
    """The files that narrow the report; None shows everything."""
    bounds: tuple[str, ...] = ()
    """The named folders (each ends with `/`) and files, when a folder bounds drift's corpus."""
    show_all: bool = False
    hook: bool = False
    since: str | None = None
    """The commit that this change starts from; None means the index against HEAD."""
    use_baseline: bool = True


class Project:
    def __init__(
        self, tree: Tree, git: Git | None, settings: Settings, options: Options, cache: Cache
    ) -> None:
        self.tree = tree
        self.git = git
        self.settings = settings
        self.options = options
        self.cache = cache
        self.unreadable: dict[str, str] = {}
        """The cause, for each Markdown file that was asked for and could not be read."""
        self._documents: dict[str, Document] = {}

    @property
    def root(self) -> Path:
        return self.tree.root

    @property
    def revision(self) -> str | None:
        """The commit that the files come from; None for the work tree."""
        return self.tree.commit if isinstance(self.tree, CommitTree) else None

    def at(self, commit: str) -> Project:
        """The project as it was, judged by today's settings."""
        assert self.git
        options = self.options._replace(named=None, since=None)
        tree = CommitTree(self.root, self.git, commit, prefetch=self.is_markdown)
        return Project(tree, self.git, self.settings, options, self.cache)

    @cached_property
    def kb_prefix(self) -> str:
        """The KB's folder with its `/`, or nothing when the KB is the whole project."""
        return "" if self.settings.kb == "." else f"{self.settings.kb or DEFAULT_KB}/"

    @cached_property
    def markdown(self) -> list[str]:
        """The corpus, sorted."""
        return [p for p in self.tree.paths if self.is_markdown(p) and not self.tree.is_alias(p)]

    def is_markdown(self, path: str) -> bool:
        """Whether a file at `path` would be in the corpus."""
        return (
            path.lower().endswith(MARKDOWN_SUFFIXES)
            and not path.startswith(f"{self.kb_prefix}reports/")
            and not matches(path, self.settings.exclude)
        )

    def document(self, path: str) -> Document | None:
        """The parsed file, or None when it cannot be read."""
        if path not in self._documents and path not in self.unreadable:
            from univocal.documents.parse import parse_file

            try:
                self._documents[path] = parse_file(path, self.tree.read(path))
            except UnreadableError as error:
                self.unreadable[path] = str(error)
        return self._documents.get(path)

    def documents(self, paths: list[str]) -> list[Document]:
        return [document for path in paths if (document := self.document(path))]

    @property
    def parsed(self) -> list[str]:
        """The files that have been read so far."""
        return list(self._documents)

    @cached_property
    def changed(self) -> frozenset[str]:
        """The files that this change adds, edits or deletes."""
        if self.git is None or self.revision:
            return frozenset()
        return frozenset(self.git.changed_paths(self.options.since))

    def before_change(self, path: str) -> Document | None:
        """The file as it was before this change, if it existed."""
        from univocal.documents.parse import parse_file

        if self.git is None:
            return None
        content = self.git.blobs([f"{self.options.since or 'HEAD'}:{self.git.prefix}{path}"])[0]
        try:
            return None if content is None else parse_file(path, content)
        except UnreadableError:
            return None

    def notices(self) -> list[Notice]:
        """What there is to say about the files read so far."""
        skipped = [Notice(path, 1, f"not checked: {why}") for path, why in self.unreadable.items()]
        return skipped + [n for document in self._documents.values() for n in document.notices]

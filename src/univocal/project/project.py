"""What a check is given: the files, their documents, the settings and the run's options."""

import datetime
import functools
import marshal
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import NamedTuple, TypeVar, TypeVarTuple, cast

from univocal.core.digest import digest
from univocal.core.errors import UnivocalError, UnreadableError, describe_bug
from univocal.core.findings import Notice
from univocal.core.grouping import grouped
from univocal.markdown.model import Block, Document, Parsed, unpack
from univocal.project.openspec_context import context_as_markdown, is_openspec_config
from univocal.project.placement import Placement, place_files
from univocal.project.roles import Role, roles_of
from univocal.project.settings import Settings
from univocal.project.status import Status, stated_status, status_by_name
from univocal.repo.cache import Cache
from univocal.repo.change import STAGED, Change, change_since
from univocal.repo.git import Git
from univocal.repo.globs import matches
from univocal.repo.history import changed_paths, content_at, moves_against
from univocal.repo.suffixes import MARKDOWN_SUFFIXES
from univocal.repo.tree import CommitTree, Overlay, Tree

T = TypeVar("T")
Given = TypeVarTuple("Given")


class Options(NamedTuple):
    today: datetime.date
    named: frozenset[str] | None = None
    """The files that narrow the report; None shows everything."""
    bounds: tuple[str, ...] = ()
    """The named folders (each ends with `/`) and files, when a folder bounds drift's corpus."""
    show_all: bool = False
    hook: bool = False
    since: str | None = None
    """The commit whose findings do not count."""
    change: Change | None = STAGED
    """None for a project as it once was."""
    revision: str | None = None
    """The commit that the files come from; None for the work tree."""
    with_flags: Callable[[Settings], Settings] = lambda settings: settings
    """Lays the command line over a file's settings."""
    use_baseline: bool = True
    wants_every_finding: bool = False
    """Also those that concern no named file, as the written report does."""
    root_flag: str | None = None
    """As the user gave it, for the commands that a report prints."""


class Project:
    """The project at one moment. It never sees a later edit."""

    def __init__(
        self, tree: Tree, git: Git | None, settings: Settings, options: Options, cache: Cache
    ) -> None:
        self.tree = tree
        self.git = git
        self.settings = settings
        self.options = options
        self.cache = cache
        self.root, self.revision = tree.root, options.revision
        self.prefix = git.prefix if git else ""
        self._reports_folder = settings.reports_folder
        self.unreadable: dict[str, str] = {}
        """The cause, for each Markdown file that was asked for and could not be read."""
        self.parsed: dict[str, Document] = {}
        """The files that have been read so far."""
        self._by_content: dict[bytes, Document] = {}
        self._shared = functools.cache(lambda make, *given: make(self, *given))
        # Each answer is worked out once.
        self.roles, self.status = functools.cache(self._roles), functools.cache(self._status)
        self.at, self.document_at = functools.cache(self._at), functools.cache(self._document_at)

    def with_contents(self, contents: Mapping[str, bytes]) -> "Project":
        """The project as it would be with these files written."""
        tree = Overlay(self.tree, contents)
        return Project(tree, self.git, self.settings, self.options, self.cache)

    def with_settings(self, settings: Settings) -> "Project":
        return Project(self.tree, self.git, settings, self.options, self.cache)

    def _at(self, commit: str) -> "Project":
        """The project as it was, judged by today's settings."""
        assert self.git
        options = self.options._replace(named=None, since=None, change=None, revision=commit)
        tree = CommitTree(self.tree, self.git, commit)
        settings = self.settings
        if settings.kb_folder[:-1] not in tree.folders:
            span = change_since(commit, self.revision).span
            settings = settings._replace(kb=_former_folder(self.git, span, settings.kb_folder))
        return Project(tree, self.git, settings, options, self.cache)

    @cached_property
    def markdown(self) -> list[str]:
        """The corpus, sorted."""
        return [path for path in self._texts if path not in self.configs]

    @cached_property
    def configs(self) -> list[str]:
        """The YAML files that hold Markdown. Only the audit reads them, and nothing edits them."""
        return list(filter(is_openspec_config, self._texts))

    @cached_property
    def _texts(self) -> list[str]:
        texts = filter(self.is_markdown, self.tree.paths)
        return [path for path in texts if self.tree.blob_id(path) or not self.tree.target_of(path)]

    def names_of(self, path: str) -> list[str]:
        """A file's own path, then those of the Markdown symlinks to it."""
        return [path, *self._links_by_target.get(path, ())]

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Each Markdown symlink to another file of the tree, with that file."""
        names = self.tree.files.union(self.tree.behind_links).difference(self._texts)
        links = filter(self.is_markdown, sorted(names))
        return {link: target for link in links if (target := self.tree.target_of(link))}

    @cached_property
    def _links_by_target(self) -> dict[str, list[str]]:
        return grouped((target, link) for link, target in self.aliases.items())

    def is_markdown(self, path: str) -> bool:
        """Whether a file at `path` would be in the corpus, or one of `configs`."""
        exclude = self.settings.exclude
        is_page = path.lower().endswith(MARKDOWN_SUFFIXES) or is_openspec_config(path)
        is_report = path.startswith(self._reports_folder)
        return is_page and not is_report and not (exclude and matches(path, exclude))

    @cached_property
    def placements(self) -> dict[str, Placement]:
        """Where each file, or each symlink to one, stands in a layout."""
        return place_files([*self._texts, *self.aliases], self.tree, self.cache)

    def _roles(self, path: str) -> frozenset[Role]:
        """Those of a file, whether or not it exists. A symlink to it gives it the link's too."""
        roles: set[Role] = set()
        for name in self.names_of(path):
            placed = self.placements.get(name)
            roles |= roles_of(name, self.settings.audit, placed.files.roles if placed else None)
        return frozenset(roles)

    def _status(self, path: str) -> Status:
        placed = self.placements[path].files.status if path in self.placements else "current"
        if "record" in (placed, status_by_name(path)):
            return "record"
        own = self.document(path)
        stated = own and self.stated_status(own)
        return placed if not stated or stated == "current" else stated

    def stated_status(self, document: Document) -> Status:
        return self.cache.remember("status", document.digest, partial(stated_status, document))

    def document(self, path: str) -> Document | None:
        """The parsed file, or None when it cannot be read."""
        if path not in self.parsed and path not in self.unreadable:
            try:
                self.parsed[path] = self._open(path, self.tree.read(path))
            except UnreadableError as error:
                self.unreadable[path] = str(error)
            except UnivocalError:
                raise
            except Exception as error:  # A bug of ours that one file meets must spare the others.
                self.unreadable[path] = describe_bug(error)
        return self.parsed.get(path)

    def page(self, path: str) -> Document | None:
        """The same for a path that may name any kind of file."""
        return self.document(path) if self.is_markdown(path) else None

    def documents(self, paths: list[str]) -> list[Document]:
        return list(filter(None, map(self.document, paths)))

    def shared(self, make: Callable[["Project", *Given], T], *given: *Given) -> T:
        """What `make` derives from the project, made once however many ask."""
        return cast("T", self._shared(make, *given))

    def _open(self, path: str, content: bytes) -> Document:
        is_config = is_openspec_config(path)
        key = digest(b"context\0" + content if is_config else content)
        if first := self._by_content.get(key):
            return first.copy_at(path)
        fresh: list[Block] = []

        def parse_anew() -> Parsed:
            from univocal.markdown.parse import parse  # A warm run may need no parser.

            parsed, packed = parse(context_as_markdown(content) if is_config else content)
            # The blocks are most of a parse, and a warm run needs those of few files.
            self.cache.keep("blocks", key, marshal.dumps(packed))
            fresh.extend(map(unpack, packed))
            return parsed

        def blocks() -> list[Block]:
            if not fresh and (stored := self.cache.get("blocks", key)):
                return list(map(unpack, marshal.loads(stored)))
            if not fresh:
                parse_anew()
            return fresh

        parsed = self.cache.remember("parse", key, parse_anew)
        return self._by_content.setdefault(key, Document(path, content, key, parsed, blocks))

    @property
    def uncommitted(self) -> Change:
        """Git compares the index at once, but may have to read every file of the work tree."""
        return STAGED if self.tree.is_as_staged else change_since("HEAD")

    @cached_property
    def changed(self) -> frozenset[str]:
        """The files that this change adds, edits or deletes."""
        change = self.options.change
        return frozenset(changed_paths(self.git, change.span) if self.git and change else ())

    def changes_content(self, path: str) -> bool:
        """Whether this change touches the file, a folder above it, or where a symlink leads."""
        names = (path, path.rpartition("/")[0], self.tree.real(path))
        return not self.changed.isdisjoint(names)

    @cached_property
    def changed_on_disk(self) -> frozenset[str]:
        """The same with the files that are not staged, or not tracked."""
        change = self.options.change
        if not (self.git and change and self.git.commit(change.base)):
            return frozenset()
        untracked = self.tree.files.difference(self.tree.tracked)
        return untracked.union(changed_paths(self.git, change.base))

    def is_wanted(self, paths: Iterable[str]) -> bool:
        """Whether the report covers any of them."""
        return self.options.named is None or not self.options.named.isdisjoint(paths)

    @property
    def is_about_a_change(self) -> bool:
        """A hook that is given unchanged files, as by `--all-files`, is asked about all of them."""
        named = filter(self.is_markdown, self.options.named or ())
        return self.options.hook and self.changed.issuperset(named)

    def new_lines(self, document: Document, base: str, former: str = "") -> set[int]:
        """The lines that it lacked in the commit `base`, under the name `former`."""
        before = self.document_at(base, former or document.path)
        old = set(map(str.strip, before.source.split("\n"))) if before else set()
        lines = enumerate(map(str.strip, document.source.split("\n")), 1)
        return {number for number, line in lines if line not in old}

    def before_change(self, path: str) -> Document | None:
        """The file as it was before this change, if it existed."""
        change = self.options.change
        return self.document_at(change.base, path) if change else None

    def _document_at(self, commit: str, path: str) -> Document | None:
        content = content_at(self.git, commit, path) if self.git else None
        try:
            return None if content is None else self._open(path, content)
        except UnreadableError:
            return None

    def notices(self) -> list[Notice]:
        """What there is to say about the files read so far."""
        skipped = [Notice(path, 1, f"not checked: {why}") for path, why in self.unreadable.items()]
        return skipped + [n for document in self.parsed.values() for n in document.notices]


def _former_folder(git: Git, span: str, folder: str) -> str:
    """The folder that most of `folder/` was moved from in `span`, or nothing."""
    moves = moves_against(git, span).items()
    ends = ((old, new[len(folder) - 1 :]) for old, new in moves if new.startswith(folder))
    origins = Counter(old.removesuffix(below) for old, below in ends if old.endswith(below))
    return max(origins, key=origins.__getitem__, default="")

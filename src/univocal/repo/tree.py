"""Which files a project has, and their bytes. Checks read the repository through this alone."""

import os
import stat
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from univocal.core.digest import digest
from univocal.core.errors import UnreadableError
from univocal.repo.files import LEADS_OUTSIDE, real_name, resolve_inside
from univocal.repo.git import Git
from univocal.repo.stored import MAX_FILE_BYTES, SUBMODULE, SYMLINK, Index, Stored, with_mode

# Outside git there is no ignore file to say that these hold other people's Markdown.
_FOREIGN_FOLDERS = {".git", ".hg", ".svn", ".tox", "node_modules", "site-packages", "__pycache__"}
_MOST_HOPS = 40


class Tree(ABC):
    """The files under `root`, as relative paths with `/`."""

    links: Mapping[str, str]
    """What each symlink says."""
    submodules: frozenset[str]
    is_as_staged = False
    """Whether every tracked file is known to be as git's index has it."""

    def __init__(self, root: Path, files: Iterable[str], tracked: frozenset[str]) -> None:
        """Each file once. They are sorted far sooner from git's order than from a set's."""
        self.root = root
        self.paths = sorted(files)
        self.files = frozenset(self.paths)
        self.tracked = tracked
        """What git tracks; outside git, every file."""

    @cached_property
    def folders(self) -> frozenset[str]:
        found = {""}
        for path in self.paths:
            while (path := path.rpartition("/")[0]) not in found:
                found.add(path)
        return frozenset(found)

    @cached_property
    def closed(self) -> dict[str, str]:
        """The submodules and symlinks that we cannot look into, each with the cause."""
        causes = dict.fromkeys(self.submodules, "it is a submodule")
        for link in self.links:
            if (real := self.real(link)) is None:
                causes[link] = LEADS_OUTSIDE
            elif real in self.submodules or not (real in self.files or real in self.folders):
                causes[link] = "it is a symlink to something that this repository does not hold"
        return causes

    def closed_above(self, path: str) -> str | None:
        """The one of those that `path` lies in."""
        for name in (path, self.real(path) or "") if self.closed else ():
            while name := name.rpartition("/")[0]:
                if name in self.closed:
                    return name
        return None

    @cached_property
    def behind_links(self) -> list[str]:
        """The second names that symlinks to folders give to files."""
        names: list[str] = []
        for link in self.links:
            folder = self.real(link)
            if folder and folder in self.folders and not link.startswith(f"{folder}/"):
                names += (link + path[len(folder) :] for path in self.below(folder))
        return names

    def below(self, folder: str, among: list[str] | None = None) -> list[str]:
        """The files in it, at any depth: all, or those `among` some sorted paths."""
        paths = self.paths if among is None else among
        # "0" is the character after "/".
        first, end = (bisect_left(paths, folder + sign) for sign in "/0")
        return paths[first:end] if folder else paths

    def real(self, path: str) -> str | None:
        """`path` with no symlink on the way, or None when it leads out or in a circle."""
        return _follow(path, self.links)

    def exists(self, path: str) -> bool:
        """Whether `path` is a file or folder, or lies in a submodule, where we cannot tell."""
        if path in self.files or path in self.folders:
            return True
        real = self.real(path)
        return real in self.files or real in self.folders or self.closed_above(path) is not None

    def holds(self, path: str) -> bool:
        """For our own files, which count on the disk before they are staged, or when ignored."""
        return path in self.files or self.real(path) in self.files

    def spelled(self, path: str) -> str | None:
        """The file or folder at `path`, whichever way either of the two writes its accents."""
        if path in self.files or path in self.folders:
            return path
        return None if path.isascii() else self._accented.get(unicodedata.normalize("NFC", path))

    @cached_property
    def _accented(self) -> dict[str, str]:
        names = sorted(name for name in self.files | self.folders if not name.isascii())
        return {unicodedata.normalize("NFC", name): name for name in names}

    def target_of(self, path: str) -> str | None:
        """The other file of the tree that `path` is a symlink to, and that is read in its place."""
        real = self.real(path)
        return real if real != path and real in self.files else None

    def _followed(self, path: str) -> str:
        real = self.real(path)
        if real is None:
            raise UnreadableError(f"{LEADS_OUTSIDE}, or in a circle")
        return real

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Raises UnreadableError."""

    def blob_id(self, path: str) -> str | None:
        """Git's id of the file, if it is known to hold just that."""
        return None

    def content_id(self, path: str) -> bytes:
        """Differs whenever the content does. Where git knows the file, it is not read for this."""
        return next((digest(content) for _, content in self.read_many([path])), b"")

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """The files that can be read, for searches in which one missing file does no harm."""
        for path in paths:
            with suppress(UnreadableError):
                yield path, self.read(path)


class WorkTree(Tree):
    """The files on the disk."""

    def __init__(
        self,
        root: Path,
        git: Git | None,
        *,
        staged: Iterable[str] | None = None,
        deleted: Iterable[str] = (),
    ) -> None:
        """With `staged`, the files are git's index and those named; else all but the ignored.

        The `deleted` are gone, although `git rm --cached` leaves them on the disk.
        """
        self._deleted = frozenset(deleted)
        self._git = git
        self._plain_folders = {"": True}
        index = self._index = Index(git, with_untracked=staged is None)
        entries = index.entries
        tracked = frozenset(entries if git else _walk(root))
        others = index.untracked.union(staged or ()) - tracked if git else tracked
        super().__init__(root, [*entries, *others], tracked)
        left_out = {p: entries[p] for p in index.skipped if not os.path.lexists(f"{root}/{p}")}
        self._sparse = Stored(git, left_out)
        self.submodules = with_mode(entries, SUBMODULE) | index.nested
        self.links, self.is_as_staged = dict(self._read_links(others)), not index.edited

    def holds(self, path: str) -> bool:
        names = (name for name in (path, self.real(path)) if name and name not in self._deleted)
        return super().holds(path) or any(os.path.lexists(self.root / name) for name in names)

    def target_of(self, path: str) -> str | None:
        # The index does not know of a file that has only just become a symlink.
        is_known = self.blob_id(path) or path in self.links
        if not is_known and os.path.islink(f"{self.root}/{path}"):
            real = _follow(path, {**self.links, path: self._link_on_disk(path)})
            return real if real != path and real in self.files else None
        return super().target_of(path)

    def blob_id(self, path: str) -> str | None:
        entry = None if path in self._index.edited else self._index.entries.get(path)
        return entry[1] if entry and entry[0].startswith("100") else None

    def content_id(self, path: str) -> bytes:
        if blob := self.blob_id(path):
            with suppress(OSError):  # The size tells a Git LFS pointer from its text.
                return f"{blob} {os.stat(f'{self.root}/{path}').st_size}".encode()
        return super().content_id(path)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        yield from super().read_many(path for path in paths if path not in self._sparse.entries)
        yield from self._sparse.read_many(paths)

    def read(self, path: str) -> bytes:
        followed = self._followed(path)
        if followed in self._sparse.entries:
            return self._sparse.read(followed)
        try:
            # The listed files are ours under any name, also where git has no real symlinks.
            real, status = self._resolve(followed if followed in self.files else path)
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError("it is not a regular file")
            _refuse_if_too_large(status.st_size)
            with open(real, "rb", buffering=0) as file:
                return file.readall()
        except OSError as error:
            raise UnreadableError(str(error.strerror).lower()) from error

    def _resolve(self, path: str) -> tuple[str, os.stat_result]:
        # Resolving a path costs more than reading the file, and few paths hold a symlink.
        if self._is_plain(path.rpartition("/")[0]):
            status = os.lstat(plain := f"{self.root}/{path}")
            if not stat.S_ISLNK(status.st_mode):
                return plain, status
        real = self.root / real_name(self.root, path)
        return str(real), real.stat()

    def _is_plain(self, folder: str) -> bool:
        """Whether it is an ordinary folder of the tree, with no symlink on the way to it."""
        if folder not in self._plain_folders:
            above, _, name = folder.rpartition("/")
            self._plain_folders[folder] = (
                name.lower() not in ("", ".", "..", ".git")
                and self._is_plain(above)
                and stat.S_ISDIR((status := os.lstat(f"{self.root}/{folder}")).st_mode)
                and not getattr(status, "st_reparse_tag", 0)  # A junction on Windows.
            )
        return self._plain_folders[folder]

    def _read_links(self, others: Iterable[str]) -> Iterator[tuple[str, str]]:
        in_index = with_mode(self._index.entries, SYMLINK)
        yield from self._sparse.links().items()
        for path in sorted(in_index.difference(self._sparse.entries).union(others)):
            if os.path.islink(f"{self.root}/{path}"):
                yield path, self._link_on_disk(path)
            elif path in in_index and self._git and not self._git.has_symlinks:
                with suppress(OSError):
                    yield path, os.fsdecode((self.root / path).read_bytes())

    def _link_on_disk(self, path: str) -> str:
        """As a relative path, though it may be written as an absolute one."""
        real = resolve_inside(self.root, path)
        folder = (self.root / path).parent
        return Path(os.path.relpath(real, folder)).as_posix() if real else "/"


class Overlay(Tree):
    """Another tree, with some files' content replaced or added."""

    def __init__(self, base: Tree, contents: Mapping[str, bytes]) -> None:
        super().__init__(base.root, base.files.union(contents), base.tracked)
        self._base, self._contents = base, dict(contents)
        self.links, self.submodules = base.links, base.submodules

    def holds(self, path: str) -> bool:
        return path in self._contents or self._base.holds(path)

    def target_of(self, path: str) -> str | None:
        return self._base.target_of(path)

    def blob_id(self, path: str) -> str | None:
        return None if path in self._contents else self._base.blob_id(path)

    def content_id(self, path: str) -> bytes:
        is_replaced = (self.target_of(path) or path) in self._contents
        return super().content_id(path) if is_replaced else self._base.content_id(path)

    def read(self, path: str) -> bytes:
        real = self.target_of(path) or path
        if real not in self._contents:
            return self._base.read(path)
        _refuse_if_too_large(len(self._contents[real]))
        return self._contents[real]


class CommitTree(Tree):
    """The files of a commit."""

    def __init__(self, today: Tree, git: Git, commit: str) -> None:
        """The files that are still the same are read from `today`, which is quicker."""
        self._today = today
        entries = {}
        for line in git.fields("ls-tree", "-r", "-z", "--full-tree", commit):
            facts, _, path = line.partition("\t")
            if path.startswith(git.prefix):
                mode, _, blob = facts.split()
                entries[path[len(git.prefix) :]] = mode, blob
        super().__init__(today.root, entries, frozenset(entries))
        plain = ((path, blob) for path, (mode, blob) in entries.items() if mode != SYMLINK)
        self._same = {path for path, blob in plain if today.blob_id(path) == blob}
        self._stored = Stored(git, {p: own for p, own in entries.items() if p not in self._same})
        self.links, self.submodules = self._stored.links(), with_mode(entries, SUBMODULE)

    def blob_id(self, path: str) -> str | None:
        return self._today.blob_id(path) if path in self._same else None

    def content_id(self, path: str) -> bytes:
        if (real := self.real(path) or "") in self._same:
            return self._today.content_id(real)
        entry = self._stored.entries.get(real)
        return entry[1].encode() if entry else b""

    def read(self, path: str) -> bytes:
        real = self._followed(path)
        return (self._today if real in self._same else self._stored).read(real)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        yield from self._today.read_many(filter(self._same.__contains__, paths))
        yield from self._stored.read_many(paths)


def _follow(path: str, links: Mapping[str, str]) -> str | None:
    """By what the symlinks say, so that it needs no disk that has them."""
    if not links:
        return path
    done: list[str] = []
    waiting, hops = path.split("/")[::-1], 0
    while waiting:
        name = waiting.pop()
        if name == "..":
            if not done:
                return None
            done.pop()
        elif name in ("", "."):
            continue
        elif (target := links.get("/".join([*done, name]))) is None:
            done.append(name)
        elif (hops := hops + 1) > _MOST_HOPS or target.startswith("/") or "\0" in target:
            return None
        else:
            waiting += target.split("/")[::-1]
    return "/".join(done)


def _refuse_if_too_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def _walk(root: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in _FOREIGN_FOLDERS]
        below = Path(folder).relative_to(root)
        names += (name for name in subfolders if os.path.islink(f"{folder}/{name}"))
        yield from ((below / name).as_posix() for name in names)

"""Files as git stores them, in the index or in a commit."""

import os
from collections.abc import Iterable, Iterator, Mapping

from univocal.core.errors import UnreadableError
from univocal.core.grouping import grouped
from univocal.repo.git import Git
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_BLOBS_A_CALL = 500
MAX_FILE_BYTES = 10 * 1024 * 1024
SYMLINK = "120000"
SUBMODULE = "160000"

Entry = tuple[str, str]
"""A file's mode and id. A plain tuple, as there is one for every file of the repository."""


class Stored:
    """Files that git holds, and the disk does not."""

    def __init__(self, git: Git | None, entries: Mapping[str, Entry]) -> None:
        self.entries = entries
        self._git = git
        self._contents: dict[str, bytes | None] = {}

    def load(self, paths: Iterable[str]) -> None:
        wanted = [path for path in paths if path not in self._contents]
        self._contents |= dict.fromkeys(wanted) | dict(self.read_many(wanted, fetch=True))

    def links(self) -> dict[str, str]:
        self.load(names := sorted(with_mode(self.entries, SYMLINK)))
        return {name: os.fsdecode(self._contents[name] or b"/") for name in names}

    def read(self, path: str) -> bytes:
        if path not in self.entries or self.entries[path][0] == SUBMODULE:
            raise UnreadableError("no such file or directory")
        if path not in self._contents:
            # Whoever reads one page goes on to the others, and each call to git takes time.
            pages = (other for other in self.entries if other.endswith(MARKDOWN_SUFFIXES))
            self.load(pages if path.endswith(MARKDOWN_SUFFIXES) else [path])
        content = self._contents[path]
        if content is None:
            raise UnreadableError(f"git has no copy within the limit of {MAX_FILE_BYTES >> 20} MiB")
        return content

    def read_many(self, paths: Iterable[str], fetch: bool = False) -> Iterator[tuple[str, bytes]]:
        """A search may cover every file, which a partial clone was made not to download."""
        entries = ((path, entry) for path in paths if (entry := self.entries.get(path)))
        by_id = grouped((blob, path) for path, (mode, blob) in entries if mode != SUBMODULE)
        for blob, content in _blobs(self._git, list(by_id), fetch) if self._git and by_id else ():
            yield from ((path, content) for path in by_id[blob])


class Index:
    """What git lists. Outside git, nothing."""

    def __init__(self, git: Git | None, *, with_untracked: bool) -> None:
        self.entries: dict[str, Entry] = {}
        """Not those that were deleted from the disk."""
        self.skipped: set[str] = set()
        """Those that a sparse checkout leaves out."""
        self.untracked: set[str] = set()
        self.nested: set[str] = set()
        """The untracked folders that are repositories of their own."""
        self.edited: set[str] = set()
        """Those whose text on the disk may differ from the index."""
        others = ("--others", "--exclude-standard") if with_untracked else ()
        command = ("ls-files", "-zv", "--stage", "--deleted", "--modified", *others)
        listing, prefix = (git.fields(*command), git.prefix) if git else ([], "")
        entries, deleted = self.entries, set()
        for line in listing:
            tag = line[0]
            facts, _, name = ("", "", line[2:]) if tag == "?" else line.partition("\t")
            if prefix and not name.startswith(prefix):
                continue
            path = name.removeprefix(prefix).rstrip("/")
            if tag == "?":
                self.untracked.add(path)
                if name.endswith("/"):
                    self.nested.add(path)
            elif tag in "Rr":
                deleted.add(path)
            else:
                entries[path] = facts[2:8], facts[9:-2]  # Between the tag and the stage.
            if tag != "H":
                self.edited.add(path)
                if tag in "Ss":
                    self.skipped.add(path)
        for path in deleted - self.skipped:
            entries.pop(path, None)


def with_mode(entries: Mapping[str, Entry], mode: str) -> frozenset[str]:
    return frozenset(path for path, (own, _) in entries.items() if own == mode)


def _blobs(git: Git, wanted: list[str], fetch: bool) -> Iterator[tuple[str, bytes]]:
    """Those within the size. Without `fetch`, only those that the clone has."""
    if git.is_partial:
        options = ("--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
        present = set(git.run("rev-list", *options, stdin=_lines(wanted)).decode().split())
        if not fetch:
            wanted = [blob for blob in wanted if blob in present]
        elif missing := [blob for blob in wanted if blob not in present]:
            # To pack them git fetches all in one request, where cat-file would make one for each.
            git.run("pack-objects", "--stdout", "--quiet", "--window=0", stdin=_lines(missing))
    for start in range(0, len(wanted), _BLOBS_A_CALL):
        request = _lines(wanted[start : start + _BLOBS_A_CALL])
        facts = git.run("cat-file", "--batch-check", stdin=request).decode().splitlines()
        sizes = ((blob, size) for blob, *_, size in map(str.split, facts) if size.isdigit())
        small = [blob for blob, size in sizes if int(size) <= MAX_FILE_BYTES]
        contents = zip(small, git.blobs(small), strict=True)
        yield from ((blob, content) for blob, content in contents if content is not None)


def _lines(ids: list[str]) -> bytes:
    return "".join(f"{blob}\n" for blob in ids).encode()

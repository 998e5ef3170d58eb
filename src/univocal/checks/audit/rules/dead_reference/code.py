"""The code that a knowledge base refers to: its paths and its names."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from univocal.language.lists import word_set
from univocal.project.project import MARKDOWN_SUFFIXES, Project

_NAME_BYTES = bytes(b if chr(b).isalnum() or b == ord("_") or b > 127 else 32 for b in range(256))


class Code:
    def __init__(self, project: Project) -> None:
        self._tree = project.tree
        self._by_ending = cache(self._index_endings)

    @cached_property
    def source_files(self) -> list[str]:
        return [path for path in self._tree.paths if is_source(path)]

    def find_path(self, path: str, near: str) -> str | None:
        """What `path` names: from the root, from the file `near`, or as the end of a path."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(near), path))
        parts = path.split("/")
        # The repository's own name often leads a path.
        for candidate in (beside, path, "/".join(parts[1:]) if len(parts) > 2 else path):
            if self._tree.exists(candidate):
                return candidate
        return self._by_ending(parts[-1]).get(path)

    def has_files_like(self, path: str) -> bool:
        """Whether its folder, other than the root, holds source files with its extension."""
        return bool(posixpath.dirname(path)) and _folder_and_extension(path) in self._kinds

    def with_name(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def missing_names(self, names: Iterable[str]) -> set[str]:
        """Those of `names` that no file holds, Markdown apart. No file is read twice."""
        missing = {name.encode() for name in names} - self._names_seen
        while missing and (content := next(self._unread, None)) is not None:
            if b"\0" not in content[:1024]:
                self._names_seen.update(content.translate(_NAME_BYTES).split())
                missing = {name for name in missing if name not in self._names_seen}
        return {name.decode() for name in missing}

    @cached_property
    def _names_seen(self) -> set[bytes]:
        return {part.encode() for name in self._by_name for part in re.findall(r"\w+", name, re.A)}

    @cached_property
    def _unread(self) -> Iterator[bytes]:
        skipped = (*MARKDOWN_SUFFIXES, *word_set("code", "opaque"))
        # Our baseline quotes the very names that are missing.
        theirs = (p for p in self._tree.paths if ".univocal" not in p)
        others = (p for p in theirs if not is_source(p) and not p.lower().endswith(skipped))
        return (content for _, content in self._tree.read_many([*self.source_files, *others]))

    def _index_endings(self, name: str) -> dict[str, str]:
        """For the paths that end in `name`, the first with each ending."""
        found: dict[str, str] = {}
        for path in self.with_name(name):
            ending = path
            while ending := ending.partition("/")[2]:
                found.setdefault(ending, path)
        return found

    @cached_property
    def _kinds(self) -> set[tuple[str, str]]:
        return set(map(_folder_and_extension, self.source_files))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in [*self._tree.paths, *sorted(self._tree.folders)]:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found


def is_source(path: str) -> bool:
    return path[path.rfind(".") :] in word_set("code", "source")


def _folder_and_extension(path: str) -> tuple[str, str]:
    return posixpath.dirname(path), posixpath.splitext(path)[1]

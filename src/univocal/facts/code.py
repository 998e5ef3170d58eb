"""What the repository holds today: its paths, the names in its files, and their facts."""

import posixpath
import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain
from typing import Any
from zlib import crc32

from univocal.core.errors import UnreadableError
from univocal.core.findings import Location, Notice
from univocal.english.lists import word_set
from univocal.facts import files
from univocal.facts.model import Fact, T, by_key
from univocal.project.names import folders_above
from univocal.project.project import Project
from univocal.repo.encoding import decode
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_NAME_BYTES = bytes(b if chr(b).isalnum() or b == ord("_") or b > 127 else 32 for b in range(256))
# What comes before a flag that is passed to a command or told of, rather than defined.
_AN_ARGUMENT = re.compile(rb"""(?:[^-]\w |(?:\w\w["']|\w\w), *["'])$""")
_GENERATED = re.compile(rb"@generated|[Gg]enerated\b.{0,200}\b(?:DO NOT|[Dd]o not) (?:EDIT|edit)")
_LARGEST = 1024 * 1024
_FEW_WORDS = 40


class Code:
    def __init__(self, project: Project) -> None:
        self._project, self._tree = project, project.tree
        self._stored: dict[str, dict[str, tuple[Any, Any]]] = {}
        self.unparsed: dict[str, str] = {}
        """The files whose facts are not known, each with the cause."""

    def declared(
        self, paths: Iterable[str], read: Callable[[str, str], Iterable[Fact]]
    ) -> list[Fact]:
        """What `read` finds in the path and text of each. Generated and huge files have none."""

        def facts_of(path: str) -> Iterable[Fact]:
            content = next(self._texts([path]), b"")
            return read(path, decode(content).text) if content else ()

        return self.facts(f"{read.__module__} {read.__name__}", list(paths), facts_of)

    def facts(
        self, name: str, paths: list[str], read: Callable[[str], Iterable[Fact]]
    ) -> list[Fact]:
        """`read` may depend only on the path and its content. It can raise ValueError."""

        def plain(path: str) -> list[tuple[Any, ...]] | str:
            try:
                return list(map(tuple, read(path)))
            except (ValueError, RecursionError, UnreadableError) as error:
                return str(error)

        current = self._kept(name, paths, plain)
        self.unparsed |= {path: own for path, own in current.items() if isinstance(own, str)}
        return [Fact._make(f) for own in current.values() if not isinstance(own, str) for f in own]

    def _kept(self, name: str, paths: list[str], derive: Callable[[str], T]) -> dict[str, T]:
        """The plain data that `derive` makes of each file. Only a changed file is read again."""
        tree, cache = self._tree, self._project.cache
        key, fresh = f"facts {name} {tree.root}", {}
        if key not in self._stored:
            self._stored[key] = cache.get(key) or {}
        stored = self._stored[key]
        for path in paths:
            version, known = tree.blob_id(path) or tree.content_id(path), stored.get(path)
            if not known or known[0] != version:
                fresh[path] = version, derive(path)
        stored.update(fresh)
        # The past is read beside the present, and must not take its place.
        if fresh and self._project.options.change:
            cache.keep(key, b"", {path: own for path, own in stored.items() if path in tree.files})
        return {path: stored[path][1] for path in paths}

    def notices(self) -> list[Notice]:
        unchecked = "not checked: what the docs say of this file"
        return [Notice(path, 1, f"{unchecked}; {why}") for path, why in self.unparsed.items()]

    def place(self, fact: Fact) -> Location:
        path, span = fact.path, (fact.start, fact.end)
        if page := self._project.page(path):
            return page.locate_span(span)
        return files.locate(path, decode(self._tree.read(path)).text, *span)

    @cached_property
    def source_files(self) -> list[str]:
        return list(filter(files.is_source, self._tree.paths))

    @cached_property
    def not_source(self) -> list[str]:
        return sorted(self._tree.files.difference(self.source_files))

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        paths = [*self._tree.paths, *sorted(self._tree.folders)]
        return by_key(paths, lambda path: path.rpartition("/")[2])

    def ending_in(self, ending: str) -> Iterator[str]:
        named = self.by_name.get(ending.rpartition("/")[2], ())
        return (path for path in named if path.endswith(f"/{ending}"))

    def has(self, path: str, folders: list[str]) -> bool:
        """From one of the folders, as the end of a path, or after the repository's own name."""
        top, _, rest = path.partition("/")
        is_led = "/" in rest and top not in self.by_name and top[:1] != "."
        whole = chain((joined(folder, path) for folder in folders[::-1]), [rest] * is_led)
        return any(self.ending_in(path)) or any(map(self._tree.exists, whole))

    def holders(self, words: Iterable[str]) -> dict[str, list[str]]:
        """The files, Markdown apart, that hold each word. One that none holds is left out."""
        wanted = {crc32(word.encode(errors="replace")): word for word in words}
        found: dict[str, list[str]] = {}
        if len(wanted) > _FEW_WORDS:
            sums = set(wanted)
            for path, held in self._vocabulary.items():
                for checksum in sums.intersection(memoryview(held).cast("I")):
                    found.setdefault(wanted[checksum], []).append(path)
            return found
        for checksum, word in wanted.items():
            paths, ends, joined = self._joined_vocabulary
            packed, at = array("I", [checksum]).tobytes(), -1
            while (at := joined.find(packed, at + 1)) >= 0:
                if at % len(packed) == 0:
                    found.setdefault(word, []).append(paths[bisect_right(ends, at)])
        return found

    @cached_property
    def _vocabulary(self) -> dict[str, bytes]:
        """Checksums of each file's words. They are small, and keep secrets out of the cache."""

        def checksums(path: str) -> bytes:
            words = set(words_in(next(self._texts([path]), b"")))
            return array("I", map(crc32, words)).tobytes()

        return self._kept("words", [*self.source_files, *self._others], checksums)

    @cached_property
    def _joined_vocabulary(self) -> tuple[list[str], list[int], bytes]:
        held = self._vocabulary.values()
        return list(self._vocabulary), list(accumulate(map(len, held))), b"".join(held)

    def unused(self, names: Iterable[str], paths: Iterable[str]) -> set[str]:
        """Those that none of these files holds, other than in a comment."""
        left, texts = {name: last_word(name) for name in names}, self._texts(paths)
        while left and (content := next(texts, None)) is not None:
            held = set(left.values()).intersection(words_in(content))
            left = {n: word for n, word in left.items() if not (word in held and _uses(content, n))}
        return set(left)

    def programs(self) -> Iterator[str]:
        return (path for path in self.source_files if not files.is_aside(path))

    def product(self) -> Iterator[str]:
        """The programs, then the other files that are no test, example, prose or data."""
        yield from self.programs()
        records = tuple(word_set("code", "records"))
        for path in self._others:
            if files.defines_names(path) or not (files.is_aside(path) or path.endswith(records)):
                yield path

    @cached_property
    def _others(self) -> list[str]:
        skipped = (*MARKDOWN_SUFFIXES, *word_set("code", "opaque"))
        # Our baseline quotes the very names that are missing.
        theirs = (p for p in self.not_source if ".univocal" not in p)
        return [p for p in theirs if not p.lower().endswith(skipped)]

    def _texts(self, paths: Iterable[str]) -> Iterator[bytes]:
        for _, content in self._tree.read_many(filter(files.is_searched, paths)):
            opening = content[:1024]
            if len(content) <= _LARGEST and 0 not in opening and not _GENERATED.search(opening):
                yield content


def starting_folders(page: str) -> list[str]:
    """Where a page's paths and commands may start from, the nearest first."""
    return [*folders_above(page)[::-1], ""]


def joined(folder: str, path: str) -> str:
    path = posixpath.normpath(f"{folder}/{path}" if folder and path[:1] != "/" else path)
    return "" if path == "." else path


def words_in(content: bytes) -> list[bytes]:
    return content.translate(_NAME_BYTES).split()


def last_word(name: str) -> bytes:
    """What `words_in` finds of it, at the least."""
    return b"".join(words_in(name.encode(errors="replace"))[-1:])


def _uses(content: bytes, name: str) -> bool:
    if (written := name.encode(errors="replace")) not in content:
        return False
    for found in re.finditer(rb"(?<![\w-])%b(?![\w-])" % re.escape(written), content):
        line_start = content.rfind(b"\n", 0, found.start()) + 1
        line = content[line_start : line_start + files.LONGEST_LINE].partition(b"\n")[0]
        is_comment = files.COMMENT.match(line.decode(errors="replace"))
        is_passed = name[:2] == "--" and _AN_ARGUMENT.search(line, 0, found.start() - line_start)
        if len(line) < files.LONGEST_LINE and not (is_comment or is_passed):
            return True
    return False

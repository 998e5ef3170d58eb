"""What the repository holds today: its paths, names and scripts."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from univocal.english.lists import word_set
from univocal.facts.definitions import COMMENT, LONGEST_LINE
from univocal.facts.files import defines_names, is_aside, is_source
from univocal.facts.scripts import ANY, Scripts, runner_of, scripts_in
from univocal.project.project import Project
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_NAME_BYTES = bytes(b if chr(b).isalnum() or b == ord("_") or b > 127 else 32 for b in range(256))
# What comes before a flag that is passed to a command or told of, rather than defined.
_AN_ARGUMENT = re.compile(rb"""(?:[^-]\w |(?:\w\w["']|\w\w), *["'])$""")


class Code:
    def __init__(self, project: Project) -> None:
        self._tree = project.tree
        self.scripts = cache(self._read_scripts)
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
            self._names_seen.update(words_in(content))
            missing = {name for name in missing if name not in self._names_seen}
        return {name.decode() for name in missing}

    def unused_names(self, names: Iterable[str], likely_homes: Iterable[str] = ()) -> set[str]:
        """Those that none of the product's files holds, other than in a comment."""
        unused = set(names)
        for content in self._product(likely_homes) if unused else ():
            words = words_in(content)
            heads = {last_word(name) for name in unused}.intersection(words)
            unused -= {n for n in unused if last_word(n) in heads and _uses(content, n)}
            if not unused:
                break
        return unused

    def unused_paths(self, paths: Iterable[str]) -> set[str]:
        """Those that no program names. One that it does may be made at run time, elsewhere."""
        unused = set(paths)
        for _, content in self._tree.read_many(self._programs if unused else ()):
            unused -= {path for path in unused if _uses(content, path)}
        return unused

    def lacks_script(self, runner: str, name: str, is_surely_a_script: bool) -> bool:
        """Whether the runner has files here, and they cannot give it anything of that name."""
        if runner not in self.manifests or not self.scripts(runner).keys().isdisjoint((name, ANY)):
            return False
        if is_surely_a_script:
            return not self._tree.exists(name) and "." not in name  # Make also builds files.
        # These runners also start a dependency's program, and have commands of their own.
        manifests = self._tree.read_many(self.manifests[runner])
        is_named = any(name.encode() in content for _, content in manifests)
        is_plain = re.fullmatch(r"[\w:-]+", name) and name not in word_set(
            "code", "package commands"
        )
        return runner == "npm" and bool(is_plain) and not is_named

    def _read_scripts(self, runner: str) -> Scripts:
        """Those of all the runner's files together."""
        contents = (content for _, content in self._tree.read_many(self.manifests.get(runner, ())))
        return {n: body for own in contents for n, body in scripts_in(runner, own).items()}

    @cached_property
    def manifests(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._tree.paths:
            if runner := runner_of(path):
                found.setdefault(runner, []).append(path)
        return found

    @cached_property
    def _programs(self) -> list[str]:
        return [path for path in self.source_files if not is_aside(path)]

    def _product(self, first: Iterable[str]) -> Iterator[bytes]:
        records = tuple(word_set("code", "records"))
        others = (
            path
            for path in self._others
            if defines_names(path) or not (is_aside(path) or path.endswith(records))
        )
        paths = dict.fromkeys([*sorted(self._tree.files.intersection(first)), *self._programs])
        return self._texts([*paths, *others])

    @cached_property
    def _others(self) -> list[str]:
        skipped = (*MARKDOWN_SUFFIXES, *word_set("code", "opaque"))
        # Our baseline quotes the very names that are missing.
        theirs = (p for p in self._tree.paths if ".univocal" not in p)
        return [p for p in theirs if not is_source(p) and not p.lower().endswith(skipped)]

    def _texts(self, paths: list[str]) -> Iterator[bytes]:
        return (content for _, content in self._tree.read_many(paths) if 0 not in content[:1024])

    @cached_property
    def _names_seen(self) -> set[bytes]:
        return {part.encode() for name in self._by_name for part in re.findall(r"\w+", name, re.A)}

    @cached_property
    def _unread(self) -> Iterator[bytes]:
        return self._texts([*self.source_files, *self._others])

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


def words_in(content: bytes) -> list[bytes]:
    return content.translate(_NAME_BYTES).split()


def last_word(name: str) -> bytes:
    """What `words_in` finds of it, at the least."""
    return b"".join(words_in(name.encode(errors="replace"))[-1:])


def _uses(content: bytes, name: str) -> bool:
    written = name.encode(errors="replace")
    if written not in content:
        return False
    for found in re.finditer(rb"(?<![\w-])%b(?![\w-])" % re.escape(written), content):
        line_start = content.rfind(b"\n", 0, found.start()) + 1
        line = content[line_start : line_start + LONGEST_LINE].partition(b"\n")[0]
        is_code = len(line) < LONGEST_LINE and not COMMENT.match(line.decode(errors="replace"))
        is_passed = name[:2] == "--" and _AN_ARGUMENT.search(line, 0, found.start() - line_start)
        if is_code and not is_passed:
            return True
    return False


def _folder_and_extension(path: str) -> tuple[str, str]:
    return posixpath.dirname(path), posixpath.splitext(path)[1]

"""Which Markdown is a copy: text that nobody here rewords, because its source lies elsewhere."""

from __future__ import annotations

import os
import re
from functools import cached_property
from typing import Literal, NamedTuple

from univocal.markdown.model import Document
from univocal.project.names import folders_above, is_named
from univocal.project.project import Project

Kind = Literal["vendored", "versioned", "generated", "test data"]

_FROZEN = re.compile(r"(?:^|/)(?:\w+_)?versioned[-_]docs$")
_VERSION = re.compile(r"(?:version-|v)(\d+(?:\.\d+)*)(?:\.x)?|(\d+(?:\.\d+)+|\d+(?=\.x))(?:\.x)?")
_BANNER_REACH = 1500
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)|\{/\*.*?\*/\}|\A---\r?\n(?:#[^\n]*\n)+", re.S)
_GENERATED = re.compile(
    rb"@generated|\bcode generated\b|\b(?:file|page|document) (?:is|was|has been) "
    rb"(?:auto(?:matically)?[- ]?)?generated|generated\b.{0,200}\b(?:do not|don't) (?:edit|modify)"
    rb"|(?:do not|don't) (?:edit|modify)\b.{0,200}generated",
    re.I | re.S,
)
_OF_A_PART = re.compile(rb"\b(?:begin|start|end|section|block|table|toc|below)\b", re.I)


class Copy(NamedTuple):
    kind: Kind
    home: str
    """The folder that holds it, or the file itself."""
    is_sure: bool = True


class Copies:
    """Ask the project for its one instance: `project.shared(Copies)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_folder: dict[str, Copy | None] = {}

    def of(self, path: str) -> Copy | None:
        """What makes the file a copy. It is none if it may be the project's own."""
        copy = self.by_place(path)
        if copy and (copy.is_sure or _is_named_as_vendored(copy.home)):
            return copy
        document = self._project.document(path)
        is_generated = path in self._marked["generated"] or (document and _has_banner(document))
        return Copy("generated", path) if is_generated else None

    def by_place(self, path: str) -> Copy | None:
        """What the folders above the file suggest."""
        folder = path.rpartition("/")[0]
        if folder not in self._by_folder:
            copies = filter(None, map(self._copy_in, folders_above(path)))
            self._by_folder[folder] = max(copies, key=lambda copy: copy.is_sure, default=None)
        return self._by_folder[folder]

    def _copy_in(self, folder: str) -> Copy | None:
        is_declared = folder in self._declared_vendored
        if is_named(folder, "installed") or (
            is_named(folder, "vendored", "maybe-vendored")
            and (is_declared or folder in self._licensed)
        ):
            return Copy("vendored", folder)
        if _FROZEN.search(folder) or self._is_older_version(folder):
            return Copy("versioned", folder)
        if is_named(folder, "test data"):
            return Copy("test data", folder)
        # Projects also mark their own docs, to keep them out of GitHub's language statistics.
        is_likely = is_declared or is_named(folder, "vendored")
        return Copy("vendored", folder, is_sure=False) if is_likely else None

    def _is_older_version(self, folder: str) -> bool:
        """Whether most of its pages are also in a later or a current version beside it."""
        if (version := _version(folder)) is None:
            return False
        parent, pages = folder.rpartition("/")[0], self._pages_by_folder
        later = (
            own
            for other, own in pages.items()
            if other == parent
            or (other.rpartition("/")[0] == parent and _is_later(other, than=version))
        )
        ours = pages.get(folder, set())
        return len(ours) > 1 and any(2 * len(ours & theirs) > len(ours) for theirs in later)

    @cached_property
    def _pages_by_folder(self) -> dict[str, set[str]]:
        pages: dict[str, set[str]] = {}
        for path in self._project.markdown:
            for folder in ("", *folders_above(path)):
                pages.setdefault(folder, set()).add(path.removeprefix(f"{folder}/"))
        return pages

    @cached_property
    def _licensed(self) -> set[str]:
        """The folders that have a licence file somewhere below them."""
        licences = filter(_is_licence, self._project.tree.paths)
        return {folder for path in licences for folder in folders_above(path)}

    @cached_property
    def _declared_vendored(self) -> set[str]:
        """The folders whose Markdown is all `linguist-vendored`."""
        marked = self._marked["vendored"]
        unmarked = set(self._project.markdown) - marked if marked else set()
        ours = {folder for path in unmarked for folder in folders_above(path)}
        return {folder for path in marked for folder in folders_above(path)} - ours

    @cached_property
    def _marked(self) -> dict[str, set[str]]:
        """The files that `.gitattributes` calls vendored, and those that it calls generated."""
        marked: dict[str, set[str]] = {"vendored": set(), "generated": set()}
        git, paths = self._project.git, self._project.markdown
        has_attributes = any(path.endswith(".gitattributes") for path in self._project.tree.paths)
        if git and paths and (has_attributes or git.prefix):
            names = b"".join(os.fsencode(git.prefix + path) + b"\0" for path in paths)
            attributes = (f"linguist-{kind}" for kind in marked)
            answers = git.run("check-attr", "-z", "--stdin", *attributes, stdin=names).split(b"\0")
            for at, own in enumerate(marked.values()):
                values = zip(paths, answers[2 + 3 * at :: 6], strict=True)
                own.update(path for path, value in values if value in (b"set", b"true"))
        return marked


def _is_named_as_vendored(folder: str) -> bool:
    """Among the docs, such a folder holds the project's own pages about other people's work."""
    in_docs = any(is_named(above, "docs", "kb", "specs") for above in folders_above(folder))
    return is_named(folder, "vendored") and not in_docs


def _version(folder: str) -> tuple[int, ...] | None:
    found = _VERSION.fullmatch(folder.rpartition("/")[2])
    return tuple(map(int, (found[1] or found[2]).split("."))) if found else None


def _is_later(folder: str, than: tuple[int, ...]) -> bool:
    return is_named(folder, "current version") or (_version(folder) or ()) > than


def _is_licence(path: str) -> bool:
    """`LICENSE-MIT`, `COPYING.md` and `license` are; `license.md` may be a page about licences."""
    name = path.rpartition("/")[2]
    word = re.split(r"[-.]", name)[0]
    return is_named(word, "licence") and (word.isupper() or name.removesuffix(".txt") == word)


def _has_banner(document: Document) -> bool:
    """Whether a comment at the top says that a program wrote the whole file."""
    opening = document.content[:_BANNER_REACH]
    if b"generated" not in opening.lower():
        return False
    return any(_GENERATED.search(c) and not _OF_A_PART.search(c) for c in _COMMENT.findall(opening))

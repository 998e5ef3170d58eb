"""Which Markdown is a copy: text that nobody here rewords, because its source lies elsewhere."""

import os
import posixpath
import re
from functools import cache
from typing import Literal, NamedTuple

from univocal.core.patterns import lazy
from univocal.project.names import folders_above, is_named
from univocal.project.project import Project

_FROZEN = lazy(r"(?:^|/)(?:\w+_)?versioned[-_]docs$")
_VERSION = lazy(r"(?:version-|v|(?=\d+\.))(\d+(?:\.\d+)*)(?:\.x)?")
_COMMENT = lazy(rb"<!--.*?(?:-->|\Z)|\{/\*.*?\*/\}|\A---\r?\n(?:#[^\n]*\n)+", re.S)
_GENERATED = lazy(
    rb"@generated|\bcode generated\b|\b(?:file|page|document) (?:is|was|has been) "
    rb"(?:auto(?:matically)?[- ]?)?generated|generated\b.{0,200}\b(?:do not|don't) (?:edit|modify)"
    rb"|(?:do not|don't) (?:edit|modify)\b.{0,200}generated",
    re.I | re.S,
)
_OF_A_PART = lazy(rb"\b(?:begin|start|end|section|block|table|toc|below)\b", re.I)


class Copy(NamedTuple):
    kind: Literal["vendored", "versioned", "generated", "test data"]
    home: str
    """The folder that holds it, or the file itself."""
    is_sure: bool = True


class Copies:
    """Ask the project for its one instance: `project.shared(Copies)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._copy_in, self._marked = cache(self._judge_folder), cache(self._ask_git)

    def of(self, path: str) -> Copy | None:
        """What makes the file a copy. It is none if it may be the project's own."""
        copy = self.by_place(path)
        # Among the docs, `third-party/` holds the project's own pages about other people's work.
        in_docs = copy and any(is_named(f, "docs", "kb", "specs") for f in folders_above(copy.home))
        if copy and (copy.is_sure or (is_named(copy.home, "vendored") and not in_docs)):
            return copy
        opening = document.content[:1500] if (document := self._project.document(path)) else b""
        comments = _COMMENT.findall(opening) if b"generated" in opening.lower() else []
        has_banner = any(_GENERATED.search(c) and not _OF_A_PART.search(c) for c in comments)
        return Copy("generated", path) if has_banner or path in self._marked("generated") else None

    def by_place(self, path: str) -> Copy | None:
        """What the folders above the file suggest."""
        copies = filter(None, map(self._copy_in, folders_above(path)))
        return max(copies, key=lambda copy: copy.is_sure, default=None)

    def _judge_folder(self, folder: str) -> Copy | None:
        tree, marked = self._project.tree, self._marked("vendored")
        pages = tree.below(folder, self._project.markdown)
        is_marked = bool(marked) and marked.issuperset(pages)
        may_be = is_named(folder, "vendored", "maybe-vendored")
        is_vendored = may_be and (is_marked or any(map(_is_licence, tree.below(folder))))
        if is_vendored or is_named(folder, "installed"):
            return Copy("vendored", folder)
        if _FROZEN.search(folder) or self._is_older_version(folder, pages):
            return Copy("versioned", folder)
        if is_named(folder, "test data"):
            return Copy("test data", folder)
        # Projects also mark their own docs, to keep them out of GitHub's language statistics.
        is_likely = is_marked or is_named(folder, "vendored")
        return Copy("vendored", folder, is_sure=False) if is_likely else None

    def _is_older_version(self, folder: str, pages: list[str]) -> bool:
        """Whether most of its pages are also in a later or a current version beside it."""
        if not (version := _version(folder)) or len(pages) < 2:
            return False
        tree, parent = self._project.tree, posixpath.dirname(folder)
        beside = (other for other in tree.folders if posixpath.dirname(other) == parent)
        later = [f for f in beside if is_named(f, "current version") or _version(f) > version]
        twins = ({f"{f}{p[len(folder) :]}".lstrip("/") for p in pages} for f in (parent, *later))
        return any(2 * len(own & tree.files) > len(pages) for own in twins)

    def _ask_git(self, kind: str) -> set[str]:
        """The Markdown files that `.gitattributes` calls vendored, or generated."""
        git, paths = self._project.git, self._project.markdown
        has_attributes = any(path.endswith(".gitattributes") for path in self._project.tree.paths)
        if not (git and paths and (has_attributes or git.prefix)):
            return set()
        names = b"".join(os.fsencode(git.prefix + path) + b"\0" for path in paths)
        answers = git.run("check-attr", "-z", "--stdin", f"linguist-{kind}", stdin=names)
        values = zip(paths, answers.split(b"\0")[2::3], strict=True)
        return {path for path, value in values if value in (b"set", b"true")}


def _version(folder: str) -> tuple[int, ...]:
    found = _VERSION.fullmatch(posixpath.basename(folder))
    return tuple(map(int, found[1].split("."))) if found else ()


def _is_licence(path: str) -> bool:
    """`LICENSE-MIT`, `COPYING.md` and `license` are; `license.md` may be a page about licences."""
    name = posixpath.basename(path)
    word = re.split(r"[-.]", name)[0]
    return is_named(word, "licence") and (word.isupper() or name.removesuffix(".txt") == word)

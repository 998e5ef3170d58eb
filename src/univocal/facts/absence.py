"""Whether a path that a page names is missing from this repository, and what it may mean."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.code import joined, starting_folders
from univocal.facts.files import words_of
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact, Form, by_key
from univocal.facts.moves import recent_moves
from univocal.facts.pages import Pages
from univocal.project import today
from univocal.project.names import folders_above
from univocal.project.project import Project
from univocal.repo.globs import matches

_MOST_SUGGESTIONS = 200
_FORMS: dict[str, Form] = {"span": "span", "tree": "tree"}
_MAY_BE_PATH = lazy(r"/(?!\w)|\.[A-Za-z]")
_IS_PATH = lazy(r"/$|\.(?<=\w\.)(?:[a-z]\w{0,9}|[A-Z]+)$")
_STANDS_FOR_ANY = lazy(
    r"\.\.\.|(?:^|/)(?:[A-Z]|N+|script|file)[._]|(?:^|/)my[a-z]|YYYY|MMDD|XX|NNN|_specific"
)


def named_paths(page: Mentions) -> Iterator[Fact]:
    """A fact's kind is its form. The context of a tree's entry tells the tree."""
    path = page.document.path
    for _, form, text, span, _, _ in page.paths_in_text(_MAY_BE_PATH.search, "@"):
        if _IS_PATH.search(text) and (form in ("span", "import") or "/" in text.rstrip("/")):
            yield Fact(form, text, "", path, *span)
    for number, tree in enumerate(page.trees()):
        for _, form, text, span, _, _ in tree:
            value = "file" if _IS_PATH.search(text) else ""
            yield Fact(form, text.rstrip("/"), value, path, *span, str(number))


def is_placeholder(name: str) -> bool:
    words = set(words_of(re.sub(r"\.\w+$", "", name)))
    return bool(_STANDS_FOR_ANY.search(name) or words & word_set("code", "placeholders"))


def not_ours(project: Project, paths: set[str]) -> set[str]:
    """Those that the settings call external, or that git ignores, as it does what is built."""
    asked = sorted(path + end for path in paths for end in ("", "/"))
    ignored = project.git.ignored(asked) if project.git and asked else ()
    external = (path for path in paths if matches(path, project.settings.audit.external_paths))
    return {path.rstrip("/") for path in (*ignored, *external)}


class Absence:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._tree, self._code = pages, pages.project.tree, pages.code
        self._suggestions, self._children = 0, cache(self._list)
        self._by_page = by_key(pages.stated(named_paths), lambda fact: fact.path)

    def once_held(self, path: str) -> bool:
        return bool(self._pages.project.shared(recent_moves).ending_in(path))

    def anchor(self, path: str, folders: list[str]) -> str | None:
        """The whole path, if it starts with a folder that is here."""
        top, parent = path.partition("/")[0], posixpath.dirname(path)
        for start in (parent, top) if parent else ():
            # A page in a tool's hidden folder names paths from the root.
            for folder in sorted(folders, key=lambda folder: folder.startswith(".")):
                if joined(folder, start) in self._tree.folders:
                    return joined(folder, path)
            if "/" in start and (home := next(self._code.ending_in(start), None)):
                return home + path[len(start) :]
        return None

    def knows(self, page: str) -> bool:
        """Whether most paths on the page are here, so that it speaks of this repository."""
        named = (fact.key for fact in self._by_page.get(page, ()) if fact.key[0] not in "/.")
        paths = {path for key in named if "/" in (path := key.strip("./"))}
        folders = starting_folders(page)
        here = sum(self._code.has(path, folders) for path in paths)
        return here >= max(2, len(paths) / 2)

    def twin(self, path: str, folders: list[str]) -> str | None:
        """The one path here that differs only in suffix, in punctuation or by a slip."""
        name = posixpath.basename(path)
        for folder in folders:
            whole = joined(folder, path)
            parent = posixpath.dirname(whole)
            alike = [p for p in self._children(parent) if _letters(p) == _letters(whole)]
            is_file = len(alike) == 1 and "." in name[1:] and alike[0] in self._tree.files
            if is_file and alike[0].lower() != whole.lower() and not _is_compiled(path, alike[0]):
                return alike[0]
        namesakes = self._code.by_name.get(name, [])[:50] if path.count("/") > 1 else []
        return next(iter(get_close_matches(path, namesakes, 1, 0.93)), None)

    def nearest(self, path: str, folders: list[str]) -> str | None:
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return None
        parent, name = posixpath.split(path)
        namesakes = self._code.by_name.get(name, [])
        beside = {posixpath.basename(p): p for p in self._children(parent)[:500]}
        close = [beside[other] for other in get_close_matches(name, beside, 1, 0.8)]
        only = namesakes if len(namesakes) == 1 else []
        return self.twin(path, folders) or next(iter(only + close), None)

    def _list(self, folder: str) -> list[str]:
        """Its files, then its folders."""
        start = len(folder) + 1
        below = self._tree.below(folder)
        paths = {p[: p.find("/", start)] if "/" in p[start:] else p for p in below}
        return sorted(paths, key=lambda path: (path not in self._tree.files, path))

    def has_kin(self, path: str) -> bool:
        """Whether its folder holds files of its type."""
        suffix = posixpath.splitext(path)[1]
        beside = self._children(posixpath.dirname(path))
        return bool(suffix) and any(other.endswith(suffix) for other in beside)

    def dead(self, fact: Fact, folders: list[str]) -> Dead | None:
        """Unless the words around excuse it. All that a missing folder holds has its name."""
        path, project = fact.key, self._pages.project
        mention = self._pages.mention(fact)
        mention = mention._replace(form=_FORMS.get(fact.kind, mention.form))
        placed = project.placements.get(fact.path)
        is_built = placed and placed.feature and self.twin(path, folders)
        is_task = bool(is_built) or "tasks" in project.roles(fact.path)
        document, _, _, span, block, within = mention
        if is_placeholder(path) or today.excuses(document, block, within, span, is_task):
            return None
        anchored = self.anchor(path, folders)
        whole = anchored or joined(folders[0] if fact.kind == "file" and fact.context else "", path)
        moves, name = project.shared(recent_moves), whole
        if anchored:
            name = next((f for f in folders_above(whole) if not self._tree.exists(f)), whole)
        old = min(moves.ending_in(name), key=len, default="")
        if today.is_prompt(fact.path) and not old:  # It may be run in any project, or add the file.
            return None
        near = (old and moves.successor(old)) or self.nearest(whole, folders)
        message = f"{name} no longer exists" if old else f"{name} does not exist"
        return Dead("path", name, mention, message, near, (whole, *moves.files_in.get(old, ())))

    def ours(self, found: Iterable[Dead | None]) -> Iterator[Dead]:
        """Without the paths that are not ours, where they were placed or beside their page."""
        meant = [(dead, _may_mean(dead)) for dead in found if dead]
        others = not_ours(self._pages.project, {path for _, paths in meant for path in paths})
        return (dead for dead, paths in meant if others.isdisjoint(paths))


def _may_mean(dead: Dead) -> list[str]:
    beside = joined(posixpath.dirname(dead.mention.document.path), dead.mention.text.strip("`"))
    paths = (dead.causes[0], beside) if dead.kind == "path" else ()
    return [path for path in paths if path and path[0] != "/" and ".." not in path]


def _is_compiled(written: str, real: str) -> bool:
    """TypeScript imports its own files by the names that they are compiled to."""
    return "/" not in written and written.endswith(".js") and real.endswith((".ts", ".tsx"))


@cache
def _letters(path: str) -> str:
    """Without case and punctuation, and with the suffixes of one language made one."""
    path = re.sub(r"\.[cm]?([jt]s)x?$", r".\1", path.lower()).replace(".yml", ".yaml")
    return re.sub(r"[-_.]", "", path)

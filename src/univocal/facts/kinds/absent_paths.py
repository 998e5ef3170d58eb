"""Files and folders that a page names, draws or imports, and that the repository lacks."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.code import joined, starting_folders
from univocal.facts.files import is_source, words_of
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact, Form, by_key
from univocal.facts.moves import recent_moves
from univocal.facts.pages import Pages, not_ours
from univocal.project import today
from univocal.project.names import folders_above

# These agents look for an import beside the file that has it, and nowhere else.
_IMPORTS_BESIDE = ("CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")
_LEAST_ENTRIES = 3
_LEAST_SHARE_FOR_USERS = 0.7
_MOST_SUGGESTIONS = 200
_FORMS: dict[str, Form] = {"span": "span", "tree": "tree"}
_MAY_BE_PATH = lazy(r"/(?!\w)|\.[A-Za-z]")
_IS_PATH = lazy(r"/$|\.(?<=\w\.)(?:[a-z]\w{0,9}|[A-Z]+)$")
_STANDS_FOR_ANY = lazy(
    r"\.\.\.|(?:^|/)(?:[A-Z]|N+|script|file)[._]|(?:^|/)my[a-z]|YYYY|MMDD|XX|NNN|_specific"
)


def _stated(page: Mentions) -> Iterator[Fact]:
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


class Absence:
    """Whether a path is missing from this repository, and what it may mean."""

    def __init__(self, pages: Pages) -> None:
        self._pages, self._tree, self._code = pages, pages.project.tree, pages.code
        self._suggestions, self._children = 0, cache(self._list)
        self.stated = pages.stated(_stated, pages.able_to_lack_paths)
        self._by_page = by_key(self.stated, lambda fact: fact.path)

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


def dead(pages: Pages) -> Iterator[Dead]:
    absence = Absence(pages)
    drawn = (f for f in absence.stated if f.kind == "tree" and not today.is_prompt(f.path))
    trees = by_key(drawn, lambda fact: f"{fact.path} {fact.context}")
    found = [dead for entries in trees.values() for dead in _drawn(pages, absence, entries)]
    for fact in absence.stated:
        if fact.kind == "import" and posixpath.basename(fact.path) in _IMPORTS_BESIDE:
            found.append(_imported(pages, absence, fact))
        elif fact.kind != "tree" and "plan" not in pages.project.roles(fact.path):
            found.append(_named(pages, absence, fact))
    return absence.ours(found)


def _imported(pages: Pages, absence: Absence, fact: Fact) -> Dead | None:
    tree, path = pages.project.tree, joined(posixpath.dirname(fact.path), fact.key)
    if tree.exists(path) or path.startswith(("/", "..")) or pages.project.names_of(fact.path)[1:]:
        return None
    is_file = path.endswith(".md") or tree.exists(fact.key) or absence.has_kin(path)
    dead = absence.dead(fact._replace(key=path), [""]) if is_file else None
    if dead and tree.exists(fact.key):
        meant = posixpath.relpath(fact.key, posixpath.dirname(fact.path) or ".")
        message = f"an import starts from its own file, and {path} does not exist"
        return dead._replace(message=message, nearest=f"@{meant}")
    return dead


def _named(pages: Pages, absence: Absence, fact: Fact) -> Dead | None:
    path, folders = posixpath.normpath(fact.key).lstrip("/"), starting_folders(fact.path)
    if not path or path.startswith("..") or pages.code.has(path, folders):
        return None
    for_us, whole = pages.is_for_developers(fact.path), absence.anchor(path, folders)
    if not (for_us or (whole and fact.kind != "command" and absence.knows(fact.path))):
        return None
    for_agent = for_us and "instructions" in pages.project.roles(fact.path)
    is_import = for_agent and fact.kind == "import" and path.endswith(".md")
    is_sure = is_import or bool(for_us and absence.twin(path, folders))
    if not (is_sure or fact.key.startswith("/")):  # That is as often an address.
        has_kin = bool(whole and absence.has_kin(whole))
        if is_source(path):
            is_sure = has_kin or bool(whole and for_us) or absence.once_held(path)
        elif for_us:
            is_likely = has_kin or (for_agent and fact.key[-1] != "/")
            is_placed = whole and path[0] != "." and is_likely
            is_sure = bool(is_placed) or ("/" in path and absence.once_held(path))
    return absence.dead(fact._replace(key=path), folders) if is_sure else None


def _drawn(pages: Pages, absence: Absence, entries: list[Fact]) -> Iterator[Dead | None]:
    """The absent entries whose folder is here, if enough of the tree is to show that it is ours."""
    tree, code = pages.project.tree, pages.code
    placed = _placed(pages, entries)
    here = {path for path in placed if tree.exists(path)}
    judged = [p for p in placed if p in here or tree.exists(posixpath.dirname(p))]
    for_us = pages.is_for_developers(entries[0].path)
    # The reader's project hardly shares a program that lies deep in ours.
    if for_us or any(is_source(path) and path.count("/") > 1 for path in here):
        least = max(min(_LEAST_ENTRIES, len(placed) / 2), len(judged) / 2)
    else:
        least = max(_LEAST_ENTRIES, len(placed) * _LEAST_SHARE_FOR_USERS)
    if len(here) < least:
        return
    absent = placed.keys() - here
    programs = {own for p in absent if is_source(p) for own in (p, *folders_above(p))}
    for path, entry in placed.items():
        parent, name = posixpath.split(path)
        if path in here or not entry.value or not absent.isdisjoint(folders_above(path)):
            continue
        if not (for_us or path in programs):  # Settings and data may be the reader's own.
            continue
        # A tree often leaves out a level, and lists a file under a folder that it lies deep in.
        # A plus sign that opens a name is read as part of the drawing.
        alike = (*code.by_name.get(name, ()), *code.by_name.get(f"+{name}", ()))
        is_deeper = parent in tree.files or any(p.startswith(parent) for p in alike)
        if not (is_deeper or code.has(entry.key, starting_folders(entry.path))):
            yield absence.dead(entry._replace(key=path), [""])


def _placed(pages: Pages, entries: list[Fact]) -> dict[str, Fact]:
    """By their paths from the folder where most of them are. The top line may be a mere label."""
    votes: Counter[tuple[int, str]] = Counter()
    for entry in entries:
        for skipped, path in enumerate((entry.key, entry.key.partition("/")[2])):
            for real in pages.code.by_name.get(posixpath.basename(path), [])[:50]:
                if f"/{real}".endswith(f"/{path}"):
                    votes[skipped, real.removesuffix(path)] += 1
    near = starting_folders(entries[0].path)
    ranked = {(s, f): (n, f.rstrip("/") in near, -s, -len(f)) for (s, f), n in votes.items()}
    skipped, folder = max(ranked, key=ranked.__getitem__, default=(0, ""))
    label = entries[0].key.partition("/")[0] + "/"
    if not skipped:
        return {folder + entry.key: entry for entry in entries}
    return {folder + e.key.removeprefix(label): e for e in entries if e.key.startswith(label)}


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

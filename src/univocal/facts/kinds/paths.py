"""The mentions of files and folders that a change moved or removed."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from univocal.english.lists import word_set
from univocal.facts.code import joined
from univocal.facts.files import is_aside, is_source
from univocal.facts.mending import Mender, in_url
from univocal.facts.mentions import Mentions, part
from univocal.facts.model import Gone, Leftover, Mention
from univocal.facts.moves import Moves
from univocal.facts.pages import Pages, not_ours
from univocal.facts.removals import PROMPT, Removals
from univocal.markdown.links import resolve
from univocal.project.links import Links
from univocal.project.today import sentence_around
from univocal.repo.globs import matches

# The reader is to make it, or has one of their own.
_THE_READERS = re.compile(
    r"\b(?:your|user's|creates?|generate[sd]?|produces?|saved? (?:it )?(?:as|to|in)|named|called"
    r"|e\.g|example|such as|touch|mkdir)\b|>\s*$",
    re.I,
)
# An ellipsis, an import alias or a variable stands for the start of the path.
_IN_PART = re.compile(r"(?:\.{3}|…|(?<!\w)@|\$\{?\w*(?:ROOT|DIR)\}?)/((?:[\w.-]+/)+[\w.-]*\w)")


class _Match(NamedTuple):
    mention: Mention
    path: str
    folder: str | None = None
    """The one that the mention starts from; None if it gives only the path's end."""

    @property
    def written(self) -> str:
        is_drawn = self.mention.form == "tree" and self.folder is not None
        return self.path if is_drawn else self.mention.text.removeprefix("./").strip("/")


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    search = _Search(pages, changes)
    yield from search.mentions()
    yield from search.links_of_moved_pages()


class _Search:
    def __init__(self, pages: Pages, changes: list[Removals]) -> None:
        self._pages, self._project, self._changes = pages, pages.project, changes
        self._change_of = {old: change for change in reversed(changes) for old in change.moves}
        moves = {old: change.moves[old] for old, change in self._change_of.items()}
        self._moves, self._links = Moves(pages.project.tree, moves), pages.project.shared(Links)
        self._mender = Mender(pages.code, changes, self._moves)

    def mentions(self) -> Iterator[Leftover]:
        found = self._without_doubts([*self._matches(), *self._called_by_name()])
        whole = {m.path: (self._moves.topmost(m.path), self._change(m.path).commit) for m in found}
        named = Counter(whole.values())
        for match in found:
            # A folder that left whole is one thing, however many of its files are named.
            folder, commit = whole[match.path]
            path = folder if named[folder, commit] > 1 else match.path
            files, now = self._moves.files_in[path], self._moves.successor(path)
            slash = "" if path in files else "/"
            gone = Gone("path", path + slash, now and now + slash, commit, files[0])
            yield Leftover(gone, match.mention, self._mender.mended(*match))

    def _change(self, path: str) -> Removals:
        return self._change_of[self._moves.files_in[path][-1]]

    def _matches(self) -> Iterator[_Match]:
        stems = (posixpath.splitext(path)[0] for path in self._moves.files_in)
        for page in self._pages.holding(name for stem in stems for name in (stem, in_url(stem))):
            for link in page.links():
                target = self._links.resolve_with_urls(page.document.path, link.text)
                if target is None and "://" not in link.text:
                    target = self._links_before.resolve(page.document.path, link.text)
                if target and target.path in self._moves.files_in:
                    yield _Match(link, target.path)
            # A code span with a space is a command, unless all of it is a path that was here.
            spans = page.spans(lambda text: " " in text and self._moves.ending_in(text.strip("./")))
            spaced = {span.place.line: span for span in spans}
            others = (m for m in page.paths() if not spaced or m.place.line not in spaced)
            named = filter(None, map(self._named, (*spaced.values(), *others)))
            for match in (*named, *self._written_in_part(page)):
                if not self._pages.is_meant(match.mention, self._change(match.path)):
                    yield match

    def _written_in_part(self, page: Mentions) -> Iterator[_Match]:
        for code in page.code(_IN_PART.search):
            for found in _IN_PART.finditer(code.text):
                if match := self._named(part(code, "command", found[1], found.start(1))):
                    yield match._replace(folder=None)

    def _called_by_name(self) -> Iterator[_Match]:
        """A package, a skill or a command goes by the name of its folder or page."""
        kept = {name.partition(".")[0] for name in self._pages.code.by_name}
        paths = {
            name: path
            for path, files in self._moves.files_in.items()
            if (path not in files or PROMPT.search(path)) and not is_aside(path)
            if "-" in (name := posixpath.basename(path).removesuffix(".md")) and name not in kept
        }
        for span in (m for page in self._pages.holding(paths) for m in page.names(paths.keys())):
            path = paths[span.text]
            if span.form == "span" and not self._pages.is_meant(span, self._change(path)):
                yield _Match(span, path)

    @cached_property
    def _links_before(self) -> Links:
        """A site's address leads to a page only while that page exists."""
        files = (path for path in self._change_of if path in self._moves.files_in)
        return Links(self._project.with_contents(dict.fromkeys(files, b"")))

    def _named(self, mention: Mention) -> _Match | None:
        text, page, moves, code = mention.text, mention.document.path, self._moves, self._pages.code
        written = posixpath.normpath(text.strip("/") or ".")
        if not moves.ending_in(posixpath.basename(written)) or not re.search(r"[./]", text):
            return None
        top, _, rest = written.partition("/")
        if mention.form == "tree" and rest and not (top in code.by_name or moves.ending_in(top)):
            written = rest  # The repository's own name led it.
        folders = [""] if text.startswith("/") else [posixpath.dirname(page), ""]
        paths = {joined(folder, written): folder for folder in folders}
        if any(map(self._project.tree.exists, paths)):
            return None
        exact = next((path for path in paths if path in moves.files_in), None)
        if code.has(written, folders):
            # Another path ends the same way. It is meant, unless the whole path shows otherwise.
            now = exact and "/" in written and moves.successor(exact)
            if not now or page.startswith(now.removesuffix(written)):
                return None
        if exact:
            return _Match(mention, exact, paths[exact])
        stem, suffix = posixpath.splitext(written.lower())
        is_telling = suffix and stem not in word_set("code", "common stems")
        is_distinct = "/" in written or (is_telling and mention.form != "prose")
        ours = [path for path in moves.ending_in(written) if not is_aside(path)]
        is_found = len(ours) == 1 and is_distinct and not text.startswith(("/", "."))
        return _Match(mention, ours[0]) if is_found else None

    def _without_doubts(self, found: list[_Match]) -> list[_Match]:
        others, code = not_ours(self._project, {match.path for match in found}), self._pages.code
        external = self._project.settings.audit.external_paths
        links = [m for m in found if m.mention.form == "link" and not matches(m.path, external)]
        named = [m for m in found if m.mention.form != "link" and m.path not in others]
        # A path that a program names may be made at run time.
        unused = code.unused((m.written for m in named if self._is_weak(m)), code.programs())
        return links + [
            m
            for m in named
            if not self._is_weak(m) or (m.written in unused and _is_ours(m.mention))
        ]

    def _is_weak(self, match: _Match) -> bool:
        """Whether it could name a file of the reader's project, which ours had too."""
        moved = self._moves.successor(match.path)
        if match.mention.form == "import" or (moved and is_source(match.path)):
            return False
        is_short = "/" not in match.written or match.folder is None
        return is_short or match.path.startswith(".") or not moved

    def links_of_moved_pages(self) -> Iterator[Leftover]:
        exists, gone = self._project.tree.exists, self._moves.files_in
        for change, new, old in ((c, *paths) for c in self._changes for paths in c.pages.items()):
            is_moved = posixpath.dirname(new) != posixpath.dirname(old)
            moved = Gone("path", old, new, change.commit, new, broke_own_links=True)
            pages = self._pages.of_today([new] * is_moved)
            for link in (link for page in pages for link in page.links()):
                now, then = self._links.resolve(new, link.text), resolve(old, link.text)
                if not now or not then or exists(now.path):
                    continue
                meant = then.path if exists(then.path) else None
                if then.path in gone and now.path not in gone:
                    meant = self._moves.successor(then.path)
                if meant is not None:
                    yield Leftover(moved, link, self._mender.relinked(link, then.path, meant))


def _is_ours(mention: Mention) -> bool:
    in_command = mention.place.before if mention.form == "command" else ""
    before = sentence_around(mention.block, mention.within)[0]
    return not any(map(_THE_READERS.search, (before, in_command)))

"""Links to, and mentions of, files and folders that left."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from univocal.english.lists import word_set
from univocal.facts.code import Code
from univocal.facts.departures import Departures
from univocal.facts.files import is_aside, is_source
from univocal.facts.left.mending import Mender, in_url
from univocal.facts.left.model import Leftover, Thing
from univocal.facts.left.pages import Pages, sentence_around
from univocal.facts.mentions import Mention, Mentions
from univocal.facts.steps import Step
from univocal.markdown.links import resolve
from univocal.markdown.model import Document
from univocal.project.links import Links
from univocal.project.project import Project
from univocal.repo.globs import matches

# The reader is to make it, or has one of their own.
_THE_READERS = re.compile(
    r"\b(?:your|user's|creates?|generate[sd]?|produces?|saved? (?:it )?(?:as|to|in)|named|called"
    r"|e\.g|example|such as|touch|mkdir)\b|>\s*$",
    re.I,
)
_PROMPT = re.compile(r"(?:^|/)(?:commands|agents|prompts)/.*\.md$")


class _Match(NamedTuple):
    document: Document
    mention: Mention
    path: str
    folder: str | None
    """The one that the mention starts from; None if it gives only the path's end."""


class LeftPaths:
    def __init__(self, project: Project, pages: Pages, steps: list[Step]) -> None:
        self._project, self._pages, self._steps = project, pages, steps
        self._step_of = {old: step for step in reversed(steps) for old in step.moves}
        moves = {old: step.moves[old] for old, step in self._step_of.items()}
        self._gone = Departures(project.tree, moves)
        self._code, self._links = project.shared(Code), project.shared(Links)
        self._mender = Mender(project, steps, self._gone)

    def find(self) -> Iterator[Leftover]:
        found = self._without_doubts(list(self._matches()))
        named: dict[tuple[str, str], set[str]] = {}
        for match in found:
            named.setdefault(self._sweep(match.path), set()).add(match.path)
        for match in found:
            sweep = self._sweep(match.path)
            # A folder that left whole is one thing, however many of its files are named.
            thing = self._thing(sweep[0] if len(named[sweep]) > 1 else match.path, match.path)
            yield Leftover(thing, match.document, match.mention, self._mender.mended(*match))
        yield from self._links_of_moved_pages()

    def _sweep(self, path: str) -> tuple[str, str]:
        return self._gone.topmost(path), self._step(path).commit

    def _step(self, path: str) -> Step:
        return self._step_of[self._gone.files_in[path][-1]]

    def _thing(self, path: str, named: str) -> Thing:
        files, now = self._gone.files_in[path], self._gone.successor(path)
        slash = "" if path in files else "/"
        return Thing("path", path + slash, now and now + slash, self._step(named).commit, files[0])

    def _matches(self) -> Iterator[_Match]:
        stems = (posixpath.splitext(path)[0] for path in self._gone.files_in)
        for mentions in self._pages.holding(n for stem in stems for n in (stem, in_url(stem))):
            document = mentions.document
            for link in mentions.links():
                if path := self._linked(document, link):
                    yield _Match(document, link, path, None)
            for mention in (*mentions.paths(), *self._with_spaces(mentions)):
                match = self._named(document, mention)
                if match and not self._pages.is_meant(document, mention, self._step(match.path)):
                    yield match
        yield from self._called_by_name()

    def _with_spaces(self, mentions: Mentions) -> Iterator[Mention]:
        """A span with a space is a command, unless all of it is a path that was here."""
        spaced = (span for span in mentions.spans() if " " in span.text)
        return (s for s in spaced if self._gone.ending_in(s.text.removeprefix("./").rstrip("/")))

    def _called_by_name(self) -> Iterator[_Match]:
        """A package, a skill or a command goes by the name of its folder or page."""
        paths = {
            name: path
            for path, files in self._gone.files_in.items()
            if (path not in files or _PROMPT.search(path)) and not is_aside(path)
            if "-" in (name := posixpath.basename(path).removesuffix(".md"))
        }
        for mentions in self._pages.holding(paths):
            for mention in mentions.names(paths):
                document, path = mentions.document, paths[mention.text]
                is_gone = mention.form == "span" and mention.text not in self._stems
                if is_gone and not self._pages.is_meant(document, mention, self._step(path)):
                    yield _Match(document, mention, path, None)

    @cached_property
    def _stems(self) -> set[str]:
        tree = self._project.tree
        return {posixpath.basename(path).partition(".")[0] for path in tree.files | tree.folders}

    def _linked(self, document: Document, link: Mention) -> str | None:
        target = self._links.resolve_with_urls(document.path, link.text)
        if target is None and "://" not in link.text:
            target = self._links_before.resolve(document.path, link.text)
        return target.path if target and target.path in self._gone.files_in else None

    @cached_property
    def _links_before(self) -> Links:
        """A site's address leads to a page only while that page exists."""
        files = (path for path in self._step_of if path in self._gone.files_in)
        return Links(self._project.with_contents(dict.fromkeys(files, b"")))

    def _named(self, document: Document, mention: Mention) -> _Match | None:
        text = mention.text
        written = posixpath.normpath(text.strip("/") or ".")
        if not self._gone.ending_in(posixpath.basename(written)) or not re.search(r"[./]", text):
            return None
        folders = [""] if text.startswith("/") else [posixpath.dirname(document.path), ""]
        if mention.form == "tree" and "/" in written and not self._is_known(written.split("/")[0]):
            written = written.partition("/")[2]  # The repository's own name.
        paths = {posixpath.normpath(posixpath.join(folder, written)): folder for folder in folders}
        if any(map(self._project.tree.exists, paths)):
            return None
        exact = next((path for path in paths if path in self._gone.files_in), None)
        if self._code.find_path(written, document.path):
            # Another path ends the same way. It is meant, unless the whole path shows otherwise.
            now = exact and "/" in written and self._gone.successor(exact)
            if not now or document.path.startswith(now.removesuffix(written)):
                return None
        if exact:
            return _Match(document, mention, exact, paths[exact])
        stem, suffix = posixpath.splitext(written.lower())
        is_telling = suffix and stem not in word_set("code", "common stems")
        is_distinct = "/" in written or (is_telling and mention.form != "prose")
        ours = [path for path in self._gone.ending_in(written) if not is_aside(path)]
        if len(ours) == 1 and is_distinct and not text.startswith(("/", ".")):
            return _Match(document, mention, ours[0], None)
        return None

    def _is_known(self, name: str) -> bool:
        return bool(self._code.with_name(name) or self._gone.ending_in(name))

    def _without_doubts(self, found: list[_Match]) -> list[_Match]:
        git, external = self._project.git, self._project.settings.audit.external_paths
        assert git
        weak = {id(match): match for match in found if self._may_be_elsewhere(match)}
        unused = self._code.unused_paths(map(_written, weak.values()))
        # What git ignores is built or local, rather than gone.
        paths = sorted({match.path + end for match in found for end in ("", "/")})
        ignored = {path.rstrip("/") for path in git.ignored(paths)} if paths else set()
        return [
            match
            for match in found
            if not matches(match.path, external)
            and (match.mention.form == "link" or match.path not in ignored)
            and (
                id(match) not in weak or (_written(match) in unused and not _is_the_readers(match))
            )
        ]

    def _may_be_elsewhere(self, match: _Match) -> bool:
        """Whether it could name a file of the reader's project, which ours had too."""
        if match.mention.form in ("link", "import"):
            return False
        if is_source(match.path) and self._gone.successor(match.path):
            return False
        is_short = "/" not in _written(match) or match.folder is None
        return is_short or match.path.startswith(".") or not self._gone.successor(match.path)

    def _links_of_moved_pages(self) -> Iterator[Leftover]:
        tree = self._project.tree
        for step in self._steps:
            for new, old in step.pages.items():
                if posixpath.dirname(new) == posixpath.dirname(old):
                    continue
                thing = Thing("path", old, new, step.commit, new, broke_own_links=True)
                for mentions in self._pages.at(new):
                    for link in mentions.links():
                        now, then = self._links.resolve(new, link.text), resolve(old, link.text)
                        if not now or not then or tree.exists(now.path):
                            continue
                        meant = then.path if tree.exists(then.path) else None
                        if then.path in self._gone.files_in and now.path not in self._gone.files_in:
                            meant = self._gone.successor(then.path)
                        if meant is not None:
                            mended = self._mender.relinked(
                                mentions.document, link, then.path, meant
                            )
                            yield Leftover(thing, mentions.document, link, mended)


def _written(match: _Match) -> str:
    text = match.mention.text.removeprefix("./").strip("/")
    return match.path if match.mention.form == "tree" and match.folder is not None else text


def _is_the_readers(match: _Match) -> bool:
    place = match.document.locate_span(match.mention.span)
    in_command = place.before if match.mention.form == "command" else ""
    return any(map(_THE_READERS.search, (sentence_around(match.mention)[0], in_command)))

"""The pages that a run holds against the repository, and which of their mentions count."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cache, cached_property, partial
from posixpath import splitext
from typing import Any

from univocal.english.lists import word_set
from univocal.facts.code import Code, last_word, words_in
from univocal.facts.mentions import Mentions
from univocal.facts.model import Fact, Mention
from univocal.facts.moves import recent_moves
from univocal.facts.removals import Removals
from univocal.markdown.model import Document
from univocal.project import today
from univocal.project.project import Project
from univocal.repo.globs import matches

Reader = Callable[[Mentions], Iterable[Fact]]
"""But for each fact's path, it may depend only on the page's content, which copies share."""


class Pages:
    def __init__(self, project: Project, paths: Iterable[str]) -> None:
        self.project, self.paths, self.code = project, dict.fromkeys(paths), project.shared(Code)
        self.mentions = cache(Mentions)
        self._stated: dict[Reader, list[Fact]] = {}
        self._speaks_of_today = cache(partial(today.speaks_of_today, project))
        self.describes_the_code = cache(partial(today.describes_the_code, project))
        self.is_for_developers = cache(partial(today.is_for_developers, project))
        self._new_lines = cache(project.new_lines)

    def stated(self, read: Reader, paths: list[str] | None = None) -> list[Fact]:
        """What `read` finds in the pages of this run, or in those that it is always given."""
        name, remember = f"{read.__module__} {read.__name__}", self.project.cache.remember

        def plain(document: Document) -> list[tuple[Any, ...]]:
            mentions = self.mentions(document)
            return remember(name, document.digest, lambda: list(map(tuple, read(mentions))))

        if read not in self._stated:
            self._stated[read] = [
                Fact(kind, key, value, own.path, start, end, context)
                for own in self.project.documents(self.built if paths is None else paths)
                for kind, key, value, _, start, end, context in plain(own)
            ]
        return self._stated[read]

    def stated_anywhere(self, read: Reader) -> list[Fact]:
        """The same for all the project's pages, of today or not, which are not read again."""

        def facts_of(path: str) -> Iterable[Fact]:
            document = self.project.document(path)
            return read(self.mentions(document)) if document else ()

        name = f"pages {read.__module__} {read.__name__}"
        return self.code.facts(name, self.project.markdown, facts_of)

    def mention(self, fact: Fact) -> Mention:
        """The fact as it stands in its page, with its block."""
        document = self.project.document(fact.path)
        assert document
        span, block = (fact.start, fact.end), document.block_at(fact.start)
        text = document.source[fact.start : fact.end]
        if block is None or any(start <= fact.start < end for start, end in document.fences):
            return Mention(document, "command", text, span, block)
        offsets = range(len(block.text))
        at = bisect_left(offsets, fact.start + 1, key=lambda n: document.span(block, n, n + 1)[1])
        at = max(at, block.text.find(text, at, at + 200))
        return Mention(document, "prose", text, span, block, (at, at + len(text)))

    def counts(self, mention: Mention) -> bool:
        """Whether it says how things are today."""
        document, block = mention.document, mention.block
        if not self.describes_the_code(document.path):
            return False
        if "tasks" in self.project.roles(document.path):
            return bool(block) and today.is_ticked(document, mention.span[0])
        if block and not mention.within and today.is_a_database_step(document, block):
            return True
        return not (block and today.tells_of_the_past(document, block, mention.within))

    @cached_property
    def built(self) -> list[str]:
        """Those whose facts are checked."""
        return list(filter(self.describes_the_code, self.paths))

    def of_today(self, paths: Iterable[str]) -> Iterator[Mentions]:
        for path in paths:
            is_ours = path in self.paths and self._speaks_of_today(path)
            if is_ours and (document := self.project.document(path)):
                yield self.mentions(document)

    @cached_property
    def able_to_lack_paths(self) -> list[str]:
        """Those of `built`, but a prompt only if it may name a path that the project once held."""
        prompts = set(filter(today.is_prompt, self.built))
        gone = self.project.shared(recent_moves).files_in if prompts else ()
        prompts -= {*self._may_hold(prompts, (splitext(path)[0] for path in gone))}
        return [path for path in self.built if path not in prompts]

    def holding(self, names: Iterable[str]) -> Iterator[Mentions]:
        """Those of today that may hold one of these. Most are ruled out before any parsing."""
        return self.of_today(self._may_hold(self.paths, names))

    def _may_hold(self, paths: Iterable[str], names: Iterable[str]) -> Iterator[str]:
        words = set(map(last_word, names))
        is_ascii = all(map(bytes.isascii, words))
        for path, text in self.project.tree.read_many(paths if words else ()):
            unescaped = text.replace(b"\\_", b"_")
            # UTF-16 and older encodings spell a word in other bytes.
            if 0 in text or not (is_ascii and words.isdisjoint(words_in(unescaped))):
                yield path

    def is_meant(self, mention: Mention, change: Removals) -> bool:
        """Whether the writer knew that the thing had left."""
        document, block = mention.document, mention.block
        former = change.pages.get(document.path, document.path)
        is_new = mention.place.line in self._new_lines(document, change.base, former)
        return is_new or bool(block and today.tells_of_the_past(document, block, mention.within))


def is_excused(mention: Mention, name: str) -> bool:
    """Whether it is a placeholder, or the words around say that it is not in the code."""
    parts = {*re.split(r"[\W_]+", name.lower())[:-1], name}
    is_placeholder = not parts.isdisjoint(word_set("code", "placeholders"))
    return is_placeholder or today.is_said_to_be_absent(mention.block, mention.within)


def not_ours(project: Project, paths: Set[str]) -> set[str]:
    """Those that the settings call external, or that git ignores, as it does what is built."""
    asked = sorted(path + end for path in paths for end in ("", "/"))
    ignored = project.git.ignored(asked) if project.git and asked else ()
    external = (path for path in paths if matches(path, project.settings.audit.external_paths))
    return {path.rstrip("/") for path in (*ignored, *external)}

"""Which pages use which words. It is cached, and a run reads only the files that changed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import count, product
from typing import Any

from univocal.checks.drift.pages import Place, place_of, why_left_out
from univocal.checks.drift.uses import TOKEN, Page, PageText, Use, text_of
from univocal.core.digest import digest
from univocal.project.project import Project

# Writing the index costs about as much as reading this many files again.
_FILES_WORTH_SAVING = 3
# It opens with the space after the article, as a search for a literal is the fastest.
_ACTION = r"""(?x)\ (?<=[eAanhr].)(?:(?<=\b[Aa].)|(?<=\b[Aa]n.)|(?<=\b(?:[Tt]he|[Oo]ur).)
|(?<=\b[Ee]ach.))([a-z]{4,30}+)(?:\ [a-z]+ly)?\ ([a-z]+[^\Wsu]s)\ [a-z]\w*+\ ?"""

_Entry = tuple[bytes, Place, str, str]
"""A file's content id and place; why it is left out, if it is; and else its mark."""


def letters(term: str) -> str:
    """What all the cases and joinings of a term have in common."""
    return term.lower().replace("-", "").replace(" ", "")


class Index:
    def __init__(self, project: Project, paths: list[str]) -> None:
        self._project = project
        self._entries: dict[str, _Entry] = {}
        # Each page has one character as its mark. A word has that mark once for each use there,
        # so one short string gives both its count and its pages, and loads quickly.
        self.words: dict[str, str] = {}
        """As written. Code without backticks is still among them."""
        self.code: dict[str, str] = {}
        """The words of code spans and of host names."""
        self.actions: dict[str, str] = {}
        """What things do: `scanner reports`, from "the scanner reports findings"."""
        self._pages: dict[str, Page] = {}
        self._update(paths)
        self._paths = {mark: path for path, (*_, mark) in self._entries.items() if mark}
        self.left_out = {path: why for path, (_, _, why, _) in self._entries.items() if why}

    @cached_property
    def forms(self) -> dict[str, list[str]]:
        """The written words, by their `letters`."""
        forms: dict[str, list[str]] = {}
        for key, word in zip(letters("\n".join(self.words)).split(), self.words, strict=True):
            forms.setdefault(key, []).append(word)
        return forms

    def casings(self, word: str) -> list[str]:
        """How a lower-case word is written."""
        return sorted(form for form in self.forms.get(letters(word), ()) if form.lower() == word)

    def count(self, written: Iterable[str]) -> int:
        """At most how many uses these words have."""
        return sum(len(self.words.get(word, "")) for word in written)

    def uses(self, written: Iterable[str]) -> list[Use]:
        """Those of the words or phrases, written exactly so. Only pages that may hold one load."""
        uses: list[Use] = []
        for text in written:
            first, *others = sorted((self.words.get(word, "") for word in text.split(" ")), key=len)
            marks = set(first)
            for other in others:
                marks = set(filter(other.__contains__, marks))
            for mark in marks:
                uses += self.page(self._paths[mark]).find(text)
        return uses

    def uses_in_any_case(self, terms: Iterable[str]) -> list[Use]:
        casings = (product(*map(self.casings, term.split(" "))) for term in terms)
        return self.uses(" ".join(words) for phrases in casings for words in phrases)

    def page(self, path: str) -> Page:
        if path not in self._pages:
            self._pages[path] = Page(path, self._text(path, self._entries[path][0]))
        return self._pages[path]

    def has(self, path: str) -> bool:
        return path in self._entries and path not in self.left_out

    def _text(self, path: str, content_id: bytes) -> PageText:
        def derive() -> PageText:
            document = self._project.document(path)
            return text_of(document) if document else ("", [], [])

        return self._project.cache.remember("prose", content_id, derive)

    def _update(self, paths: list[str]) -> None:
        project, tree = self._project, self._project.tree
        attributes = [tree.content_id(p) for p in tree.paths if p.endswith(".gitattributes")]
        when = "past" if project.revision else "now"
        kind = f"drift index {project.root} {project.options.bounds} {when} {attributes}"
        layout = digest(ascii((tree.paths, project.settings)).encode())
        stored: Any = project.cache.get(kind) or (b"", {}, {}, {}, {})
        self._entries, self.words, self.code, self.actions = stored[1:]
        if stored[0] == layout and all(path in self._entries for path in paths):
            places = {path: self._entries[path][1] for path in paths}
        else:
            places = place_of(project, paths)
        now = {path: (tree.content_id(path), places[path]) for path in paths}
        outdated = [path for path, entry in self._entries.items() if entry[:2] != now.get(path)]
        self._remove(outdated)
        new = [path for path in paths if path not in self._entries]
        taken = {mark for *_, mark in self._entries.values()}
        free = (mark for mark in map(chr, count()) if mark not in taken)
        for path in new:
            self._add(path, *now[path], next(free))
        if stored[0] != layout or max(len(outdated), len(new)) >= _FILES_WORTH_SAVING:
            project.cache.put(kind, (layout, self._entries, self.words, self.code, self.actions))

    def _add(self, path: str, content_id: bytes, place: Place, mark: str) -> None:
        if (document := self._project.document(path)) is None:
            return  # So each run tries it again, and says that it was not checked.
        text = self._text(path, content_id)
        parts = self._parts(text)
        why = why_left_out(self._project, document, place, parts[0][1])
        self._entries[path] = (content_id, place, why, "" if why else mark)
        for table, words in () if why else parts:
            for word, times in words.items():
                table[word] = table.get(word, "") + mark * times

    def _remove(self, paths: list[str]) -> None:
        for content_id, _, _, mark in list(map(self._entries.pop, paths)):
            text: Any = self._project.cache.get("prose", content_id) if mark else ("", [], [])
            tables = (self.words, self.code, self.actions)
            # Where the cache has lost the old text, any word may have the mark.
            for table, words in self._parts(text) if text else zip(tables, tables, strict=True):
                for word in list(words):
                    if rest := table.pop(word, "").replace(mark, ""):
                        table[word] = rest

    def _parts(self, text: PageText) -> list[tuple[dict[str, str], Counter[str]]]:
        prose, _, code = text
        return [
            (self.words, Counter(TOKEN.findall(prose))),
            (self.code, Counter(code)),
            (self.actions, Counter(map(" ".join, re.findall(_ACTION, prose)))),
        ]

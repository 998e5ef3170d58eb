"""Which of the project's own English pages about today use which words. It is cached."""

import marshal
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count, filterfalse, islice, product
from typing import Any, NamedTuple

from univocal.checks.drift.uses import Page, Use, text_of, words_in
from univocal.core.digest import digest
from univocal.core.grouping import grouped
from univocal.english.lists import word_set
from univocal.markdown.model import Document
from univocal.project.copies import Copies
from univocal.project.project import Project
from univocal.project.status import status_by_name
from univocal.project.today import is_installed

RECORD, FOREIGN = "record", "not English"
# Writing the index costs about as much as reading this many files again.
_FILES_WORTH_SAVING = 3
# "The scanner (quickly) reports findings", backwards: a literal start makes the search fast.
_ARTICLE = "n?[Aa]|eh[Tt]|ru[Oo]|hca[Ee]"
_ACTION = rf" s(?<=[a-z] s)([^\Wsu][a-z]++) (?:yl[a-z]++ )?([a-z]{{4,30}}+) (?:{_ARTICLE})\b"

Place = tuple[str, bool, bool]
"""What other files decide about one: the copy that it may be, whether copies are read, and
whether a layout makes it a record. It is cached, because finding layouts looks at every path."""


class _Entry(NamedTuple):
    content_id: bytes
    place: Place
    why_left_out: str
    mark: str = ""
    code: str = ""
    """Words with a space between, which load faster than a list. So are the actions."""
    actions: str = ""


def letters(term: str) -> str:
    """What all the cases and joinings of a term have in common."""
    return term.lower().replace("-", "").replace(" ", "")


class Index:
    def __init__(self, project: Project, paths: list[str]) -> None:
        self._project = project
        self._entries: dict[str, _Entry] = {}
        # Each page has one character as its mark. A word has that mark once for each use there,
        # so one short string gives both its count and its pages, and loads quickly.
        self._words: dict[str, str] = {}
        self._pages: dict[bytes, Page] = {}
        """By content, since tools for agents keep copies of a page in several folders."""
        self._update(paths)
        self._paths = {entry.mark: path for path, entry in self._entries.items()}
        self.left_out = {p: e.why_left_out for p, e in self._entries.items() if e.why_left_out}

    @cached_property
    def code(self) -> set[str]:
        """The words of code spans and of host names."""
        return set(" ".join({entry.code for entry in self._entries.values()}).split())

    @property
    def actions(self) -> Iterable[tuple[str, str]]:
        """What things do: `scanner` and `reports`, from "the scanner reports findings"."""
        words = " ".join(entry.actions for entry in self._entries.values()).split()
        return set(zip(words[::2], words[1::2], strict=True))

    @cached_property
    def forms(self) -> dict[str, list[str]]:
        """The written words, by their `letters`."""
        return grouped(zip(letters("\n".join(self._words)).split(), self._words, strict=True))

    def casings(self, word: str) -> list[str]:
        """How a lower-case word is written."""
        return sorted([form for form in self.forms.get(letters(word), ()) if form.lower() == word])

    def count(self, *written: str) -> int:
        """At most how many uses these words have. Code without backticks is still among them."""
        return sum([len(self._words.get(word, "")) for word in written])

    def uses(self, written: Iterable[str]) -> list[Use]:
        """Those of the words or phrases, written exactly so. Only pages that may hold one load."""
        uses: list[Use] = []
        for text in written:
            rarest, *others = sorted([self._words.get(w, "") for w in text.split(" ")], key=len)
            found: dict[Page, list[Use]] = {}
            for mark in set(rarest):
                if not others or mark in others[0]:
                    if (page := self.page(path := self._paths[mark])) not in found:
                        found[page] = page.find(path, text, rarest.count(mark))
                        uses += found[page]
                    else:
                        uses += [Use(path, *use[1:]) for use in found[page]]
        return uses

    def uses_in_any_case(self, terms: Iterable[str]) -> list[Use]:
        casings = (product(*map(self.casings, term.split(" "))) for term in terms)
        return self.uses(" ".join(words) for phrases in casings for words in phrases)

    def may_have_phrase(self, first: str, last: str) -> bool:
        """In any case or number. One search spares several, as few words ever stand together."""
        forms = (self.forms[first], self.forms.get(last, []) + self.forms.get(f"{last}s", []))
        ours, theirs = ("".join([self._words[word] for word in own]) for own in forms)
        pages = {self.page(self._paths[mark]) for mark in set(ours).intersection(theirs)}
        phrase = f"{first} {last}".encode()
        return not phrase.isascii() or any(phrase in page.folded for page in pages)

    def page(self, path: str) -> Page:
        if (content_id := self._entries[path].content_id) not in self._pages:
            text = self._project.cache.get("prose", content_id)
            if not text and (document := self._project.document(path)):
                text = text_of(document)
            self._pages[content_id] = Page(text or ("", b""))
        return self._pages[content_id]

    def has(self, path: str) -> bool:
        return path in self._entries and path not in self.left_out

    def _update(self, paths: list[str]) -> None:
        """Reads only the files that changed."""
        project, tree = self._project, self._project.tree
        attributes = [tree.content_id(p) for p in tree.paths if p.endswith(".gitattributes")]
        when = "past" if project.revision else "now"
        kind = f"drift index {project.root} {project.options.bounds} {when} {attributes}"
        layout = digest(ascii((tree.paths, project.settings)).encode())
        stored: Any = marshal.loads(saved) if (saved := project.cache.get(kind)) else (b"", {}, {})
        entries = self._entries = {path: _Entry._make(own) for path, own in stored[1].items()}
        self._words = stored[2]
        if stored[0] == layout and all(path in entries for path in paths):
            places = {path: entries[path].place for path in paths}
        else:
            places = _place_of(project, paths)
        now = {path: (tree.content_id(path), places[path]) for path in paths}
        outdated = [path for path, entry in entries.items() if entry[:2] != now.get(path)]
        for path in outdated:
            self._remove(entries.pop(path))
        # A file that cannot be read gets no entry, so each run says that it was not checked.
        new = project.documents([path for path in paths if path not in entries])
        taken = {entry.mark for entry in entries.values()}
        free = (mark for mark in map(chr, count()) if mark not in taken)
        alike: dict[bytes, list[Document]] = {}
        for document in new:
            content_id, place = now[document.path]
            why = _why_left_out(project, document, place)
            entries[document.path] = _Entry(content_id, place, why)
            if not why:
                alike.setdefault(content_id, []).append(document)
        for content_id, copies in alike.items():
            self._add(content_id, copies, free)
        if stored[0] != layout or max(len(outdated), len(new)) >= _FILES_WORTH_SAVING:
            plain = {path: tuple(entry) for path, entry in entries.items()}
            project.cache.keep(kind, b"", marshal.dumps((layout, plain, self._words)))

    def _add(self, content_id: bytes, copies: list[Document], free: Iterator[str]) -> None:
        text, table, entries = text_of(copies[0]), self._words, self._entries
        if _is_foreign(words := Counter(words_in(text[0]))):
            entries |= {c.path: entries[c.path]._replace(why_left_out=FOREIGN) for c in copies}
            return
        self._project.cache.keep("prose", content_id, text)
        self._pages[content_id] = Page(text)
        actions = " ".join(f"s{verb} {noun}" for verb, noun in re.findall(_ACTION, text[0][::-1]))
        marks, code = "".join(islice(free, len(copies))), _code_in(copies[0])
        for copy, mark in zip(copies, marks, strict=True):
            entries[copy.path] = _Entry(*entries[copy.path][:3], mark, code, actions[::-1])
        for word, times in words.items():
            table[word] = table.get(word, "") + marks * times

    def _remove(self, entry: _Entry) -> None:
        if entry.mark:
            text = self._project.cache.get("prose", entry.content_id)
            # Where the cache has lost the old text, any word may have the mark.
            for word in set(words_in(text[0]) if text else self._words):
                if rest := self._words.pop(word, "").replace(entry.mark, ""):
                    self._words[word] = rest


def _code_in(document: Document) -> str:
    marks = [(block.text, mark) for block in document.blocks for mark in block.marks]
    code = [text[mark.start : mark.end] for text, mark in marks if mark.kind == "code"]
    code += re.findall(r"://([\w.-]+)", " ".join([mark.target for _, mark in marks]))
    return " ".join(set(words_in(" ".join(code))))


def _place_of(project: Project, paths: list[str]) -> dict[str, Place]:
    """Whoever asks about nothing but copies gets them read."""
    copies = {path: project.shared(Copies).by_place(path) for path in paths}
    reads_copies = all(copies.values())
    records = {p for p, placed in project.placements.items() if placed.files.status == "record"}
    return {path: (str(copies[path]), reads_copies, path in records) for path in paths}


def _why_left_out(project: Project, document: Document, place: Place) -> str:
    """The kind of copy, or RECORD; empty for a page that counts."""
    path, (_, reads_copies, is_record) = document.path, place
    if not reads_copies and (copy := project.shared(Copies).of(path)):
        return copy.kind
    if is_installed(path):
        return "installed"
    stated = project.stated_status(document)
    return RECORD if is_record or "record" in (status_by_name(path), stated) else ""


def _is_foreign(words: Counter[str]) -> bool:
    signs = {*filterfalse(str.isascii, words), *word_set("other-languages").intersection(words)}
    if sum(words[word] for word in signs) <= words["the"]:  # That spares most pages the full test.
        return False
    from univocal.english.detection import is_english

    return not is_english(" ".join(words.elements()))

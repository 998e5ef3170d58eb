"""The pages and sentences that speak of today, and so should not name what has left."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from univocal.english.lists import word_set
from univocal.facts.code import last_word, words_in
from univocal.facts.mentions import Mention, Mentions
from univocal.facts.steps import Step
from univocal.markdown.model import Document
from univocal.project.copies import Copies
from univocal.project.project import Project
from univocal.repo.history import content_at

_OF_A_DAY = frozenset(("journal", "plan", "tasks", "notes", "decision", "story", "delta"))
_DATE_OR_VERSION = re.compile(r"(?<!\d)20\d\d[-_]?[01]\d(?![\d])|20\d{6}|\bv?\d+\.\d+[./]")
_ABOUT_CHANGE = re.compile(
    r"\b(?:removed|deleted|dropped|renamed|moved|replaced|replaces|retired|superseded|gone"
    r"|no longer|former(?:ly)?|previously|originally|used to|(?:does|do) not exist)\b"
    r"|\b(?:old|was|legacy):? *$|^ *(?:was|were)\b",
    re.I,
)
_OVER_THE_PAST = re.compile(
    r"\b(?:change ?log|changes|history|migrat(?:ing|ion)|upgrad(?:ing|e)|deprecat\w+|removed"
    r"|legacy|completed|resolved|what's new|release notes)\b|^\W*v?\d+\.\d+\.\d|\d{4}-\d\d-\d\d",
    re.I,
)
_ANCHOR = re.compile(rb"#[^\s#]")
_SENTENCE_END = re.compile(r"(?<=[.!?;])(?<!e\.g\.) ")
_LONGEST_SENTENCE = 1000


class Pages:
    def __init__(self, project: Project, paths: list[str]) -> None:
        self._project, self._paths = project, dict.fromkeys(paths)
        self._mentions = cache(Mentions)
        self._is_current = cache(self._speaks_of_today)
        self._new_lines = cache(self._find_new_lines)
        self._rows_about_change = cache(_rows_about_change)

    def holding(self, names: Iterable[str]) -> Iterator[Mentions]:
        """The current pages that may hold one of these. Most are ruled out before any parsing."""
        words = set(map(last_word, names))
        for path, content in self._project.tree.read_many(self._paths if words else ()):
            # UTF-16 and older encodings spell a word in other bytes.
            is_plain = b"\0" not in content and all(map(bytes.isascii, words))
            if not is_plain or not words.isdisjoint(words_in(content)):
                yield from self.at(path)

    def with_anchors(self) -> Iterator[Mentions]:
        """Those that may link to a heading."""
        for path, content in self._project.tree.read_many(self._paths):
            if _ANCHOR.search(content):
                yield from self.at(path)

    def at(self, path: str) -> list[Mentions]:
        """That page, if it is current."""
        document = self._project.document(path) if path in self._paths else None
        return [self._mentions(document)] if document and self._is_current(document) else []

    def is_meant(self, document: Document, mention: Mention, step: Step) -> bool:
        """Whether the writer knew that the thing had left. Nobody means a link to be broken."""
        if mention.form == "link":
            return False
        former = step.pages.get(document.path, document.path)
        if document.locate_span(mention.span).line in self._new_lines(document, step.base, former):
            return True
        if (block := mention.block) and block.kind == "cell":
            rows = self._rows_about_change(document)
            if (block.group, 0) in rows or (block.group, block.row) in rows:
                return True
        return _tells_of_change(document, mention)

    def _find_new_lines(self, document: Document, base: str, former: str) -> set[int]:
        if document.encoding != "utf-8":
            return set()
        content = content_at(self._project.git, base, former) if self._project.git else None
        old = set(map(bytes.strip, (content or b"").removeprefix(b"\xef\xbb\xbf").splitlines()))
        lines = enumerate(document.source.split("\n"), 1)
        return {number for number, line in lines if line.strip().encode() not in old}

    def _speaks_of_today(self, document: Document) -> bool:
        project, path = self._project, document.path
        *folders, name = path.lower().rpartition(".")[0].split("/")
        words = re.split(r"[\W_]+", "/".join([*folders, name]))
        # A prompt is named after the work that it asks for.
        is_prompt = not {"skills", "commands", "agents", "prompts", "rules"}.isdisjoint(folders)
        is_dated = not is_prompt and not (
            word_set("status", "dated").isdisjoint(words)
            and word_set("status", "dated endings").isdisjoint([*folders, words[-1]])
        )
        return (
            project.status(path) == "current"
            and project.roles(path).isdisjoint(_OF_A_DAY)
            and not (is_dated or _DATE_OR_VERSION.search(path))
            and not project.shared(Copies).of(path)
        )


def sentence_around(mention: Mention) -> tuple[str, str]:
    """Its prose before and after the mention. All that leads into a code block is before."""
    if mention.block is None:
        return "", ""
    prose = mention.block.prose
    start, end = mention.within or (len(prose), len(prose))
    before = prose[max(0, start - _LONGEST_SENTENCE) : start]
    after = prose[end : end + _LONGEST_SENTENCE]
    return _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]


def _rows_about_change(document: Document) -> set[tuple[int, int]]:
    cells = (block for block in document.blocks if block.kind == "cell")
    return {(cell.group, cell.row) for cell in cells if _ABOUT_CHANGE.search(cell.prose)}


def _tells_of_change(document: Document, mention: Mention) -> bool:
    block = mention.block
    if block is None:
        return False
    headings = [*document.headings(block), *[block] * (block.kind == "heading")]
    beside = list(sentence_around(mention))
    if (
        block.kind != "cell"
        and block.parent >= 0
        and (lead := document.blocks[block.parent].prose).endswith(":")
    ):
        beside.append(_SENTENCE_END.split(lead)[-1])
    return any(map(_ABOUT_CHANGE.search, beside)) or any(
        _OVER_THE_PAST.search(heading.prose) for heading in headings
    )

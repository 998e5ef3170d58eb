"""What drift's rules are given: the files with their words, and what the project has decided."""

from __future__ import annotations

from functools import cached_property

from univocal.checks.drift.judging.settled import Settled
from univocal.corpus.tally import Tally, tally
from univocal.corpus.uses import FileWords
from univocal.documents.model import Document
from univocal.project.decisions.model import Decisions
from univocal.project.project import Project


class Corpus:
    def __init__(self, project: Project, paths: list[str], decisions: Decisions) -> None:
        self.project = project
        self.decisions = decisions
        self.settled = Settled(project, decisions)
        self.documents = {document.path: document for document in project.documents(paths)}

    def without(self, path: str) -> Corpus:
        return Corpus(self.project, [own for own in self.documents if own != path], self.decisions)

    @cached_property
    def files(self) -> list[FileWords]:
        documents = self.project.progress.through("counting", list(self.documents.values()))
        return list(map(self._words_of, documents))

    def _words_of(self, document: Document) -> FileWords:
        counted = self.project.shelf("tally").get(document.digest, lambda: tuple(tally(document)))
        is_glossary = "glossary" in self.project.roles(document.path)
        return FileWords(document.path, Tally._make(counted), is_glossary=is_glossary)

"""What drift's rules are given: the files with their words, and what the project has decided."""

from __future__ import annotations

from functools import cached_property

from univocal.checks.drift.corpus.inventory import file_stem
from univocal.checks.drift.corpus.tally import Tally, tally
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.judging.settled import Settled
from univocal.documents.model import Document
from univocal.language.lists import word_set
from univocal.project.decisions.model import Decisions
from univocal.project.project import Project
from univocal.repo.globs import matches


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
        is_glossary = _is_glossary(document.path, self.project)
        return FileWords(document.path, Tally._make(counted), is_glossary=is_glossary)


def _is_glossary(path: str, project: Project) -> bool:
    if configured := project.settings.audit.glossary:
        return matches(path, configured) or matches(
            path.removeprefix(project.kb_prefix), configured
        )
    return file_stem(path) in word_set("drift-files", "glossaries")

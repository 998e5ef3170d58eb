"""What drift's rules are given: the files with their words, and what the project has decided."""

from __future__ import annotations

from functools import cached_property

from univocal.checks.drift.corpus.reading import words_of
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.judging.settled import Settled
from univocal.decisions.model import Decisions
from univocal.markdown.model import Document
from univocal.project.copies import Copies, Copy
from univocal.project.names import is_named
from univocal.project.project import Project

_MOST_GUEST_PAGES = 0.2


class Corpus:
    def __init__(self, project: Project, paths: list[str], decisions: Decisions) -> None:
        self.project = project
        self.paths = paths
        self.decisions = decisions
        self.settled = Settled(project, decisions)

    def without(self, path: str) -> Corpus:
        return Corpus(self.project, [own for own in self.paths if own != path], self.decisions)

    @cached_property
    def documents(self) -> dict[str, Document]:
        return {document.path: document for document in self.project.documents(self.paths)}

    @cached_property
    def files(self) -> list[FileWords]:
        documents = self.project.progress.through("counting", list(self.documents.values()))
        return [words_of(self.project, document) for document in documents]

    @cached_property
    def guests(self) -> tuple[str, ...]:
        """Folders with their own licence, which may be another project's. Each ends in a slash.

        Where they hold much of the text, they are the project's own packages or skills.
        """
        parts = (path.rpartition("/") for path in self.project.tree.paths)
        stems = ((folder, name.partition(".")[0]) for folder, _, name in parts if folder)
        folders = tuple(
            {f"{f}/" for f, stem in stems if stem.isupper() and is_named(stem, "licence")}
        )
        own = [path for path in self.documents if path not in self.copies]
        inside = sum(path.startswith(folders) for path in own)
        return folders if inside <= _MOST_GUEST_PAGES * len(own) else ()

    @cached_property
    def copies(self) -> dict[str, Copy]:
        """The files that have no vote. Whoever asks about nothing but copies gets them read."""
        copy_of = self.project.shared(Copies).of
        copies = {path: copy for path in self.documents if (copy := copy_of(path))}
        return copies if len(copies) < len(self.documents) else {}

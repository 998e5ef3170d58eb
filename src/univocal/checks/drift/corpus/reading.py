"""From a project's document to its words, which are read only when they are needed."""

from univocal.checks.drift.corpus.tally import Tally, tally
from univocal.checks.drift.corpus.uses import FileWords
from univocal.markdown.model import Document
from univocal.project.project import Project


def words_of(project: Project, document: Document) -> FileWords:
    def read() -> Tally:
        return Tally._make(project.cache.remember("tally", key, lambda: tuple(tally(document))))

    path, key = document.path, document.digest
    return FileWords(
        path,
        read,
        project.roles(path),
        is_record=project.status(path) == "record",
        digest=key,
        outline=project.cache.remember("prose", key, lambda: read().outline),
    )


def former_tally(project: Project, digest: bytes) -> Tally | None:
    """That of a text which the project once had, if the cache still holds it."""
    stored = project.cache.get("tally", digest)
    return Tally._make(stored) if stored else None

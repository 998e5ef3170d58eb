"""From a project's document to its words."""

from univocal.corpus.tally import Tally, tally
from univocal.corpus.uses import FileWords
from univocal.documents.model import Document
from univocal.project.project import Project


def words_of(project: Project, document: Document) -> FileWords:
    counted = project.shelf("tally").get(document.digest, lambda: tuple(tally(document)))
    path, is_record = document.path, project.standing(document.path) == "record"
    return FileWords(path, Tally._make(counted), project.roles(path), is_record=is_record)

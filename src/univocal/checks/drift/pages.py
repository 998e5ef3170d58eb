"""Which files drift takes terms from: the project's own English pages about today."""

from collections import Counter
from itertools import filterfalse

from univocal.english.lists import word_set
from univocal.markdown.model import Document
from univocal.project.copies import Copies
from univocal.project.project import Project
from univocal.project.status import stated_status, status_by_name
from univocal.project.today import is_installed

RECORD, FOREIGN = "record", "not English"

Place = tuple[str, bool, bool]
"""What other files decide about one: the copy that it may be, whether copies are read, and
whether a layout makes it a record. It is cached, because finding layouts looks at every path."""


def place_of(project: Project, paths: list[str]) -> dict[str, Place]:
    """Whoever asks about nothing but copies gets them read."""
    copies = {path: project.shared(Copies).by_place(path) for path in paths}
    reads_copies = all(copies.values())
    records = {p for p, placed in project.placements.items() if placed.files.status == "record"}
    return {path: (str(copies[path]), reads_copies, path in records) for path in paths}


def why_left_out(project: Project, document: Document, place: Place) -> str:
    """The kind of copy, or RECORD; empty for a page that counts."""
    path, (_, reads_copies, is_record) = document.path, place
    if not reads_copies and (copy := project.shared(Copies).of(path)):
        return copy.kind
    if is_installed(path):
        return "installed"
    stated = project.cache.remember("status", document.digest, lambda: stated_status(document))
    return RECORD if is_record or "record" in (status_by_name(path), stated) else ""


def is_foreign(words: Counter[str]) -> bool:
    signs = {*filterfalse(str.isascii, words), *word_set("other-languages").intersection(words)}
    if sum(words[word] for word in signs) <= words["the"]:  # That spares most pages the full test.
        return False
    from univocal.english.detection import is_english

    return not is_english(" ".join(words.elements()))

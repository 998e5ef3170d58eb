"""Which files drift takes terms from: the project's own English pages about today."""

from collections import Counter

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


def why_left_out(project: Project, document: Document, place: Place, words: Counter[str]) -> str:
    """The kind of copy, RECORD or FOREIGN; empty for a page that counts."""
    path, (_, reads_copies, is_record) = document.path, place
    if not reads_copies and (copy := project.shared(Copies).of(path)):
        return copy.kind
    if is_installed(path):
        return "installed"
    if is_record or "record" in (status_by_name(path), stated_status(document)):
        return RECORD
    if "".join(words).isascii() and word_set("other-languages").isdisjoint(words):
        return ""
    from univocal.english.detection import is_english

    return "" if is_english(" ".join(words.elements())) else FOREIGN

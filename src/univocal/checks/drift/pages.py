"""Which files drift takes terms from: the project's own English pages about today."""

import re
from collections import Counter

from univocal.english.lists import word_set
from univocal.project.copies import Copies
from univocal.project.project import Project

RECORD, FOREIGN = "record", "not English"
_INSTALLED = (
    r"(?:^|/)(?:\.specify/(?!memory/)|[._]bmad(?!-output)[\w-]*/|openspec/AGENTS\.md$"
    r"|\.[\w-]+/(?:.*/)?(?:bmad|speckit|openspec|opsx))"
)
"""The prompts and templates that a spec framework puts in a project."""

Place = tuple[str, bool]
"""All that other files can change about the verdict on a file, and whether copies are read."""


def place_of(project: Project, paths: list[str]) -> dict[str, Place]:
    """Whoever asks about nothing but copies gets them read."""
    copies = {path: project.shared(Copies).by_place(path) for path in paths}
    reads_copies = all(copies.values())
    placed = {path: placement.files for path, placement in project.placements.items()}
    return {path: (f"{copies[path]} {placed.get(path)}", reads_copies) for path in paths}


def why_left_out(project: Project, path: str, place: Place, words: Counter[str]) -> str:
    """The kind of copy, RECORD or FOREIGN; empty for a page that counts."""
    if not place[1] and (copy := project.shared(Copies).of(path)):
        return copy.kind
    if re.search(_INSTALLED, path):
        return "installed"
    if project.status(path) == "record":
        return RECORD
    if "".join(words).isascii() and word_set("other-languages").isdisjoint(words):
        return ""
    from univocal.english.detection import is_english

    return "" if is_english(" ".join(words.elements())) else FOREIGN

"""Other people's Markdown and frozen versions, which the checks should not read."""

from collections import Counter

from univocal.cli.detect.notes import Fact, Notes, Proposal
from univocal.core.wording import counted, listed
from univocal.project.copies import Copies
from univocal.project.names import anchored
from univocal.project.project import Project
from univocal.project.scopes import SPECS

_OFFERS = (
    ("vendored", True, "Other people's work"),
    ("versioned", True, "Frozen versions of the docs"),
    ("vendored", False, "If this is other people's work"),
)


def look(project: Project) -> Notes:
    yield Fact("Markdown", counted(len(project.markdown), "file"))
    audited = (project.settings.kb_folder or SPECS, SPECS)
    paths = [path for path in project.markdown if not path.startswith(audited)]
    copies = list(filter(None, map(project.shared(Copies).by_place, paths)))
    patterns = project.settings.exclude
    for kind, sure, whose in _OFFERS:
        if folders := Counter(c.home for c in copies if (c.kind, c.is_sure) == (kind, sure)):
            patterns += tuple(anchored(f"{folder}/") for folder in sorted(folders))
            files = counted(folders.total(), "Markdown file")
            why = f"{whose}: {files} in {listed(f'{folder}/' for folder in sorted(folders))}."
            yield Proposal("exclude", patterns, why, sure)

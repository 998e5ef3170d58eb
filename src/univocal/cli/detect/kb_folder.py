"""Where the knowledge base is. Naming one turns on a blocking audit, so a guess is not written."""

from collections import Counter
from typing import NamedTuple

from univocal.cli.detect.notes import Notes, Proposal
from univocal.core.wording import counted, listed
from univocal.project.layout import KB
from univocal.project.names import folders_above, is_named, own_paths
from univocal.project.project import Project
from univocal.project.roles import roles_by_name

# A deeper one more likely belongs to one package of many.
_DEEPEST_SURE = 2


class _Candidate(NamedTuple):
    folder: str
    files: int
    named_kb: bool
    has_glossary: bool

    @property
    def rank(self) -> tuple[object, ...]:
        return not self.named_kb, not self.has_glossary, -self.files, self.folder


def look(project: Project) -> Notes:
    if project.settings.kb or any(
        p.startswith(project.settings.kb_folder) for p in project.markdown
    ):
        return
    candidates = sorted(_candidates(own_paths(project.markdown)), key=lambda c: c.rank)
    if not candidates:
        return
    best, *others = candidates
    rivalled = any(other.named_kb for other in others)
    shallow = best.folder.count("/") < _DEEPEST_SURE
    sure = best.named_kb and best.has_glossary and shallow and not rivalled
    audited = {f"{own.home}kb" for own in project.placements.values() if own.layout == KB}
    if not sure and best.folder in audited:
        return  # It is read where it stands, so there is nothing to guess.
    glossary = "a glossary" if best.has_glossary else "no glossary"
    why = f"{best.folder}/ has {counted(best.files, 'Markdown file')}, with {glossary}."
    if not sure:
        why += " As the KB it would be audited, and critical findings would block."
        if others:
            why += f" Also possible: {listed((f'{other.folder}/' for other in others), 3)}."
    yield Proposal("kb", best.folder, why, sure)


def _candidates(paths: list[str]) -> list[_Candidate]:
    sizes = Counter(folder for path in paths for folder in (".", *folders_above(path)))
    glossaries = [path for path in paths if "glossary" in roles_by_name(path)]
    with_glossary = {folder for path in glossaries for folder in (".", *folders_above(path))}
    folders = {folder for folder in sizes if is_named(folder, "kb")} | set(map(_home, glossaries))
    return [
        _Candidate(folder, sizes[folder], is_named(folder, "kb"), folder in with_glossary)
        for folder in folders
        if sizes[folder] > 1
    ]


def _home(glossary: str) -> str:
    """The folder whose pages a glossary serves."""
    above = [f for f in folders_above(glossary) if "glossary" not in f.lower().split("/")]
    named = [f for f in above if is_named(f, "kb")] or [f for f in above if is_named(f, "docs")]
    return named[0] if named else above[-1] if above else "."

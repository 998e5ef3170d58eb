"""What `init` finds in a repository, and the settings that it needs."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.vocab.vale.config import candidates, discover, find_pinning
from univocal.core.errors import CheckError
from univocal.core.wording import counted, listed
from univocal.project.copies import Copies
from univocal.project.names import anchored, folders_above, is_named, own_paths
from univocal.project.placement import KB
from univocal.project.project import Project
from univocal.project.roles import roles_by_name
from univocal.project.scopes import SPECS, Scope, find_scopes, layouts_found
from univocal.project.settings import VocabSettings

NO_VALE = "no config"


class Proposal(NamedTuple):
    key: str
    value: str | tuple[str, ...]
    """Its whole new value, with whatever the settings already list."""
    why: str
    sure: bool
    """Whether the evidence is enough to write it. If not, it is only printed."""


def detect(project: Project) -> tuple[dict[str, str], list[Proposal]]:
    """What the project has, by topic, and what to set. Each part sees the sure settings so far."""
    facts = {"Markdown": counted(len(project.markdown), "file")}
    proposals: list[Proposal] = []
    for part in (_copies, _kb_folder):
        proposals += part(project)
        sure: dict[str, Any] = {each.key: each.value for each in proposals if each.sure}
        project = project.with_settings(project.settings._replace(**sure))
    proposals += _audited(project, facts)
    try:
        proposals += _vale(project, facts)
    except CheckError as error:
        facts["Vale"] = f"vocab cannot run: {error}"
    return facts, proposals


def _copies(project: Project) -> Iterator[Proposal]:
    audited, patterns = (project.settings.kb_folder or SPECS, SPECS), project.settings.exclude
    paths = (path for path in project.markdown if not path.startswith(audited))
    found = map(project.shared(Copies).by_place, paths)
    copies = [copy for copy in found if copy and copy.kind in ("vendored", "versioned")]
    for sure, verb in ((True, "hold"), (False, "may hold")):
        if homes := {copy.home for copy in copies if copy.is_sure == sure}:
            patterns += tuple(anchored(f"{home}/") for home in sorted(homes))
            why = f"These {verb} other people's work, or frozen versions of the docs."
            yield Proposal("exclude", patterns, why, sure)


def _kb_folder(project: Project) -> Iterator[Proposal]:
    """Naming one turns on a blocking audit, so a guess is not written."""
    settings, paths = project.settings, own_paths(project.markdown)
    if settings.kb or any(path.startswith(settings.kb_folder) for path in project.markdown):
        return
    sizes = Counter(folder for path in paths for folder in folders_above(path))
    glossaries = (path for path in paths if "glossary" in roles_by_name(path))
    glossed = {folder for path in glossaries for folder in folders_above(path)}
    named = [folder for folder in sizes if is_named(folder, "kb") and sizes[folder] > 1]
    likely = named or [folder for folder in glossed if sizes[folder] > 1]
    best = min(likely, key=lambda f: (f not in glossed, -sizes[f], f), default="")
    # A deeper one more likely belongs to one package of many, and is audited where it stands.
    if named == [best] and best in glossed and best.count("/") < 2:
        yield Proposal("kb", best, "The only folder named like a KB, and it has a glossary.", True)
    elif best and not any(own.layout == KB for own in project.placements.values()):
        yield Proposal("kb", best, "It would be audited, and critical findings would block.", False)


def _audited(project: Project, facts: dict[str, str]) -> Iterator[Proposal]:
    folder, audit = project.settings.kb_folder, project.settings.audit
    own = (scope for scope in find_scopes(project) if (scope.layout, scope.folder) == (KB, folder))
    kb = KnowledgeBase(project, next(own, Scope(KB, folder)))
    size = counted(len(kb.own_paths), "file")
    facts["KB"] = f"{folder or './'}, {size}" if kb.own_paths else "none; --kb DIR names one"
    read = kb.paths_with("glossary")
    titled = [page.path for page in kb.pages if page.document.title.lower() == "glossary"]
    likely = titled or [p for p in own_paths(project.markdown) if "glossary" in roles_by_name(p)]
    facts["Glossary"] = listed(read or likely, 3) or "none"
    if likely and kb.own_paths and not read and not audit.glossary:
        why = "The audit would not find this glossary by itself."
        yield Proposal("audit.glossary", (anchored(likely[0]),), why, len(likely) == 1)
    layouts = layouts_found(project)
    facts["Layouts"] = listed(layouts, len(layouts)) or "none"


def _vale(project: Project, facts: dict[str, str]) -> Iterator[Proposal]:
    upstream, searched = project.settings.vocab.upstream, candidates(project)
    if pinning := find_pinning(project):
        facts["Vale"] = f"{pinning.path} pins {upstream} at {pinning.tag}"
        return
    loaders = [loader for loader in discover(project).loaders if loader.is_own]
    facts["Vale"] = listed([loader.config.path for loader in loaders], 3) or NO_VALE
    release = re.compile(r"https?://github\.com/([\w-]+/[\w.-]+)/releases/download/v?\d")
    pins = [(x, m[1]) for x in loaders for url in x.config.packages if (m := release.match(url))]
    ours = [(loader, upstream) for loader in loaders if loader.config.tag]
    if pins := ours or (pins if upstream == VocabSettings().upstream else []):
        loader, name = pins[0]
        # Most Vale packages hold only rules. One that brings a name in Vocab has vocabularies.
        held = {folder.rpartition("/")[2] for folder in project.tree.folders}
        sure = len(pins) == 1 and bool(ours or loader.vocabularies.keys() - held)
        if (path := loader.config.path) not in searched:
            yield Proposal("vocab.config", path, "vocab does not look for a pin there.", sure)
        if not ours:
            why = "The package to compare with. Set upstream-path if its layout is unusual."
            yield Proposal("vocab.upstream", name, why, sure)

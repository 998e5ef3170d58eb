"""What the audit would read, and the glossary and specs that it would miss."""

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.cli.detect.notes import Fact, Notes, Proposal
from univocal.core.errors import CheckError, UnivocalError
from univocal.core.wording import counted, listed
from univocal.project.layout import KB
from univocal.project.names import anchored, folders_above, is_named, own_paths, shallowest_first
from univocal.project.project import Project
from univocal.project.roles import roles_by_name
from univocal.project.scopes import Scope, find_scopes


def look(project: Project) -> Notes:
    try:
        scopes = find_scopes(project)
    except CheckError as error:
        raise UnivocalError(str(error)) from error
    folder = project.settings.kb_folder
    own = (scope for scope in scopes if (scope.layout, scope.folder) == (KB, folder))
    kb = KnowledgeBase(project, next(own, Scope(KB, folder)))
    audited = sorted({*kb.paths, *(path for scope in scopes for path in scope.paths)})
    if kb.own_paths:
        yield Fact("KB", f"{kb.scope.folder or './'}, {counted(len(kb.own_paths), 'file')}")
    else:
        effect = f"reads only {counted(len(audited), 'file')}" if audited else "is skipped"
        yield Fact("KB", f"none, so the audit {effect}; 'univocal init --kb DIR' names one")
    yield from _glossary(kb)
    yield from _specs(kb, audited)


def _glossary(kb: KnowledgeBase) -> Notes:
    if read := kb.paths_with("glossary"):
        yield Fact("Glossary", listed(read, 3))
        return
    titled = [p.path for p in kb.pages if p.document.title.lower() == "glossary"]
    named = [p for p in own_paths(kb.project.markdown) if "glossary" in roles_by_name(p)]
    likely = titled or shallowest_first(named)
    if not kb.own_paths:
        yield Fact("Glossary", f"{listed(likely, 3)}, in no KB" if likely else "none")
    elif kb.settings.glossary:
        yield Fact(
            "Glossary", f"none at {listed(kb.settings.glossary)}, which audit.glossary names"
        )
    elif len(likely) == 1:
        yield Fact("Glossary", likely[0])
        why = "The audit would not find this glossary by itself."
        yield Proposal("audit.glossary", (anchored(likely[0]),), why, sure=True)
    else:
        yield Fact("Glossary", f"none in the KB; the audit asks for {kb.scope.folder}glossary.md")
        if possible := likely or [
            p for p in kb.paths if is_named(p.rpartition(".")[0], "glossary")
        ]:
            why = f"The KB's glossary may be among these: {listed(possible, 3)}."
            yield Proposal("audit.glossary", (anchored(possible[0]),), why, sure=False)


def _specs(kb: KnowledgeBase, audited: list[str]) -> Notes:
    read = [path for path in audited if "spec" in kb.project.roles(path)]
    unread = set(own_paths(kb.project.markdown)).difference(audited)
    unread -= kb.project.placements.keys()
    homes = [home for path in unread if (home := _spec_folder(path))]
    folders = [f"{folder}/" for folder in shallowest_first(homes)]
    found = [listed(read, 3)] if read else []
    if folders:
        found.append(f"{counted(len(homes), 'file')} in {listed(folders, 3)}, not audited")
    yield Fact("Specs", "; ".join(found) or "none")
    if folders and not kb.settings.spec:
        # `audit.spec` replaces the search by name, which would cost the specs found their role.
        key, before = ("audit.include", kb.settings.include) if read else ("audit.spec", ())
        why = "This audits the specs too, and critical findings in them would block."
        yield Proposal(key, (*before, *map(anchored, folders)), why, sure=False)


def _spec_folder(path: str) -> str | None:
    return next((folder for folder in folders_above(path) if is_named(folder, "specs")), None)

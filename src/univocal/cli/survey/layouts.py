"""The layouts that the project uses, and the setting that makes them gate."""

from univocal.cli.survey.notes import Fact, Notes, Proposal
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.scopes import find_scopes, layouts_found


def look(project: Project) -> Notes:
    found, chosen = layouts_found(project), project.settings.audit.layouts
    yield Fact("Layouts", listed(found, len(found)) or "none")
    if chosen is None and any(scope.ungated for scope in find_scopes(project)):
        why = "Critical findings in these layouts block. One that is not listed is not audited."
        yield Proposal("audit.layouts", tuple(found), why, sure=True)
    elif chosen is not None and (others := [name for name in found if name not in chosen]):
        why = f"This audits {listed(others)} too, and critical findings there would block."
        yield Proposal("audit.layouts", (*chosen, *others), why, sure=False)

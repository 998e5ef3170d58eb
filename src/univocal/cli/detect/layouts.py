"""The layouts that the project uses, and those that its settings leave out."""

from univocal.cli.detect.notes import Fact, Notes, Proposal
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.scopes import layouts_found


def look(project: Project) -> Notes:
    found, chosen = layouts_found(project), project.settings.audit.layouts
    yield Fact("Layouts", listed(found, len(found)) or "none")
    if chosen is not None and (others := [name for name in found if name not in chosen]):
        why = f"This audits {listed(others)} too, and critical findings there would block."
        yield Proposal("audit.layouts", (*chosen, *others), why, sure=False)

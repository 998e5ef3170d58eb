"""The findings of the merge base that a branch has mended."""

from univocal.core.findings import CheckResult, Finding
from univocal.engine.accepting.matching import as_entries, not_among
from univocal.engine.accepting.sifting import Sifted, counting
from univocal.engine.repeats import copies_joined
from univocal.project.project import Project


def mended(
    project: Project, result: CheckResult, before: list[Sifted], sifted: list[Sifted]
) -> tuple[Finding, ...]:
    """A finding is not mended by a waiver, nor by a file that is no longer read as it was."""
    assert project.options.since
    past, today = project.at(project.options.since), as_entries(project, (s.whole for s in sifted))
    then = [finding for finding in counting(before) if project.is_wanted(finding.concerns)]
    then = then[: result.limit(then)] if result.limit else then

    def is_read_alike(path: str) -> bool:
        if path not in project.tree.files or not project.is_markdown(path):
            return True
        is_retired = project.status(path) == "record" != past.status(path)
        return bool(project.document(path)) and not is_retired

    gone = (
        f for f in not_among(past, then, today) if all(is_read_alike(at.path) for at in f.locations)
    )
    return tuple(copies_joined(gone))

"""The findings of the merge base that a branch has mended. In doubt, one is not."""

from collections.abc import Iterator

from univocal.core.findings import CheckResult, Finding, Location
from univocal.engine.gate import gates
from univocal.project.copies import Copies
from univocal.project.project import Project
from univocal.repo.history import moves_against


def mended(project: Project, result: CheckResult, before: list[Finding]) -> Iterator[Finding]:
    """Neither a waiver mends one, nor a move, nor a file that is no longer read as it was."""
    assert project.git and project.options.since
    past = project.at(project.options.since)
    moves = moves_against(project.git, project.options.since)
    left: dict[tuple[str, str], set[str]] = {}
    for finding in result.findings:
        for about, places in _faults(finding):
            left.setdefault((finding.rule.id, about), set()).update(at.path for at in places)

    def is_gone(rule: str, about: str, places: list[Location]) -> bool:
        still = left.get((rule, about), set())
        stays = any(at.path in still or (still and at.path in moves) for at in places)
        pages = ((at.path, moves.get(at.path, at.path)) for at in places)
        kept = ((old, now) for old, now in pages if now and past.is_markdown(old))
        return not stays and all(_standing(past, a) == _standing(project, b) for a, b in kept)

    def is_reworded(at: Location) -> bool:
        now = moves.get(at.path, at.path)
        document = project.document(now) if now else None
        return not document or at.before + at.text + at.after not in document.source

    wanted = [finding for finding in before if project.is_wanted(finding.concerns)]
    for finding in wanted[: result.limit(wanted)] if result.limit else wanted:
        faults = list(_faults(finding))
        gone = [n for n, fault in enumerate(faults) if is_gone(finding.rule.id, *fault)]
        if finding.rule.is_ranked:
            # A candidate also goes when its counts shift, or a decision settles it.
            if gone and all(is_reworded(member.place) for member in finding.members):
                yield finding
        elif gone:
            yield finding.only(gone) if finding.members else finding


def _faults(finding: Finding) -> Iterator[tuple[str, list[Location]]]:
    if finding.members and not finding.rule.is_ranked:
        yield from ((member.about, [member.place]) for member in finding.members)
    else:
        yield finding.subject, list(finding.locations)


def _standing(project: Project, path: str) -> object:
    """What decides which rules read a page."""
    if not project.page(path):
        return None
    layouts = [layout for (layout, _), paths in project.shared(gates).items() if path in paths]
    is_copy = bool(project.shared(Copies).of(path))
    return project.status(path), project.roles(path), layouts, is_copy

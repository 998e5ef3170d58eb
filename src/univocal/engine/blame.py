"""What a change brought about outside the files that were named.

No rule can tell all that a lost definition or a new setting brings about. A second run can, and a
repository whose gate is green pays for it only on the commit that would turn it red.
"""

from __future__ import annotations

from contextlib import suppress

from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import CheckResult, Finding
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.baseline import read_baseline
from univocal.engine.accepting.matching import Entry
from univocal.engine.accepting.sifting import Sifted, sift
from univocal.engine.accepting.waivers import Waivers
from univocal.engine.checking import as_entries, counted_then
from univocal.engine.policy import blocking_severities, fails
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE, load_settings


def with_blame(
    project: Project, name: CheckName, result: CheckResult, sifted: list[Sifted]
) -> list[Sifted]:
    """Mark the findings that no named file concerns, but that are new with this change."""
    hidden = {
        number: rest
        for number, (_, rest, _) in enumerate(sifted)
        if rest and not project.is_wanted(rest.concerns) and _matters(project, rest)
    }
    if not hidden or not _answers_for_change(project, result):
        return sifted
    blamed = list(sifted)
    # Apart, because a finding that starts to block is new although its text is not.
    before = _counted_before(project, name)
    for blocks in (True, False):
        own = {n: finding for n, finding in hidden.items() if _blocks(project, finding) == blocks}
        compared = sift(project, list(own.values()), Waivers(project), {"older": before[blocks]})
        for number, (_, new, _) in zip(own, compared, strict=True):
            if new:
                blamed[number] = sifted[number]._replace(rest=new._replace(is_new=True))
    return blamed


def changes_settings(project: Project) -> bool:
    return any(map(project.changes_content, (OWN_FILE, "pyproject.toml")))


def before_change(project: Project) -> Project | None:
    """The project under the settings that it had then; None before the first commit."""
    change = project.options.change
    base = project.git and change and project.git.commit(change.base)
    if not base:
        return None
    past = project.at(base)
    if changes_settings(project):
        # Whoever mends the settings does not answer for what they hid.
        with suppress(UnivocalError):
            return past.with_settings(project.options.with_flags(load_settings(past.tree)))
    return past


def _matters(project: Project, finding: Finding) -> bool:
    if _blocks(project, finding):
        return finding.concerns <= project.tree.tracked | project.changed
    # pre-commit names only the conflicts of a merge, and no file of a branch that is elsewhere.
    is_warning = finding.severity == "warning" and CHECKS[finding.rule.check].must_run
    return is_warning and project.options.hook and not finding.concerns.isdisjoint(project.changed)


def _blocks(project: Project, finding: Finding) -> bool:
    return fails(finding, ("critical", *blocking_severities(project.settings.fail_on)))


def _answers_for_change(project: Project, result: CheckResult) -> bool:
    """A hook does. Whoever names files by hand does if those are all of the change that matters."""
    if project.options.hook:
        return bool(project.changed)
    causes = result.depends_on & project.changed
    return bool(causes) and causes <= (project.options.named or frozenset())


def _counted_before(project: Project, name: CheckName) -> dict[bool, list[Entry]]:
    """What blocked, under True, and all that counted, under False."""
    past = before_change(project)
    if past is None:
        return {True: [], False: []}
    baseline = None
    if project.options.use_baseline:
        with suppress(UnivocalError):
            baseline = read_baseline((past if project.changes_content(BASELINE) else project).tree)
    found = counted_then(past, name, baseline)
    was_off = past.settings.fail_on == "never" != project.settings.fail_on
    blocked = [] if was_off else [finding for finding in found if _blocks(past, finding)]
    return {True: as_entries(past, blocked), False: as_entries(past, found)}

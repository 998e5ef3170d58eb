"""Is a finding new? No rule can tell all that an edit brings about, but a second run can."""

from contextlib import suppress
from functools import cached_property

from univocal.checks.rules import run_check
from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import CheckResult, Finding
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.baseline import read_baseline
from univocal.engine.accepting.matching import Entry, as_entries
from univocal.engine.accepting.sifting import Sifted, counting, sift
from univocal.engine.policy import blocks
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE, load_settings


class Earlier:
    """One check's findings before this change, under the settings and baseline of then."""

    def __init__(self, project: Project, name: CheckName, result: CheckResult) -> None:
        self.today, self.name, self._found = project, name, result.findings

    @cached_property
    def project(self) -> Project | None:
        past = before_change(self.today)
        if past is None or self.name != "audit":
            return past
        # Only the files that have a finding today, or that changed, need be checked again.
        paths = {at.path for finding in self._found for at in finding.locations}
        named = frozenset(filter(past.is_markdown, paths | self.today.changed))
        options = past.options._replace(named=named, wants_every_finding=False)
        return Project(past.tree, past.git, past.settings, options, past.cache)

    @cached_property
    def baseline(self) -> list[Entry] | None:
        with suppress(UnivocalError):
            if self.project and self.today.options.use_baseline:
                return read_baseline(self.project.tree)
        return None

    @cached_property
    def sifted(self) -> list[Sifted]:
        past, today = self.project, self.today
        if past is None:
            return []
        is_untracked = BASELINE not in today.tree.tracked | today.changed
        use_todays = is_untracked and today.options.use_baseline
        baseline = read_baseline(today.tree) if use_todays else self.baseline
        return sift(past, run_check(past, self.name).findings, {"baselined": baseline or []})

    def entries(self, *, blocking: bool) -> list[Entry]:
        """What counted then; with `blocking`, only what could fail a run."""
        past = self.project
        if past is None:
            return []
        was_off = past.settings.fail_on == "never" != self.today.settings.fail_on
        found = (f for f in counting(self.sifted) if not blocking or _is_grave(past, f))
        return [] if blocking and was_off else as_entries(past, found)


def compared(
    project: Project, result: CheckResult, sifted: list[Sifted], earlier: Earlier
) -> list[Sifted]:
    """Mark what is new outside the named files, and set aside a hook's older warnings in them."""
    if not _answers_for_change(project, result):
        return sifted
    sifted = list(sifted)
    unsure = {n: rest for n, (_, rest, _) in enumerate(sifted) if rest and _matters(project, rest)}
    # Apart, because a finding that starts to block is new although its text is not.
    for blocking in (True, False):
        own = {
            n: finding for n, finding in unsure.items() if _is_grave(project, finding) == blocking
        }
        if own:
            again = sift(project, own.values(), {"older": earlier.entries(blocking=blocking)})
            for number, (finding, new, why) in zip(own, again, strict=True):
                if new or project.is_wanted(finding.concerns):
                    rest = new and new._replace(is_new=True)
                    sifted[number] = Sifted(sifted[number].whole, rest, why)
    return sifted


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
    """Whether its age decides if it is shown."""
    if project.is_wanted(finding.concerns):
        wants_all = project.options.show_all or project.options.since
        is_brief = project.is_about_a_change and not wants_all
        return is_brief and finding.rule.check == "audit" and not _is_grave(project, finding)
    if _is_grave(project, finding):
        return finding.concerns <= project.tree.tracked | project.changed
    # pre-commit names only the conflicts of a merge, and no file of a branch that is elsewhere.
    is_warning = finding.severity == "warning" and CHECKS[finding.rule.check].must_run
    changes_code = not all(map(project.is_markdown, project.changed))
    is_near = changes_code or not finding.concerns.isdisjoint(project.changed)
    return is_warning and project.options.hook and is_near


def _is_grave(project: Project, finding: Finding) -> bool:
    return finding.severity == "critical" or blocks(project.settings.fail_on, finding)


def _answers_for_change(project: Project, result: CheckResult) -> bool:
    """A hook does. Whoever names files by hand does if those are all of the change that matters."""
    if project.options.hook:
        return bool(project.changed)
    causes = result.depends_on and result.depends_on & project.changed
    return bool(causes) and causes <= (project.options.named or frozenset())

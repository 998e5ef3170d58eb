"""Runs the checks on one project, sets aside what is accepted, and narrows to the named files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.digest import digest
from univocal.core.findings import CheckResult, Finding, Notice, Outcome, SetAside
from univocal.engine.accepted import accepted_notices, newly_accepted, stale_entries
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.baseline import read_baseline
from univocal.engine.accepting.matching import Entry
from univocal.engine.accepting.sifting import Sifted, sift, without_ignored
from univocal.engine.accepting.waivers import Waivers, has_waivers, way_out
from univocal.engine.blame import with_blame
from univocal.engine.checking import as_entries, counted_then, run_check
from univocal.engine.overlap import shown_once
from univocal.engine.policy import blocking_severities, fails
from univocal.project.project import Project


def run_checks(project: Project, names: Iterable[CheckName]) -> Outcome:
    baseline = read_baseline(project.tree) if project.options.use_baseline else None
    waivers = Waivers(project)
    shown, whole = {}, {}
    accepted: list[Finding] = []
    stale: list[Notice] = []
    for name in names:
        project.progress.check = name
        result = run_check(project, name)
        findings = _fingerprinted(without_ignored(project, result.findings))
        known: dict[SetAside, list[Entry]] = {"baselined": baseline} if baseline else {}
        if project.options.since and findings:
            past = project.at(project.options.since)
            known["older"] = as_entries(past, counted_then(past, name, None))
        if known or any(map(has_waivers, project.parsed)):
            sifted = sift(project, findings, waivers, known)
        else:
            sifted = [Sifted(finding, finding, None) for finding in findings]
        shown[name] = _narrowed(project, result, with_blame(project, name, result, sifted))
        accepted += newly_accepted(project, name, sifted, baseline)
        if baseline and project.options.named is None and shown[name].status == "ran":
            stale += stale_entries(project, name, findings, baseline)
        all_found = tuple(part.whole for part in sifted)
        whole[name] = result._replace(findings=all_found, message=shown[name].message)
    project.cache.save()
    notices = (*_untracked_baseline(project, shown), *stale, *_notices(project, whole, waivers))
    if "audit" in shown and shown["audit"].status != "error":
        from univocal.engine.gate import gates_turned_off

        notices = (*gates_turned_off(project), *notices)
    told = tuple(accepted_notices(accepted))
    return Outcome(shown_once(shown), whole, (*told, *notices), told)


def outcome_of(project: Project, name: CheckName, result: CheckResult) -> Outcome:
    """For findings that no check made. Waivers and ignored paths apply to them too."""
    findings = _fingerprinted(without_ignored(project, result.findings))
    sifted = sift(project, findings, Waivers(project), {})
    whole = result._replace(findings=tuple(part.whole for part in sifted))
    return Outcome({name: _narrowed(project, result, sifted)}, {name: whole}, result.notices)


def _fingerprinted(findings: Iterable[Finding]) -> list[Finding]:
    copies: Counter[str] = Counter()

    def with_fingerprint(finding: Finding) -> Finding:
        identity = (
            f"{finding.rule.id}\n{finding.subject or sorted(m.about for m in finding.members)}"
        )
        copies[identity] += 1
        unique = f"{identity}\n{copies[identity]}".encode(errors="surrogatepass")
        return finding._replace(fingerprint=digest(unique).hex()[:16])

    return list(map(with_fingerprint, findings))


def _narrowed(project: Project, result: CheckResult, sifted: Sequence[Sifted]) -> CheckResult:
    blocking = blocking_severities(project.settings.fail_on)
    findings = [
        rest._replace(way_out=way_out(rest)) if fails(rest, blocking) else rest
        for _, rest, _ in sifted
        if rest and (rest.is_new or project.is_wanted(rest.concerns))
    ]
    kept = findings[: result.limit(findings)] if result.limit else findings
    aside = Counter(why for whole, _, why in sifted if why and project.is_wanted(whole.concerns))
    return result._replace(
        findings=tuple(kept), left_out=len(findings) - len(kept), set_aside=dict(aside)
    )


def _covers(project: Project, path: str) -> bool:
    return project.is_wanted([path]) or (project.options.hook and path in project.changed)


def _untracked_baseline(project: Project, shown: dict[CheckName, CheckResult]) -> list[Notice]:
    """It lets this commit through, but nobody else has it."""
    is_used = any("baselined" in result.set_aside for result in shown.values())
    if is_used and project.options.hook and BASELINE not in project.tree.tracked:
        return [Notice(BASELINE, 1, "git does not track the baseline; add it, so that CI has it")]
    return []


def _notices(
    project: Project, results: dict[CheckName, CheckResult], waivers: Waivers
) -> tuple[Notice, ...]:
    # A waiver is only known to be unused when its rule saw the whole corpus.
    ran = [CHECKS[name] for name, result in results.items() if result.status == "ran"]
    whole = [check for check in ran if not (check.is_bounded_by_folders and project.options.bounds)]
    judged = {rule for check in whole for rule in check.rules}
    judged -= {rule for rule, level in project.settings.audit.severity.items() if level == "off"}
    read = [d.path for d in project.parsed if d.comments and project.is_wanted([d.path])]
    notices = {*project.notices(), *waivers.notices(read, judged)}
    notices.update(notice for result in results.values() for notice in result.notices)
    # Whoever asks by hand should hear of every file that the analysis had to go without.
    always = () if project.options.hook else project.unreadable
    return tuple(sorted(n for n in notices if n.path in always or _covers(project, n.path)))

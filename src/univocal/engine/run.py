"""Runs the checks on one project, sets aside what is accepted, and narrows to the named files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from univocal.checks.rules import run_check
from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.digest import digest
from univocal.core.findings import CheckResult, Finding, Notice, Outcome, SetAside
from univocal.engine.accepted import accepted_notices, baseline_notices
from univocal.engine.accepting.baseline import read_baseline
from univocal.engine.accepting.matching import Entry, as_entries
from univocal.engine.accepting.sifting import Sifted, counting, sift
from univocal.engine.accepting.waivers import Waivers, way_out
from univocal.engine.earlier import Earlier, compared
from univocal.engine.policy import blocks
from univocal.engine.repeats import copies_joined, shown_once
from univocal.project.project import Project
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_Each = dict[CheckName, CheckResult]


def run_checks(project: Project, names: Iterable[CheckName], *, review: bool = False) -> Outcome:
    """A `review` of a branch also lists what it mends, and the lesser findings that it accepts."""
    baseline = (read_baseline(project.tree) if project.options.use_baseline else None) or []
    shown, whole = {}, {}
    accepted: list[Notice] = []
    notices: list[Notice] = []
    for name in names:
        result = run_check(project, name)
        earlier = Earlier(project, name, result)
        known: dict[SetAside, list[Entry]] = {"baselined": baseline}
        before: list[Finding] = []
        if project.options.since and (result.findings or review):
            past = project.at(project.options.since)
            before = counting(sift(past, run_check(past, name).findings, {}))
            known["older"] = as_entries(past, before)
        sifted = sift(project, _fingerprinted(result.findings), known)
        shown[name] = _narrowed(project, result, compared(project, result, sifted, earlier))
        if review and before and result.status == "ran":
            from univocal.engine.mended import mended

            gone = copies_joined(mended(project, result, before))
            shown[name] = shown[name]._replace(mended=tuple(gone))
        whole[name] = _whole(result, sifted)
        accepted += accepted_notices(earlier, sifted, baseline, review=review)
        if result.status == "ran":
            notices += baseline_notices(project, name, sifted, baseline)
    gates_off: list[Notice] = []
    if "audit" in shown and shown["audit"].status != "error":
        from univocal.engine.gate import gates_turned_off

        gates_off += gates_turned_off(project)
    project.cache.save()
    every = (*accepted, *notices, *gates_off, *sorted(_file_notices(project, whole)))
    outcome = gathered(project, shown, whole, every)
    return outcome._replace(accepted=tuple(dict.fromkeys(accepted)), gates_off=tuple(gates_off))


def outcome_of(project: Project, name: CheckName, result: CheckResult) -> Outcome:
    """For findings that no check made. What the project accepts applies to them too."""
    baseline = read_baseline(project.tree) or []
    sifted = sift(project, _fingerprinted(result.findings), {"baselined": baseline})
    shown = _narrowed(project, result, sifted)
    return gathered(project, {name: shown}, {name: _whole(result, sifted)}, result.notices)


def gathered(project: Project, shown: _Each, whole: _Each, notices: Iterable[Notice]) -> Outcome:
    settings, prefix, distinct = project.settings, project.prefix, tuple(dict.fromkeys(notices))
    return Outcome(shown_once(shown), whole, distinct, settings.fail_on, settings.strict, prefix)


def _fingerprinted(findings: Iterable[Finding]) -> Iterator[Finding]:
    copies: Counter[str] = Counter()
    for finding in findings:
        about = finding.subject or sorted(member.about for member in finding.members)
        copies[identity := f"{finding.rule.id}\n{about}"] += 1
        unique = f"{identity}\n{copies[identity]}".encode(errors="surrogatepass")
        yield finding._replace(fingerprint=digest(unique).hex()[:16])


def _whole(result: CheckResult, sifted: Sequence[Sifted]) -> CheckResult:
    return result._replace(findings=tuple(copies_joined(part.whole for part in sifted)))


def _narrowed(project: Project, result: CheckResult, sifted: Sequence[Sifted]) -> CheckResult:
    findings = copies_joined(
        rest._replace(way_out=way_out(rest)) if blocks(project.settings.fail_on, rest) else rest
        for rest in counting(sifted)
        if rest.is_new or project.is_wanted(rest.concerns)
    )
    kept = findings[: result.limit(findings)] if result.limit else findings
    aside = Counter(why for whole, _, why in sifted if why and project.is_wanted(whole.concerns))
    left_out = len(findings) - len(kept)
    return result._replace(findings=tuple(kept), left_out=left_out, set_aside=dict(aside))


def _named_in_vain(project: Project) -> Iterator[Notice]:
    named = sorted(project.options.named or ())
    for bound in project.options.bounds or named:
        inside = (p for p in named if p.startswith(bound)) if bound.endswith("/") else [bound]
        pages = [path for path in inside if path.lower().endswith(MARKDOWN_SUFFIXES)]
        if pages and not any(map(project.is_markdown, pages)):
            yield Notice(bound, 1, "not checked: the settings exclude it")


def _file_notices(project: Project, results: _Each) -> Iterator[Notice]:
    # A waiver is only known to be unused when its rule saw the whole corpus.
    ran = {name for name, result in results.items() if result.status == "ran"}
    whole = ran - {"drift"} if project.options.bounds else ran
    judged = {rule for name in whole for rule in CHECKS[name].rules}
    judged -= {rule for rule, level in project.settings.audit.severity.items() if level == "off"}
    read = [path for path, d in project.parsed.items() if d.comments and project.is_wanted([path])]
    notices = [*project.notices(), *project.shared(Waivers).notices(read, judged)]
    notices += (notice for result in results.values() for notice in result.notices)
    notices += () if project.options.hook else _named_in_vain(project)
    # Whoever asks by hand should hear of every file that the analysis had to go without.
    also = project.changed if project.options.hook else project.unreadable
    return (notice for notice in notices if notice.path in also or project.is_wanted([notice.path]))

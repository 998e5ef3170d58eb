"""The findings that a change accepts and does not mend. Whoever reviews it must see them."""

from collections import Counter
from collections.abc import Callable, Iterator

from univocal.checks.rules import run_check
from univocal.core.catalogue import CHECK_OF, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import Finding, Notice
from univocal.core.wording import clipped, counted, listed, quoted
from univocal.decisions.model import is_same_pair
from univocal.decisions.registry import PATH as REGISTRY
from univocal.decisions.registry import usable_decisions
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.matching import Entry, as_entries, faults_of, known_faults
from univocal.engine.accepting.sifting import Sifted, counting, sift
from univocal.engine.earlier import Earlier, changes_settings
from univocal.engine.policy import blocks
from univocal.project.project import Project
from univocal.project.settings import load_settings, settings_file

_Test = Callable[[str, Finding], bool]
"""Whether a finding counts under that `fail-on`."""


def baseline_notices(
    project: Project, name: CheckName, sifted: list[Sifted], baseline: list[Entry]
) -> Iterator[Notice]:
    is_used = any(why == "baselined" and project.is_wanted(f.concerns) for f, _, why in sifted)
    if is_used and project.options.hook and BASELINE not in project.tree.tracked:
        yield Notice(BASELINE, 1, "git does not track the baseline; add it, so that CI has it")
    # A whole run cannot tell when a mended block comes back.
    own = [e for e in baseline if e.severity == "critical" and CHECK_OF.get(e.key.rule) == name]
    if own and project.options.named is None:
        faults = [fault for part in sifted for fault in faults_of(project, part.whole)]
        stale = sum(len(entry.near) for entry in own) - len(known_faults(project, own, faults))
        if stale > 0:
            advice = "run 'univocal baseline --prune'"
            yield Notice(BASELINE, 1, f"it would accept {counted(stale, 'mended block')}; {advice}")


def accepted_notices(
    earlier: Earlier, sifted: list[Sifted], baseline: list[Entry], *, review: bool
) -> Iterator[Notice]:
    """Blocks always count. For a `review`, so does any finding that is more than a note."""
    project = earlier.today
    tests: list[_Test] = [blocks] if earlier.name != "drift" else []
    tests += [lambda fail_on, finding: finding.severity != "info"] if review else []
    if tests and project.git and (project.options.hook or project.options.since):
        yield from _set_aside(earlier, sifted, tests)
        yield from _excluded(earlier, sifted, tests, baseline)
        if earlier.name == "drift" and earlier.project:
            yield from _declared_distinct(project, earlier.project)


def _set_aside(earlier: Earlier, sifted: list[Sifted], tests: list[_Test]) -> Iterator[Notice]:
    """By the baseline or a waiver."""
    project, fail_on = earlier.today, earlier.today.settings.fail_on
    if not (accepted := _accepted(project, sifted, tests)):
        return
    touched = project.changed if project.options.hook else project.changed_on_disk
    is_new_baseline = project.changes_content(BASELINE) or BASELINE not in project.tree.tracked
    suspects = [
        f
        for f in accepted
        if f.concerns & touched or (is_new_baseline and "baselined" in f.accepted)
    ]
    past = earlier.project if suspects else None
    then = as_entries(past, _accepted(past, earlier.sifted, tests)) if past else []
    first: Counter[str] = Counter()
    for finding in _not_among(project, suspects, then):
        if "waived" in finding.accepted:
            yield _notice("this change waives", finding, fail_on)
        elif earlier.baseline is None:
            # A first baseline may hold hundreds, so it gets one line.
            first[_noun(finding, fail_on)] += 1
        elif is_new_baseline:
            yield _notice("this change baselines", finding, fail_on)
        else:
            deed = "this change brings back, and an old baseline entry accepts,"
            yield _notice(deed, finding, fail_on)
    if first:
        many = listed(counted(number, noun) for noun, number in sorted(first.items()))
        of = f" of {earlier.name}" if first.keys() != {"block"} else ""
        yield Notice(BASELINE, 1, f"this change's first baseline accepts {many}{of}")


def _accepted(project: Project, sifted: list[Sifted], tests: list[_Test]) -> list[Finding]:
    fail_on = project.settings.fail_on
    return [
        whole
        for whole, rest, _ in sifted
        if whole.accepted
        if any(test(fail_on, whole) and not (rest and test(fail_on, rest)) for test in tests)
    ]


def _excluded(
    earlier: Earlier, sifted: list[Sifted], tests: list[_Test], baseline: list[Entry]
) -> Iterator[Notice]:
    """What would count in today's text under the settings that were committed before."""
    project, file = earlier.today, settings_file(earlier.today.tree)
    is_untracked = file is not None and file not in project.tree.tracked
    if not ((is_untracked or changes_settings(project)) and earlier.project):
        return
    try:
        old = project.options.with_flags(load_settings(earlier.project.tree))
    except UnivocalError:
        return
    if old == project.settings:
        return
    strict = project.with_settings(old)
    again = sift(strict, run_check(strict, earlier.name).findings, {"baselined": baseline})
    found = [f for f in counting(again) if not is_untracked or project.is_wanted(f.concerns)]
    who = f"{file}, which git does not track," if is_untracked else "this change"
    for counts in tests:
        # Any file that is left out shifts the counts of a candidate.
        would = [f for f in found if counts(old.fail_on, f) and not f.rule.is_ranked]
        still = (s.whole for s in sifted if counts(project.settings.fail_on, s.whole))
        for finding in _not_among(strict, would, as_entries(project, still)):
            yield _notice(f"{who} excludes", finding, old.fail_on)


def _declared_distinct(project: Project, past: Project) -> Iterator[Notice]:
    before = usable_decisions(past.tree).distinct
    for pair in usable_decisions(project.tree).distinct:
        if not any(is_same_pair(known, pair) for known in before):
            yield Notice(REGISTRY, 1, f"this change declares {listed(map(quoted, pair))} distinct")


def _not_among(project: Project, findings: list[Finding], entries: list[Entry]) -> list[Finding]:
    faults = [faults_of(project, finding) for finding in findings]
    known = known_faults(project, entries, [fault for own in faults for fault in own])
    return [f for f, own in zip(findings, faults, strict=True) if not known.issuperset(own)]


def _noun(finding: Finding, fail_on: str) -> str:
    return "block" if blocks(fail_on, finding) else "finding"


def _notice(deed: str, finding: Finding, fail_on: str) -> Notice:
    at, what = finding.locations[0], f"{_noun(finding, fail_on)}: [{finding.rule.id}]"
    return Notice(at.path, at.line, f"{deed} a {what} {clipped(finding.message, 300)}")

"""The blocks that a change accepts and does not mend. Whoever reviews it must see them."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.rules import run_check
from univocal.core.catalogue import CHECK_OF, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import Finding, Notice
from univocal.core.wording import clipped, counted
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.matching import Entry, as_entries, faults_of, known_faults
from univocal.engine.accepting.sifting import Sifted, counting, sift
from univocal.engine.earlier import Earlier, changes_settings
from univocal.engine.policy import blocks
from univocal.project.project import Project
from univocal.project.settings import load_settings, settings_file


def accepted_notices(
    project: Project, name: CheckName, sifted: list[Sifted], baseline: list[Entry], earlier: Earlier
) -> Iterator[Notice]:
    if name != "drift" and project.git and (project.options.hook or project.options.since):
        yield from _set_aside(project, sifted, earlier)
        yield from _excluded(project, name, sifted, baseline, earlier)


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


def _set_aside(project: Project, sifted: list[Sifted], earlier: Earlier) -> Iterator[Notice]:
    """By the baseline or a waiver."""
    accepted = _accepted_blocks(project, sifted)
    if not accepted:
        return
    touched = project.changed if project.options.hook else project.changed_on_disk
    is_new_baseline = project.changes_content(BASELINE) or BASELINE not in project.tree.tracked
    suspects = [
        f
        for f in accepted
        if f.concerns & touched or (is_new_baseline and "baselined" in f.accepted)
    ]
    past = earlier.project if suspects else None
    then = as_entries(past, _accepted_blocks(past, earlier.sifted)) if past else []
    first = 0
    for finding in _not_among(project, suspects, then):
        if "waived" in finding.accepted:
            yield _notice("this change waives", finding)
        elif earlier.baseline is None:
            first += 1  # A first baseline may hold hundreds, so it gets one line.
        elif is_new_baseline:
            yield _notice("this change baselines", finding)
        else:
            yield _notice("this change brings back, and an old baseline entry accepts,", finding)
    if first:
        yield Notice(BASELINE, 1, f"this change's first baseline accepts {counted(first, 'block')}")


def _accepted_blocks(project: Project, sifted: list[Sifted]) -> list[Finding]:
    fail_on = project.settings.fail_on
    return [
        whole
        for whole, rest, _ in sifted
        if whole.accepted and blocks(fail_on, whole) and not (rest and blocks(fail_on, rest))
    ]


def _excluded(
    project: Project, name: CheckName, sifted: list[Sifted], baseline: list[Entry], earlier: Earlier
) -> Iterator[Notice]:
    """What would block in today's text under the settings that were committed before."""
    file = settings_file(project.tree)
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
    found = counting(sift(strict, run_check(strict, name).findings, {"baselined": baseline}))
    would = [f for f in found if blocks(old.fail_on, f)]
    would = [f for f in would if not is_untracked or project.is_wanted(f.concerns)]
    still = (part.whole for part in sifted if blocks(project.settings.fail_on, part.whole))
    who = f"{file}, which git does not track," if is_untracked else "this change"
    for finding in _not_among(strict, would, as_entries(project, still)):
        yield _notice(f"{who} excludes", finding)


def _not_among(project: Project, findings: list[Finding], entries: list[Entry]) -> list[Finding]:
    faults = [faults_of(project, finding) for finding in findings]
    known = known_faults(project, entries, [fault for own in faults for fault in own])
    return [f for f, own in zip(findings, faults, strict=True) if not known.issuperset(own)]


def _notice(deed: str, finding: Finding) -> Notice:
    at, text = finding.locations[0], clipped(finding.message, 300)
    return Notice(at.path, at.line, f"{deed} a block: [{finding.rule.id}] {text}")

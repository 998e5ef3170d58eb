"""The blocks that a change accepts and does not mend. Whoever reviews it must see them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from univocal.core.catalogue import CHECK_OF, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import Finding, Notice
from univocal.core.wording import clipped, counted
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.engine.accepting.baseline import read_baseline
from univocal.engine.accepting.matching import Entry, faults_of, known_faults
from univocal.engine.accepting.sifting import Sifted, sift, without_ignored
from univocal.engine.accepting.waivers import Waivers
from univocal.engine.blame import before_change, changes_settings
from univocal.engine.checking import as_entries, counted_then, run_check
from univocal.engine.policy import blocking_severities
from univocal.project.project import Project
from univocal.project.settings import load_settings, settings_file

_DEEDS = {"baselined": "this change baselines", "waived": "this change waives"}
_STALE = "this change brings back, and an old baseline entry accepts,"


def newly_accepted(
    project: Project, name: CheckName, sifted: list[Sifted], baseline: list[Entry] | None
) -> list[Finding]:
    """Each with how it was accepted, in `accepted`."""
    if name == "drift" or not (project.git and (project.options.hook or project.options.since)):
        return []
    return [*_set_aside(project, name, sifted), *_excluded(project, name, sifted, baseline)]


def accepted_notices(accepted: list[Finding]) -> Iterator[Notice]:
    """A first baseline may hold hundreds, so it gets one line."""
    if first := sum(not finding.accepted for finding in accepted):
        yield Notice(BASELINE, 1, f"this change's first baseline accepts {counted(first, 'block')}")
    for finding in accepted:
        if finding.accepted:
            at, text = finding.locations[0], clipped(finding.message, 300)
            yield Notice(
                at.path, at.line, f"{finding.accepted} a block: [{finding.rule.id}] {text}"
            )


def stale_entries(
    project: Project, name: CheckName, findings: list[Finding], baseline: list[Entry]
) -> Iterator[Notice]:
    """For a whole run, which cannot tell when a mended block comes back."""
    own = [e for e in baseline if e.severity == "critical" and CHECK_OF.get(e.key.rule) == name]
    faults = [fault for finding in findings for fault in faults_of(project, finding)] if own else []
    stale = sum(len(entry.near) for entry in own) - len(known_faults(project, own, faults))
    if stale > 0:
        blocks = counted(stale, "mended block")
        yield Notice(
            BASELINE, 1, f"it would accept {blocks} again; run 'univocal baseline --prune'"
        )


def _set_aside(project: Project, name: CheckName, sifted: list[Sifted]) -> Iterator[Finding]:
    touched = project.changed if project.options.hook else project.changed_on_disk
    is_new_baseline = project.changes_content(BASELINE) or BASELINE not in project.tree.tracked
    suspects = [
        (whole, why)
        for whole, why in _accepted_blocks(project, sifted)
        if not whole.concerns.isdisjoint(touched) or (why == "baselined" and is_new_baseline)
    ]
    if not suspects:
        return
    past, old_baseline, then = before_change(project), None, []
    if past:
        with suppress(UnivocalError):
            old_baseline = read_baseline(past.tree)
        found = list(without_ignored(past, run_check(past, name).findings))
        before = sift(past, found, Waivers(past), {"baselined": old_baseline or []})
        then = as_entries(past, [whole for whole, _ in _accepted_blocks(past, before)])
    new = _not_among(project, [whole for whole, _ in suspects], then)
    for whole, why in (suspect for suspect in suspects if suspect[0] in new):
        if why == "baselined" and old_baseline is None:
            yield whole._replace(accepted="")
        else:
            is_stale = why == "baselined" and not is_new_baseline
            yield whole._replace(accepted=_STALE if is_stale else _DEEDS[why])


def _accepted_blocks(project: Project, sifted: list[Sifted]) -> Iterator[tuple[Finding, str]]:
    for whole, rest, _ in sifted:
        if whole.accepted and _blocks(project, whole) and not (rest and _blocks(project, rest)):
            yield whole, "waived" if "waived" in whole.accepted else "baselined"


def _excluded(
    project: Project, name: CheckName, sifted: list[Sifted], baseline: list[Entry] | None
) -> Iterator[Finding]:
    """What would block in today's text under the settings that were committed before."""
    file = settings_file(project.tree)
    is_untracked = file is not None and file not in project.tree.tracked
    past = before_change(project) if is_untracked or changes_settings(project) else None
    if past is None:
        return
    try:
        strict = project.with_settings(project.options.with_flags(load_settings(past.tree)))
    except UnivocalError:
        return
    if strict.settings == project.settings:
        return
    would = [
        finding for finding in counted_then(strict, name, baseline) if _blocks(strict, finding)
    ]
    if is_untracked:
        would = [finding for finding in would if project.is_wanted(finding.concerns)]
    still = as_entries(project, [whole for whole, _, _ in sifted if _blocks(project, whole)])
    who = f"{file}, which git does not track," if is_untracked else "this change"
    for finding in _not_among(strict, would, still):
        yield finding._replace(accepted=f"{who} excludes")


def _not_among(project: Project, findings: list[Finding], entries: list[Entry]) -> list[Finding]:
    faults = [faults_of(project, finding) for finding in findings]
    known = known_faults(project, entries, [fault for own in faults for fault in own])
    return [f for f, own in zip(findings, faults, strict=True) if not known.issuperset(own)]


def _blocks(project: Project, finding: Finding) -> bool:
    return finding.severity in blocking_severities(project.settings.fail_on)

"""Setting aside what a project has accepted, member by member."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from univocal.core.findings import Finding, SetAside
from univocal.engine.accepting.matching import Entry, Fault, faults_of, known_faults
from univocal.engine.accepting.waivers import Waivers, is_ignored
from univocal.project.project import Project


class Sifted(NamedTuple):
    whole: Finding
    """With a note on what was accepted of it."""
    rest: Finding | None
    """The part that still counts."""
    why: SetAside | None
    """Why there is no such part."""


def _without_ignored(project: Project, findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        rule = finding.rule.id
        if not project.settings.per_path_ignores:
            yield finding
        elif finding.members:
            paths = [member.place.path for member in finding.members]
            ignored = {path for path in set(paths) if is_ignored(project, rule, path)}
            if kept := [number for number, path in enumerate(paths) if path not in ignored]:
                yield finding.only(kept)
        elif not any(is_ignored(project, rule, at.path) for at in finding.locations):
            yield finding


def sift(
    project: Project, found: Iterable[Finding], known: Mapping[SetAside, list[Entry]]
) -> list[Sifted]:
    """Those that the settings ignore are dropped."""
    findings, waivers = list(_without_ignored(project, found)), project.shared(Waivers)
    faults = [faults_of(project, finding) for finding in findings]
    reasons: dict[Fault, str] = {}
    for finding, own in zip(findings, faults, strict=True):
        for_all = waivers.for_finding(finding)
        for fault in own:
            inline = fault.member and waivers.at(finding.rule.id, [fault.member.place])
            if waiver := inline or for_all:
                reasons[fault] = waiver.reason
    aside: dict[Fault, SetAside] = dict.fromkeys(reasons, "waived")
    unwaived = [fault for own in faults for fault in own if fault not in aside]
    for why, entries in known.items():
        if entries:
            aside = dict.fromkeys(known_faults(project, entries, unwaived), why) | aside
    return [_sifted(f, own, aside, reasons) for f, own in zip(findings, faults, strict=True)]


def counting(sifted: Iterable[Sifted]) -> list[Finding]:
    return [rest for _, rest, _ in sifted if rest]


def _sifted(
    finding: Finding, faults: list[Fault], aside: dict[Fault, SetAside], reasons: dict[Fault, str]
) -> Sifted:
    kept = [number for number, fault in enumerate(faults) if fault not in aside]
    if len(kept) == len(faults):
        return Sifted(finding, finding, None)
    whys = Counter(aside[fault] for fault in faults if fault in aside)
    notes = []
    for why in ("baselined", "waived"):
        if count := whys[why]:
            notes.append(why if count == len(faults) else f"{count} of {len(faults)} {why}")
    if given := dict.fromkeys(reasons[fault] for fault in faults if fault in reasons):
        notes[-1] += f": {'; '.join(given)}"
    whole = finding._replace(accepted=", ".join(notes))
    if kept:
        return Sifted(whole, finding.only(kept), None)
    return Sifted(whole, None, whys.most_common(1)[0][0])

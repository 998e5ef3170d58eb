"""One fault is one finding, however many copies it has and however many rules see it."""

from collections.abc import Callable, Iterable, Iterator

from univocal.core.catalogue import ABOUT_REFERENCES, STALE_REFERENCE, CheckName
from univocal.core.findings import CheckResult, Finding, Location
from univocal.core.grouping import grouped


def copies_joined(findings: Iterable[Finding]) -> list[Finding]:
    """The first copy of a sentence takes the places of the others."""
    joined: dict[object, Finding] = {}
    for number, finding in enumerate(findings):
        is_copy = finding.rule.check == "audit" and finding.subject and not finding.members
        key = finding.rule.id, finding.subject, finding.severity, finding.message, finding.accepted
        first = joined.setdefault(key if is_copy else number, finding)
        if first is not finding:
            places = tuple(dict.fromkeys((*first.locations, *finding.locations)))
            if finding.rule.id == "fact-mismatch":  # The source of truth stays last.
                places = tuple(sorted(places, key=lambda at: bool(at.label)))
            joined[key] = first._replace(locations=places)
    return list(joined.values())


def shown_once(checks: dict[CheckName, CheckResult]) -> dict[CheckName, CheckResult]:
    """Of drift's finding and the audit's the more severe stays, so it can still fail a run."""
    if "drift" not in checks or "audit" not in checks:
        return checks
    drift, audit = checks["drift"], checks["audit"]
    dead = [finding for finding in audit.findings if finding.rule.id in ABOUT_REFERENCES]
    is_stronger = _is_among(at for f in dead if f.severity != "info" for at in f.locations)
    advice = tuple(rest for finding in drift.findings for rest in _without(finding, is_stronger))
    is_stale = _is_among(at for f in advice if f.rule.id == STALE_REFERENCE for at in f.locations)
    told = {f.fingerprint for f in dead if f.severity == "info" and is_stale(f.locations[0])}
    others = tuple(finding for finding in audit.findings if finding.fingerprint not in told)
    drift, audit = drift._replace(findings=advice), audit._replace(findings=others)
    return checks | {"drift": drift, "audit": audit}


def _is_among(places: Iterable[Location]) -> Callable[[Location], bool]:
    """One rule points at a whole link or code span, and the other at the name in it."""
    texts = grouped((at[:2], at.text) for at in places)
    return lambda at: any(at.text in text or text in at.text for text in texts.get(at[:2], ()))


def _without(finding: Finding, is_told: Callable[[Location], bool]) -> Iterator[Finding]:
    if finding.rule.id != STALE_REFERENCE:
        yield finding
    elif kept := [n for n, member in enumerate(finding.members) if not is_told(member.place)]:
        yield finding.only(kept)

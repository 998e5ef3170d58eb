"""One fault is one finding, however many copies it has and however many rules see it."""

from collections.abc import Iterable, Iterator

from univocal.core.catalogue import STALE_REFERENCE, CheckName
from univocal.core.findings import CheckResult, Finding, Location

_REFERENCE_RULES = ("broken-link", "dead-reference", "fact-mismatch")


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
    dead = [finding for finding in audit.findings if finding.rule.id in _REFERENCE_RULES]
    stronger = _Places(at for f in dead if f.severity != "info" for at in f.locations)
    advice = tuple(rest for finding in drift.findings for rest in _without(finding, stronger))
    stale = _Places(at for f in advice if f.rule.id == STALE_REFERENCE for at in f.locations)
    told = {f.fingerprint for f in dead if f.severity == "info" and f.locations[0] in stale}
    others = tuple(finding for finding in audit.findings if finding.fingerprint not in told)
    drift, audit = drift._replace(findings=advice), audit._replace(findings=others)
    return checks | {"drift": drift, "audit": audit}


class _Places:
    def __init__(self, places: Iterable[Location]) -> None:
        self._texts: dict[tuple[str, int], list[str]] = {}
        for at in places:
            self._texts.setdefault((at.path, at.line), []).append(at.text)

    def __contains__(self, at: Location) -> bool:
        """One rule points at a whole link or code span, and the other at the name in it."""
        texts = self._texts.get((at.path, at.line), ())
        return any(at.text in text or text in at.text for text in texts)


def _without(finding: Finding, places: _Places) -> Iterator[Finding]:
    if finding.rule.id != STALE_REFERENCE:
        yield finding
    elif kept := [n for n, member in enumerate(finding.members) if member.place not in places]:
        yield finding.only(kept)

"""The `gitlab` format: GitLab's Code Quality report."""

from collections.abc import Iterator

from univocal.core.digest import digest
from univocal.core.findings import Location, Notice, Outcome
from univocal.core.wording import listed
from univocal.output.escaping import json_text, printable
from univocal.project.settings import OWN_FILE

_SEVERITIES = {"critical": "critical", "warning": "major", "advisory": "minor", "info": "info"}


def render(outcome: Outcome) -> str:
    items = [
        {
            "description": printable(words),
            "check_name": rule,
            # Two projects of one repository may have the same fault, and GitLab would show one.
            "fingerprint": outcome.prefix + fingerprint,
            "severity": severity,
            "location": {"path": outcome.prefix + at.path, "lines": {"begin": at.line}},
        }
        for rule, severity, words, fingerprint, at in _items(outcome)
    ]
    return json_text(items, indent=2)


def _items(outcome: Outcome) -> Iterator[tuple[str, str, str, str, Location | Notice]]:
    """With what was not checked, since an empty report would read as a pass."""
    gaps = [Notice(OWN_FILE, 1, f"{n}: NOT CHECKED: {why}") for n, why in outcome.errors.items()]
    for gap in gaps + [notice for notice in outcome.notices if "not checked" in notice.message]:
        fingerprint = digest(f"{gap.path} {gap.message}".encode(errors="replace")).hex()[:16]
        yield "not-checked", "major", gap.message, fingerprint, gap
    for finding in outcome.most_severe_first:
        first, *others = finding.locations
        # GitLab shows one place, so the others go into the words.
        places = listed(f"{outcome.prefix}{at.path}:{at.line}" for at in others)
        also = f" Also at {places}." if others else ""
        words = f"{finding.full_message.rstrip('.')}.{also} {finding.recommendation}"
        yield finding.rule.id, _SEVERITIES[finding.severity], words, finding.fingerprint, first

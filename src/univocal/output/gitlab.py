"""The `gitlab` format: GitLab's Code Quality report."""

from collections.abc import Iterator

from univocal.core.digest import digest
from univocal.core.findings import Finding, Outcome
from univocal.core.wording import listed
from univocal.output.escaping import json_text, printable
from univocal.project.settings import OWN_FILE

_SEVERITIES = {"critical": "critical", "warning": "major", "advisory": "minor", "info": "info"}


def render(outcome: Outcome, prefix: str) -> str:
    """`prefix` leads from the repository's top level to the project's root."""
    items = [_of_finding(finding, prefix) for finding in outcome.most_severe_first]
    return json_text([*_unchecked(outcome, prefix), *items], indent=2)


def _of_finding(finding: Finding, prefix: str) -> dict[str, object]:
    first, *others = finding.locations
    # GitLab shows one place, so the others go into the words.
    also = f" Also at {listed(f'{prefix}{at.path}:{at.line}' for at in others)}." if others else ""
    words = f"{finding.full_message.rstrip('.')}.{also} {finding.recommendation}"
    severity = _SEVERITIES[finding.severity]
    return _item(finding.rule.id, severity, words, finding.fingerprint, prefix, *first[:2])


def _unchecked(outcome: Outcome, prefix: str) -> Iterator[dict[str, object]]:
    """An empty report would read as a pass."""
    gaps = [
        (f"{name}: NOT CHECKED: {result.message}", OWN_FILE, 1)
        for name, result in outcome.checks.items()
        if result.status == "error"
    ]
    gaps += ((n.message, n.path, n.line) for n in outcome.notices if "not checked" in n.message)
    for words, path, line in gaps:
        fingerprint = digest(f"{path} {words}".encode(errors="replace")).hex()[:16]
        yield _item("not-checked", "major", words, fingerprint, prefix, path, line)


def _item(
    rule: str, severity: str, words: str, fingerprint: str, prefix: str, path: str, line: int
) -> dict[str, object]:
    return {
        "description": printable(words),
        "check_name": rule,
        # Two projects of one repository may have the same fault, and GitLab would show one.
        "fingerprint": prefix + fingerprint,
        "severity": severity,
        "location": {"path": prefix + path, "lines": {"begin": line}},
    }

"""Findings in few words for a model. It states facts, as an order may be taken for an injection."""

from collections.abc import Iterator

from univocal.core.findings import Finding
from univocal.core.wording import clipped, counted
from univocal.output.escaping import printable

_MOST_FINDINGS = 6
_MOST_PLACES = 3
# Claude Code moves a reply of over 10,000 characters to a file.
LONGEST = 7_000


def briefing(opening: str, findings: list[Finding], *, since_head: bool, room: int) -> str:
    parts = [opening]
    for finding in findings[:_MOST_FINDINGS]:
        part = "\n".join(map(printable, _lines(finding)))
        if sum(map(len, parts)) + len(part) < room:
            parts.append(part)
    if more := len(findings) - (len(parts) - 1):
        command = "univocal check --since HEAD" if since_head else "univocal check"
        parts.append(f"'{command}' lists {counted(more, 'more finding')}.")
    return "\n".join(parts)


def _lines(finding: Finding) -> Iterator[str]:
    yield f"- {finding.severity} [{finding.rule.id}]: {clipped(finding.full_message, 300)}"
    for at in finding.locations[:_MOST_PLACES]:
        line = clipped(at.before[-100:] + at.text + at.after, 260)
        yield f"  {at.path}:{at.line}" + (f': "{line}"' if line else "")
    yield f"  Advice: {clipped(finding.recommendation, 240)}"

"""What the hook says. It states facts, as a model may take an order for an injection."""

from collections.abc import Iterator

from univocal.agents.events import Event
from univocal.core.findings import Finding
from univocal.core.wording import clipped, counted, listed
from univocal.output.escaping import printable

_MOST_FINDINGS, _MOST_PLACES = 6, 3
# Claude Code moves a reply of over 10,000 characters to a file.
LONGEST = 6_000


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


def warning(unchecked: list[str], accepted: list[str]) -> str:
    """For the user too: what was not checked, and the blocks that were accepted and not mended."""
    return "\n".join(
        printable(f"univocal: {label}: {listed((clipped(c, 380) for c in dict.fromkeys(own)), 5)}")
        for label, own in (("NOT CHECKED", unchecked), ("accepted", accepted))
        if own
    )


def reply_to(event: Event, briefings: list[str], warned: str) -> dict[str, object]:
    text = "\n".join(filter(None, [*briefings, warned]))
    is_cursor = event.name[:1].islower()
    # Cursor has no reply for the user; it logs standard error.
    reply: dict[str, object] = {"systemMessage": warned} if warned and not is_cursor else {}
    if event.moment == "edited" and text:
        nested = {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}
        reply.update({"additional_context": text} if is_cursor else nested)
    elif briefings:
        reply |= {"followup_message": text} if is_cursor else {"decision": "block", "reason": text}
    return reply

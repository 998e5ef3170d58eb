"""The `github` format: annotations, a job summary and step outputs."""

from collections.abc import Iterator
from itertools import accumulate

from univocal.core.findings import SEVERITIES, Finding, Outcome
from univocal.core.wording import clipped, quoted
from univocal.engine.policy import fatal_checks
from univocal.output.escaping import markdown_code, markdown_text, printable
from univocal.output.verdict import closing_line, set_aside_line

# GitHub drops annotations past the first two limits, and a whole summary past 1 MiB.
_MOST_A_LEVEL = 10
_LONGEST_MESSAGE = 4000
_LARGEST_SUMMARY = 900_000
_LEVELS = {"critical": "error", "warning": "warning", "advisory": "notice", "info": "notice"}


def render(outcome: Outcome) -> str:
    lines: dict[str, list[str]] = {level: [] for level in _LEVELS.values()}
    for level, properties, message in _annotations(outcome):
        if len(lines[level]) < _MOST_A_LEVEL:
            lines[level].append(_annotation(level, properties, message))
    return "".join(line for own in lines.values() for line in own)


def job_summary(outcome: Outcome) -> str:
    lines = ["## univocal", "", f"**{markdown_text(closing_line(outcome))}**", ""]
    for name, result in outcome.checks.items():
        status = "NOT CHECKED" if result.status == "error" else result.status
        said = result.message or result.remark
        cause = f": {markdown_text(said)}" if said else ""
        lines.append(f"- `{name}` {status}{cause}")
    if aside := set_aside_line(outcome):
        lines.append(f"- {aside}")
    rows = [f"- {_cell(f'{n.path}:{n.line}: {n.message}')}" for n in outcome.notices[:50]]
    if outcome.findings:
        rows += ["", "| Severity | Rule | Where | Finding | What to do |", "|---|---|---|---|---|"]
        rows += map(_row, outcome.most_severe_first)
    return "\n".join(lines + fitting(rows, _LARGEST_SUMMARY, "a job summary")) + "\n"


def fitting(rows: list[str], most_bytes: int, room: str) -> list[str]:
    """The first rows, and a line that counts the others."""
    sizes = accumulate(len(row.encode()) + 1 for row in rows)
    kept = sum(size <= most_bytes for size in sizes)
    more = [f"\n{len(rows) - kept} more findings do not fit in {room}."] if rows[kept:] else []
    return rows[:kept] + more


def failure(cause: str, level: str = "error") -> str:
    """The annotation for work that ended before it had findings."""
    return _annotation(level, {"title": "univocal"}, cause)


def step_outputs(outcome: Outcome, report: str) -> str:
    counts = "".join(f"{severity}={outcome.totals[severity]}\n" for severity in SEVERITIES)
    return f"{counts}report={printable(report)}\n"


def _annotations(outcome: Outcome) -> Iterator[tuple[str, dict[str, object], str]]:
    for name, cause in outcome.errors.items():
        level = "error" if name in fatal_checks(outcome) else "warning"
        yield level, {"title": f"univocal {name}"}, f"NOT CHECKED: {cause}"
    for finding in outcome.most_severe_first:
        at = finding.locations[0]
        place: dict[str, object] = {"file": outcome.prefix + at.path, "line": at.line}
        if "\n" in at.text:
            place["endLine"] = at.end[0]
        elif at.text:
            place |= {"col": at.column, "endColumn": at.end[1]}
        others = [f"{other}: {quoted(other.text)}" for other in finding.locations[1:4]]
        lines = [finding.full_message, *others, finding.reason, finding.full_recommendation]
        message = "\n".join(filter(None, lines))
        yield _LEVELS[finding.severity], place | {"title": f"univocal {finding.rule.id}"}, message
    for path, line, message in outcome.notices:
        yield "notice", {"file": outcome.prefix + path, "line": line, "title": "univocal"}, message


def _row(finding: Finding) -> str:
    places = "<br>".join(markdown_code(f"{at.path}:{at.line}") for at in finding.locations[:3])
    cells = [finding.severity, finding.rule.id, places.replace("|", "\\|")]
    cells += [_cell(finding.full_message), _cell(finding.full_recommendation)]
    return f"| {' | '.join(cells)} |"


def _cell(text: str) -> str:
    return markdown_text(clipped(text, 600))


def _data(text: str) -> str:
    lines = "\n".join(map(printable, text.split("\n")))
    return lines.replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _annotation(level: str, properties: dict[str, object], message: str) -> str:
    pairs = (f"{key}={_data(str(value))}" for key, value in properties.items())
    listed = ",".join(pair.replace(":", "%3A").replace(",", "%2C") for pair in pairs)
    return f"::{level} {listed}::{_data(message[:_LONGEST_MESSAGE])}\n"

"""The closing line: whether the run blocks, and why."""

from collections import Counter

from univocal.findings import SEVERITIES, Outcome, Severity
from univocal.policy import BLOCKED, Verdict
from univocal.wording import counted, listed

_NOUNS: dict[Severity, tuple[str, str]] = {
    "critical": ("critical finding", ""),
    "warning": ("warning", ""),
    "advisory": ("advisory", "advisories"),
    "info": ("info note", ""),
}


def closing_line(outcome: Outcome, verdict: Verdict, *, hook: bool = False) -> str:
    failed = "Commit blocked" if hook else "Failed"
    counts = {severity: n for severity in SEVERITIES if (n := outcome.count(severity))}
    if verdict.fatal:
        found = f" Found so far: {_tally(counts)}." if counts else ""
        return f"{failed}: {listed(verdict.fatal)} could not check everything.{found}"
    if verdict.exit_code == BLOCKED:
        blocking = {s: n for s, n in counts.items() if s in verdict.blocking}
        rules = Counter(f.rule.id for f in outcome.findings if f.severity in blocking)
        because = " because fail-on is 'warning'" if "warning" in blocking else ""
        rest = _tally({s: n for s, n in counts.items() if s not in blocking})
        also = f" Not blocking: {rest}." if rest else ""
        return f"{failed}{because}: {_tally(blocking)} ({listed(rules, 3)}).{also}"
    return _passing_line(outcome, counts, hook=hook)


def _passing_line(outcome: Outcome, counts: dict[Severity, int], *, hook: bool) -> str:
    opening = "Not blocking the commit" if hook else "Passed"
    if unchecked := [name for name, result in outcome.checks.items() if result.status == "error"]:
        opening = f"{'Not blocking the commit' if hook else 'Not blocking'}"
        opening += f", but {listed(unchecked)} NOT CHECKED"
        if not counts:
            return f"{opening}."
    if "critical" in counts:
        return f"{opening}, because fail-on is 'never': {_tally(counts)}."
    line = f"{opening}: {_tally(counts)}, none critical." if counts else f"{opening}: no findings."
    if doubtful := sum(finding.blocks_if_pedantic for finding in outcome.findings):
        line += f" {doubtful} would block with --pedantic."
    return line


def _tally(counts: dict[Severity, int]) -> str:
    return listed(counted(number, *_NOUNS[severity]) for severity, number in counts.items())

"""The closing line: whether the run blocks, and why."""

from collections import Counter
from collections.abc import Mapping

from univocal.core.findings import SEVERITIES, Outcome, SetAside, Severity
from univocal.core.wording import counted, listed
from univocal.engine.policy import BLOCKED, Verdict

_NOUNS: dict[Severity, tuple[str, str]] = {
    "critical": ("critical finding", ""),
    "warning": ("warning", ""),
    "advisory": ("advisory", "advisories"),
    "info": ("info note", ""),
}
_SET_ASIDE: dict[SetAside, str] = {
    "baselined": "baselined",
    "waived": "waived",
    "older": "from before this change",
}


def closing_line(outcome: Outcome, verdict: Verdict, *, hook: bool = False) -> str:
    line = _verdict_line(outcome, verdict, hook=hook)
    return f"{line} This change accepts blocks; see the notices." if outcome.accepted else line


def _verdict_line(outcome: Outcome, verdict: Verdict, *, hook: bool) -> str:
    failed = "Commit blocked" if hook else "Failed"
    counts = {severity: n for severity in SEVERITIES if (n := outcome.total(severity))}
    if verdict.fatal:
        found = f" Found so far: {tally(counts)}." if counts else ""
        return f"{failed}: {listed(verdict.fatal)} could not check everything.{found}"
    if verdict.exit_code == BLOCKED:
        failing = [finding for finding in outcome.findings if finding.severity in verdict.blocking]
        blocking = Counter(finding.severity for finding in failing)
        rules = Counter(finding.rule.id for finding in failing)
        because = " because fail-on is 'warning'" if "warning" in blocking else ""
        rest = tally(Counter(counts) - blocking)
        also = f" Not blocking: {rest}." if rest else ""
        return f"{failed}{because}: {tally(blocking)} ({listed(rules, 3)}).{also}"
    return _passing_line(outcome, counts, hook=hook)


def _passing_line(outcome: Outcome, counts: dict[Severity, int], *, hook: bool) -> str:
    opening = "Not blocking the commit" if hook else "Passed"
    if unchecked := [name for name, result in outcome.checks.items() if result.status == "error"]:
        opening = opening if hook else "Not blocking"
        opening += f", but {listed(unchecked)} NOT CHECKED"
        if not counts:
            return f"{opening}."
    if "critical" in counts:
        return f"{opening}, because fail-on is 'never': {tally(counts)}."
    return f"{opening}: {tally(counts)}, none critical." if counts else f"{opening}: no findings."


def tally(counts: Mapping[Severity, int]) -> str:
    return listed(counted(counts[s], *_NOUNS[s]) for s in SEVERITIES if s in counts)


def set_aside_line(outcome: Outcome) -> str:
    """How many findings were left out as accepted or older, or nothing."""
    counts: Counter[SetAside] = Counter()
    for result in outcome.checks.values():
        counts.update(result.set_aside)
    parts = [f"{counts[why]} {words}" for why, words in _SET_ASIDE.items() if counts[why]]
    hint = " --no-baseline shows the baselined ones." if counts["baselined"] else ""
    return f"Findings left out: {listed(parts)}.{hint}" if parts else ""

"""The closing line: whether the run blocks, and why."""

from collections import Counter
from collections.abc import Mapping

from univocal.core.findings import SEVERITIES, Outcome, Severity
from univocal.core.wording import counted, listed
from univocal.engine.policy import blocks, fatal_checks

_NOUNS: dict[Severity, tuple[str, str]] = {
    "critical": ("critical finding", ""),
    "warning": ("warning", ""),
    "advisory": ("advisory", "advisories"),
    "info": ("info note", ""),
}
_SET_ASIDE = {"baselined": "baselined", "waived": "waived", "older": "from before this change"}


def closing_line(outcome: Outcome, *, hook: bool = False) -> str:
    line = _failing_line(outcome, hook) or _passing_line(outcome, hook)
    return f"{line} This change accepts blocks; see the notices." if outcome.accepted else line


def _failing_line(outcome: Outcome, hook: bool) -> str:
    failed, counts = "Commit blocked" if hook else "Failed", outcome.totals
    if fatal := fatal_checks(outcome):
        found = f" Found so far: {tally(counts)}." if counts else ""
        return f"{failed}: {listed(fatal)} could not check everything.{found}"
    if not (failing := [f for f in outcome.findings if blocks(outcome.fail_on, f)]):
        return ""
    blocking = Counter(finding.severity for finding in failing)
    rules = Counter(finding.rule.id for finding in failing)
    because = " because fail-on is 'warning'" if "warning" in blocking else ""
    also = f" Not blocking: {tally(rest)}." if (rest := counts - blocking) else ""
    return f"{failed}{because}: {tally(blocking)} ({listed(rules, 3)}).{also}"


def _passing_line(outcome: Outcome, hook: bool) -> str:
    opening, counts = "Not blocking the commit" if hook else "Passed", outcome.totals
    if outcome.errors:
        opening = f"{opening if hook else 'Not blocking'}, but {listed(outcome.errors)} NOT CHECKED"
        if not counts:
            return f"{opening}."
    if "critical" in counts:
        return f"{opening}, because fail-on is 'never': {tally(counts)}."
    return f"{opening}: {tally(counts)}, none critical." if counts else f"{opening}: no findings."


def tally(counts: Mapping[Severity, int]) -> str:
    return listed(counted(counts[s], *_NOUNS[s]) for s in SEVERITIES if s in counts)


def set_aside_line(outcome: Outcome) -> str:
    """How many findings were left out as accepted or older, or nothing."""
    counts: Counter[str] = Counter()
    for result in outcome.checks.values():
        counts.update(result.set_aside)
    parts = [f"{counts[why]} {words}" for why, words in _SET_ASIDE.items() if counts[why]]
    hint = " --no-baseline shows the baselined ones." if counts["baselined"] else ""
    return f"Findings left out: {listed(parts)}.{hint}" if parts else ""

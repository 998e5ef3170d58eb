"""The `text` format: a critical finding in full, a line for each of the rest, and a verdict."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from univocal.core.catalogue import CHECKS
from univocal.core.findings import Finding, Location, Outcome, Severity
from univocal.core.grouping import grouped
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import exit_code
from univocal.output.escaping import printable
from univocal.output.verdict import closing_line, set_aside_line

_MOST_A_RULE: dict[Severity, int] = {"critical": 5, "warning": 5, "advisory": 8, "info": 3}
_MOST_NOTICES = 5
_MOST_ACCEPTED = 30
_MOST_EXCERPTS = 3
_CONTEXT, _LONGEST_MARK = 44, 100
_STYLES = {
    "critical": "1;31",
    "warning": "1;33",
    "advisory": "1;36",
    "info": "1;34",
    "passed": "1;32",
    "frame": "34",
    "added": "32",
    "removed": "31",
    "bold": "1",
    "dim": "2",
}


class View(NamedTuple):
    hook: bool = False
    show_all: bool = False
    colour: bool = False
    report: str | None = None
    """Where the audit's report was written."""

    def paint(self, text: str, style: str = "") -> str:
        text = printable(text)
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and style and text else text


def render(outcome: Outcome, view: View) -> str:
    groups = grouped(((f.severity, f.rule.id), f) for f in outcome.most_severe_first)
    sections = ["\n".join(_group(group, outcome, view)) + "\n\n" for group in groups.values()]
    return "".join(sections) + render_remarks(outcome, view)


def render_remarks(outcome: Outcome, view: View) -> str:
    """The notices, the checks that did not run, and the closing line."""
    lines = [*_notices(outcome, view), *_statuses(outcome, view)]
    if view.hook and not lines and not outcome.findings:
        older = sum(result.set_aside.get("older", 0) for result in outcome.checks.values())
        line = f"Nothing new; 'univocal check' lists {counted(older, 'older finding')} here."
        return view.paint(line, "dim") + "\n" if older else ""
    if aside := set_aside_line(outcome):
        lines.append(view.paint(aside, "dim"))
    if view.report and not view.hook:
        lines.append(view.paint(f"Wrote {view.report}"))
    if any(result.status != "skipped" for result in outcome.checks.values()):
        style = "critical" if exit_code(outcome) else "warning" if outcome.errors else "passed"
        lines.append(view.paint(closing_line(outcome, hook=view.hook), style))
    return "".join(f"{line}\n" for line in lines)


def _group(findings: list[Finding], outcome: Outcome, view: View) -> Iterator[str]:
    severity, rule = findings[0].severity, findings[0].rule
    # A check that has capped its own findings needs no second cap when it is run alone.
    is_capped = len(outcome.checks) == 1 and outcome.checks[rule.check].limit and not view.hook
    is_capped = is_capped and not rule.lists_places
    shown = findings if view.show_all or is_capped else findings[: _MOST_A_RULE[severity]]
    if severity == "critical":
        yield "\n\n".join("\n".join(_in_full(finding, view)) for finding in shown)
    else:
        yield view.paint(f"{severity}[{rule.id}]", severity) + view.paint(f": {rule.summary}")
        yield from _in_brief(shown, view)
    capped = outcome.checks[rule.check].left_out if rule.is_ranked else 0
    # The closing line counts the former and not the latter.
    more = [(len(findings) - len(shown), "more"), (capped, "of lower rank")]
    if left_out := listed(f"{number} {words}" for number, words in more if number):
        command = f"univocal {CHECKS[rule.check].listing}"
        yield "  " + view.paint(f"… {left_out} left out; see '{command}'", "dim")


def _in_full(finding: Finding, view: View) -> Iterator[str]:
    title = view.paint(f"critical[{finding.rule.id}]", "critical")
    yield title + view.paint(f": {finding.message}", "bold")
    shown = finding.locations if view.show_all else finding.locations[:_MOST_EXCERPTS]
    margin = " " * len(str(max(at.line for at in shown)))
    for number, at in enumerate(shown):
        yield margin + view.paint(":::" if number else "-->", "frame") + view.paint(f" {at}")
        if at.text:
            line, marks = _excerpt(at, "-" if number else "^")
            yield view.paint(f"{at.line:>{len(margin)}} | ", "frame") + view.paint(line)
            yield view.paint(f"{margin} | ", "frame") + view.paint(marks, "critical")
    note = view.paint(f"{margin} =", "frame")
    if more := len(finding.locations) - len(shown):
        yield f"{note} note: and {counted(more, 'more place')}"
    if finding.why:
        yield f"{note} {view.paint('why:', 'bold')} {view.paint(finding.reason)}"
    advice, *sample = finding.recommendation.split("\n")
    yield f"{note} {view.paint('help:', 'bold')} {view.paint(advice)}"
    yield from (view.paint(f"{margin}     {line}").rstrip() for line in sample)
    if finding.way_out:
        yield f"{note} {view.paint('note:', 'bold')} {view.paint(finding.way_out)}"


def _excerpt(at: Location, mark: str) -> tuple[str, str]:
    """The source around a location as one line, and the marks to print under it."""
    before, marked, after = at.before, " ".join(map(str.strip, at.text.split("\n"))), at.after
    if len(marked) > _LONGEST_MARK:
        marked, after = marked[:_LONGEST_MARK] + "…", ""
    if len(before + marked + after) > _LONGEST_MARK:
        before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
        after = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…"
    marks = f"{' ' * _width(before)}{mark * _width(marked)} {at.label}".rstrip()
    return before + marked + after, marks


def _width(text: str) -> int:
    """Terminal columns: an accent takes none, an ideograph two."""
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def _in_brief(findings: list[Finding], view: View) -> Iterator[str]:
    advice = {finding.recommendation for finding in findings}
    if brief := findings[0].rule.brief_help:
        advice = {brief}
    for finding in findings:
        place = view.paint(f"{finding.locations[0]}:", "bold")
        own = f" {finding.recommendation}" if len(advice) > 1 else ""
        message = finding.full_message.rstrip(".") + "." if own else finding.full_message
        yield f"  {place} {view.paint(message)}{view.paint(own, 'dim')}"
        if finding.locations[1:] and not finding.rule.is_ranked:
            others = list(dict.fromkeys(map(_other_place, finding.locations[1:])))
            yield view.paint(f"    also {listed(others, len(others) if view.show_all else 5)}")
    if len(advice) == 1:
        yield view.paint(f"  help: {advice.pop()}", "dim")
    if findings[0].way_out:
        yield view.paint(f"  note: {findings[0].way_out}", "dim")


def _other_place(at: Location) -> str:
    return f"{at.path}:{at.line}" + (f" ({quoted(at.text, 60)})" if at.label and at.text else "")


def _notices(outcome: Outcome, view: View) -> Iterator[str]:
    # A file that went unchecked matters more than a remark on one that was checked.
    notices = sorted(outcome.notices, key=lambda n: not n.message.startswith("not checked"))
    accepted = outcome.accepted[:_MOST_ACCEPTED]
    most = len(notices) if view.show_all else _MOST_NOTICES
    shown = [notice for at, notice in enumerate(notices) if at < most or notice in accepted]
    for path, line, message in shown:
        yield view.paint("notice:", "bold") + view.paint(f" {path}:{line}: {message}")
    if more := len(notices) - len(shown):
        yield view.paint(f"… {counted(more, 'more notice')}; --all shows them", "dim")


def _statuses(outcome: Outcome, view: View) -> Iterator[str]:
    for name, result in outcome.checks.items():
        if result.status == "error":
            yield view.paint(f"{name}: NOT CHECKED:", "warning") + view.paint(f" {result.message}")
        elif result.status == "skipped" and not view.hook:
            yield view.paint(f"{name}: skipped: {result.message}", "dim")
        elif result.remark and (result.findings or not view.hook):
            yield view.paint(f"{name}: {result.remark}", "dim")

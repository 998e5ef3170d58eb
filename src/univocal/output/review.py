"""A drift candidate as a question: its evidence, and the decision behind each key."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations

from univocal.checks.drift.rules.vocabulary_drift import Evidence
from univocal.core.findings import Finding
from univocal.core.wording import counted, listed, quoted
from univocal.decisions.deciding import Decision, distinguish, prefer
from univocal.decisions.model import Decisions
from univocal.english.inflection import in_one_form
from univocal.english.varieties import OTHER, label
from univocal.output.text import View

_DIFF_STYLES = {"+": "added", "-": "removed", "@": "dim"}
_MOST_WORDS = 12


def choices(finding: Finding, evidence: Evidence) -> dict[str, tuple[str, Decision]]:
    """The label and decision of each key. 1 is always the suggested term."""
    if ours := finding.data.get("variety"):
        return {"1": (label(ours), ours), "2": (label(OTHER[ours]), OTHER[ours])}
    terms = (evidence.terms if evidence.kind == "case" else in_one_form(evidence.terms))[::-1]
    by_key: dict[str, tuple[str, Decision]] = {
        str(n): (quoted(new), partial(prefer, new=new, olds=[old for old in terms if old != new]))
        for n, new in enumerate(terms, 1)
    }
    return by_key | {"d": ("distinct", partial(_all_distinct, terms))}


def _all_distinct(terms: list[str], decisions: Decisions) -> Decisions:
    for one, other in combinations(terms, 2):
        decisions = distinguish(decisions, one, other)
    return decisions


def card(finding: Finding, evidence: Evidence, number: int, total: int, *, colour: bool) -> str:
    title = f"{number} of {total}: {evidence.kind}, {evidence.confidence} confidence"
    is_variety = "variety" in finding.data
    summary = "The project mixes two varieties of English." if is_variety else evidence.identity
    lines = [("", ""), (title, "bold"), (summary, ""), *_evidence(finding, evidence), ("", "")]
    return _painted(lines, colour)


def _evidence(finding: Finding, evidence: Evidence) -> Iterator[tuple[str, str]]:
    for number, term in enumerate(reversed(evidence.terms), 1):
        uses, files = evidence.counts[term], len(evidence.uses_by_file[term])
        spread = f"{counted(uses, 'use')} in {counted(files, 'file')}"
        yield f"  {number}  {term}: {spread}{' (suggested)' if number == 1 else ''}", "bold"
        places = (at for at in finding.locations if at.label == term)
        for line in dict.fromkeys(f"{at.path}:{at.line}: {evidence.quote(at)}" for at in places):
            yield f"       {line}", ""
    if words := finding.data.get("words"):
        yield f"  Choosing 1 respells {listed(words, _MOST_WORDS)}.", ""
    if evidence.only_before_nouns:
        yield "  The hyphen is right only before a noun.", ""


def diff_lines(patch: bytes, *, colour: bool) -> str:
    """For reading, not for `git apply`: no character of a file may steer the terminal."""
    lines = patch.decode(errors="replace").removesuffix("\n").split("\n")[1:]
    return _painted(((line.rstrip("\r"), _DIFF_STYLES.get(line[:1], "")) for line in lines), colour)


def _painted(lines: Iterable[tuple[str, str]], colour: bool) -> str:
    return "".join(f"{View(colour=colour).paint(text, style)}\n" for text, style in lines)

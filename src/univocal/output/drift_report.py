"""The drift check's own report."""

from collections import Counter
from collections.abc import Iterator

from univocal.checks.drift.rules.vocabulary_drift import Evidence
from univocal.core.catalogue import DEPRECATED_TERM, STALE_REFERENCE
from univocal.core.findings import CheckResult, Finding
from univocal.core.wording import clipped, counted, listed, quoted
from univocal.decisions.commands import command, spelling_command
from univocal.english.inflection import in_one_form
from univocal.output.escaping import printable
from univocal.project.project import Options

_TITLE = "Vocabulary Drift Report (registry-free advisory)"
_RULER = "─" * 66
_MOST_FILES = 3
_CONTEXT = 30


def render(result: CheckResult) -> str:
    if result.status != "ran":
        label = "Skipped" if result.status == "skipped" else "NOT CHECKED"
        return f"{_TITLE}\n\n{label}: {printable(result.message or '')}\n"
    candidates = [(f, f.detail) for f in result.findings if isinstance(f.detail, Evidence)]
    deprecated = [f for f in result.findings if f.rule.id == DEPRECATED_TERM]
    stale = [f for f in result.findings if f.rule.id == STALE_REFERENCE]
    root = result.detail.root_flag if isinstance(result.detail, Options) else None
    parts = [
        _header(result, [evidence for _, evidence in candidates]),
        *(_entry(number, *own, root) for number, own in enumerate(candidates, 1)),
        *([_listing("Deprecated terms", deprecated)] if deprecated else []),
        *([_listing("Stale references", stale)] if stale else []),
        _summary(candidates, deprecated + stale),
    ]
    return f"\n\n{_RULER}\n\n".join("\n".join(map(printable, part)) for part in parts) + "\n"


def _header(result: CheckResult, candidates: list[Evidence]) -> Iterator[str]:
    levels = Counter[str](evidence.confidence for evidence in candidates)
    by_level = ", ".join(f"{level}: {levels[level]}" for level in ("high", "medium", "low"))
    yield from (_TITLE, "")
    yield f"Artifacts scanned: {result.summary['files']}"
    yield f"Drift candidates: {len(candidates)} ({by_level})"
    if result.left_out:
        yield f"Left out: {result.left_out} of lower rank; --all shows them."


def _entry(number: int, finding: Finding, evidence: Evidence, root: str | None) -> Iterator[str]:
    yield f"CANDIDATE {number} — confidence: {evidence.confidence}"
    yield f"  Disposition: {evidence.disposition.replace('co_', 'co-').replace('_', ' ')}"
    yield "  Terms:"
    for term in evidence.terms:
        uses, files = evidence.counts[term], len(evidence.uses_by_file[term])
        yield f"    {quoted(term)} — {counted(uses, 'occurrence')} across {counted(files, 'file')}"
    yield f"  Likely identity: {evidence.identity}"
    yield "  Evidence:"
    quotes = ((at, evidence.quote(at)) for at in finding.locations)
    yield from dict.fromkeys(f"    {at.path}:{at.line}: {quoted(q, 400)}" for at, q in quotes)
    yield f"  Suggested canonical: {clipped(evidence.terms[-1])}"
    yield "  Action options:"
    yield from (f"    {line}" for line in _actions(finding, evidence, root))


def _actions(finding: Finding, evidence: Evidence, root: str | None) -> Iterator[str]:
    if variety := finding.data.get("variety"):
        yield "a) Settle the variety of English, for every word in which the two differ"
        yield f"     {spelling_command(str(variety), root)}"
        return
    *others, suggested = evidence.terms if evidence.kind == "case" else in_one_form(evidence.terms)
    yield "a) Declare canonical in registry.yaml and mark the other as deprecated"
    yield f"     {command('prefer', suggested, *others, root=root)}"
    if evidence.only_before_nouns:
        yield "     (this would hyphenate every use, not only those before a noun)"
    yield "b) Document the distinction if the terms are actually different concepts"
    yield from (f"     {command('distinct', suggested, other, root=root)}" for other in others)
    yield "c) Refine an existing canonical's deprecated:[] list to include this synonym"


def _listing(heading: str, findings: list[Finding]) -> Iterator[str]:
    yield f"{heading}: {len(findings)}"
    for finding in findings:
        yield f"  {finding.message}"
        for at in finding.locations:
            line = at.before[-_CONTEXT:] + at.text + at.after[:_CONTEXT]
            yield f"    {at}: {quoted(line, 400)}"


def _summary(candidates: list[tuple[Finding, Evidence]], others: list[Finding]) -> Iterator[str]:
    yield "Summary"
    if not candidates:
        yield "  Most-drifted concept: none"
        yield "  Files with the most drift: none"
        step = others[0].recommendation if others else "none; no term is written in two ways."
        yield f"  Next step: {step}"
        return
    every = [evidence for _, evidence in candidates]
    sure = [evidence for evidence in every if evidence.confidence != "low"] or every
    worst = max(sure, key=lambda evidence: _strays(evidence).total())
    by_file = sum(map(_strays, sure), Counter[str]())
    files = sorted(by_file, key=lambda path: (-by_file[path], path))[:_MOST_FILES]
    concept, strays = quoted(worst.terms[-1]), _strays(worst).total()
    yield f"  Most-drifted concept: {concept} ({counted(strays, 'use')} of another term)"
    yield f"  Files with the most drift: {listed(f'{path} ({by_file[path]})' for path in files)}"
    yield f"  Next step: start with candidate 1. {candidates[0][0].recommendation}"


def _strays(evidence: Evidence) -> Counter[str]:
    """The uses of terms other than the suggested one, by file."""
    return sum((Counter(evidence.uses_by_file[term]) for term in evidence.terms[:-1]), Counter())

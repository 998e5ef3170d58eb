from collections.abc import Iterator
from functools import partial
from typing import Any

from univocal.checks.audit.rules.vague_requirement.context import (
    is_quantified,
    why_no_requirement,
    why_precise,
)
from univocal.checks.audit.rules.vague_requirement.phrases import Hit, PhraseFinder
from univocal.core.findings import Finding, Rule, Severity
from univocal.core.wording import clipped, quoted
from univocal.kb.knowledge_base import KnowledgeBase
from univocal.kb.page import Page
from univocal.kb.statements import Statement
from univocal.language.terms import TermFinder, term_key

RULE = Rule(
    __name__,
    "critical",
    "a requirement that nobody can test",
    """Subjective words, missing thresholds, loose time words, escape clauses, open-ended lists and
hedges leave each reader to pick a meaning. It blocks when the sentence is a requirement in a spec
file and nothing nearby quantifies or defines the phrase. In a spec every statement is a
requirement, except in sections such as Background, Rationale, Known issues and Non-goals; in an
introduction, in a note, or in a file that declares RFC 2119 keywords, it must say must, shall
or should. Phrases that are often harmless, such
as lower-case "may", never block, and a few, such as "etc.", block only after must, shall or
should. Quoted phrases, "only X may", "may not" and "MAY" are
not vague. Add phrases with `audit.vague-phrases`.""",
    example={"kb/spec.md": "# Spec\n\nThe tide display must refresh quickly.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe tide display must refresh within 2 seconds.\n"},
)

_FAULTS = {
    "subjective": "is a matter of opinion",
    "threshold": "has no threshold",
    "time": "names no time",
    "escape": "lets anyone opt out",
    "open-ended": "leaves the list open",
    "hedge": "leaves open when this holds",
    "project": "is on this project's list of vague phrases",
}


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    own_phrases = kb.settings.vague_phrases
    find_hits = partial(_unquantified_hits, PhraseFinder(own_phrases))
    terms = TermFinder(_defined_terms(kb))
    for page in kb.through("finding vague phrases", kb.pages):
        for number, hits in page.cached("vague phrases", find_hits, own_phrases).items():
            statement = page.statements[number]
            nearby = page.statements[max(0, number - 1) : number + 2]
            in_terms = [
                (start, end)
                for _, start, end in terms.find(
                    statement.block.prose, statement.start, statement.end
                )
            ]
            for hit in map(Hit._make, hits):
                if not any(start <= hit.start and hit.end <= end for start, end in in_terms):
                    yield _finding(statement, hit, nearby)


def _defined_terms(kb: KnowledgeBase) -> set[str]:
    in_place = (d.names[0] for d in kb.definitions if d.block.kind == "paragraph" and d.meaning)
    return {*kb.glossary.by_key, *map(term_key, (*kb.settings.known_terms, *in_place))}


def _unquantified_hits(finder: PhraseFinder, page: Page) -> dict[int, list[tuple[Any, ...]]]:
    """The fields of each hit, by its statement's number."""
    found: dict[int, list[tuple[Any, ...]]] = {}
    for statement in page.english_statements:
        for hit in finder.find(statement):
            if not is_quantified(statement, hit):
                found.setdefault(statement.number, []).append(tuple(hit))
    return found


def _finding(statement: Statement, hit: Hit, nearby: list[Statement]) -> Finding:
    in_spec = "spec" in statement.page.roles
    doubt = why_no_requirement(statement, hit) or why_precise(statement, hit, nearby)
    severity: Severity = "critical" if in_spec and not doubt else "warning"
    weak = hit.harmless or hit.needs_modal or hit.family == "hedge"
    describes = not statement.is_requirement or (
        statement.page.keywords and not statement.has_modal
    )
    if statement.standing == "aside" or (weak and describes):
        severity = "info"
    return Finding(
        RULE,
        severity,
        f"{quoted(hit.phrase)} {_FAULTS[hit.family]}",
        f"Say instead: {hit.replacement}.",
        (statement.locate(hit.start, hit.end, "cannot be tested"),),
        subject=f"{hit.phrase.lower()}: {clipped(statement.text, 300)}",
        data={"phrase": hit.phrase},
        title=f"Vague requirement: {quoted(hit.phrase)}",
        doubt=doubt if in_spec else "",
        blocks_if_pedantic=in_spec and bool(doubt),
    )

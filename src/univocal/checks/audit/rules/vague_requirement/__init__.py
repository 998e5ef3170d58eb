from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.rules.vague_requirement.context import weigh
from univocal.checks.audit.rules.vague_requirement.measures import is_quantified
from univocal.checks.audit.rules.vague_requirement.phrases import PhraseFinder
from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted
from univocal.english.terms import TermFinder, term_key
from univocal.project.project import Project

RULE = Rule(
    __name__,
    "critical",
    "a requirement that nobody can test",
    """Subjective words, missing thresholds, loose time words, escape clauses, open-ended lists and
hedges leave each reader to pick a meaning. A phrase blocks when it is what a requirement of a spec
demands, and neither that sentence nor its own criteria or scenarios make it testable. In a
feature's spec the phrase must also carry the demand: where the sentence is long or gives
particulars, it is a warning or a hint. A figure counts only if it measures what the phrase leaves
open. In goals, wishes, conditions, purposes, notes and rationale the phrase is a hint. Quoted
phrases, "the appropriate one", "only X may", "may not" and "MAY" are not vague. Add phrases with
`audit.vague-phrases`.""",
    example={"kb/spec.md": "# Spec\n\nThe tide display must refresh quickly.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe tide display must refresh within 2 seconds.\n"},
)

_FAULTS = {
    "subjective": "is a matter of opinion",
    "manner": "is a matter of opinion",
    "threshold": "has no threshold",
    "time": "names no time",
    "escape": "lets anyone opt out",
    "open-ended": "leaves the list open",
    "hedge": "leaves open when this holds",
    "project": "is on this project's list of vague phrases",
}


class _Weighed(NamedTuple):
    statement: int
    start: int
    end: int
    family: str
    replacement: str
    evidence: str


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    own_phrases = kb.settings.vague_phrases
    finder = kb.project.shared(_phrase_finder)
    terms = TermFinder(_defined_terms(kb))
    for page in kb.through("finding vague phrases", kb.pages):
        for hit in page.records(_Weighed, lambda page: _weighed_hits(finder, page), own_phrases):
            statement = page.statements[hit.statement]
            in_terms = terms.find(statement.block.prose, statement.start, statement.end)
            if not any(start <= hit.start and hit.end <= end for _, start, end in in_terms):
                yield _finding(statement, hit)


def _phrase_finder(project: Project) -> PhraseFinder:
    return PhraseFinder(project.settings.audit.vague_phrases)


def _defined_terms(kb: KnowledgeBase) -> set[str]:
    in_place = (d.names[0] for d in kb.definitions if d.block.kind == "paragraph" and d.meaning)
    return {*kb.glossary.by_key, *map(term_key, (*kb.settings.known_terms, *in_place))}


def _weighed_hits(finder: PhraseFinder, page: Page) -> Iterator[_Weighed]:
    for statement in page.english_statements if "notes" not in page.roles else ():
        for hit in finder.find(statement):
            if not is_quantified(statement, hit):
                number, evidence = statement.number, weigh(statement, hit)
                yield _Weighed(number, hit.start, hit.end, hit.family, hit.replacement, evidence)


def _finding(statement: Statement, hit: _Weighed) -> Finding:
    phrase = statement.block.prose[hit.start : hit.end]
    return Finding(
        RULE,
        RULE.severity,
        f"{quoted(phrase)} {_FAULTS[hit.family]}",
        f"Say instead: {hit.replacement}.",
        (statement.locate(hit.start, hit.end, "cannot be tested"),),
        subject=f"{phrase.lower()}: {clipped(statement.text, 300)}",
        data={"phrase": phrase},
        title=f"Vague requirement: {quoted(phrase)}",
        evidence=hit.evidence,
        blocks_if_pedantic="spec" in statement.page.roles,
    )

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from univocal.checks.audit.knowledge_base import KnowledgeBase
from univocal.checks.audit.mentions import TermFinder
from univocal.checks.audit.page import WIDEST_ROW, Page
from univocal.checks.audit.statements import LONGEST_SENTENCE, MODAL, Statement
from univocal.checks.audit.vague_phrases import Hit, PhraseFinder
from univocal.documents.model import Block
from univocal.findings import Finding, Rule, Severity
from univocal.language.phrases import term_key
from univocal.language.quantities import find_quantities
from univocal.wording import clipped, quoted

RULE = Rule(
    "vague-requirement",
    "audit",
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
_MEASURABLE = ("subjective", "threshold", "time", "project")
_GIVES_REASON = re.compile(
    r"\b(?:because|since|so that|so|in order to|to (?:keep|make|allow|help|avoid|ensure|let|enable)"
    r"|e\.g\.|for (?:example|instance)|such as)\s",
    re.I,
)
_SUBORDINATE = re.compile(
    r"\b(?:that|which|but|who|whose|where|if|when|as|how|what|although|though)\b", re.I
)
_COMMENTS = re.compile(
    r"^(?:for (?:example|instance)|note\b|this (?:\w+ )?(?:ensures|allows|makes|keeps|helps|means))"
    r"|\bit(?: is| would be|'s)(?: not)? $",
    re.I,
)
_STATES_A_POSSIBILITY = re.compile(
    r" (?:not|(?:\w+ly |also |even )?(?:be(?! \w\w+ed\b)|have|exist|differ|vary|need|want|wish"
    r"|seem))\b"
)
_NAMES_THE_REST = re.compile(
    r"\b(?:otherwise|else|except|unless|but|falls? back|falling back)\b", re.I
)
_SPELLS_IT_OUT = re.compile(
    r"[^.;:(—]{0,40}?(?:: \S| \((?!see|[A-Z]+-?\d)|\s—\s|,? (?:i\.e\.|that is|meaning|namely)"
    r"|\b(?:as )?(?:defined|listed|specified|given|described) (?:in|by|below|above)\b"
    r"| by \w+ing\b|:$)"
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    own_phrases = kb.settings.vague_phrases
    find_hits = partial(_unquantified_hits, PhraseFinder(own_phrases))
    terms = TermFinder(_defined_terms(kb))
    for page in kb.through("finding vague phrases", kb.pages):
        for number, hits in page.cached("vague phrases", find_hits, own_phrases).items():
            statement = page.statements[number]
            nearby = page.statements[max(0, number - 1) : number + 2]
            in_terms = [(start, end) for _, start, end in terms.find(statement)]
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
            if not _is_quantified(statement, hit):
                found.setdefault(statement.number, []).append(tuple(hit))
    return found


def _finding(statement: Statement, hit: Hit, nearby: list[Statement]) -> Finding:
    in_spec = statement.page.role == "spec"
    doubt = _why_no_requirement(statement, hit) or _why_precise(statement, hit, nearby)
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


def _why_no_requirement(statement: Statement, hit: Hit) -> str:
    """Why the phrase may not be part of what the sentence requires."""
    prose = statement.block.prose
    before, after = prose[statement.start : hit.start], prose[hit.end : statement.end]
    clause = re.split(r"[;:]|, (?!e\.g|but\b|and\b)", before)[-1]
    governed = MODAL.search(_SUBORDINATE.split(before)[-1])
    marks_them = statement.page.keywords == "declared" or (
        statement.page.keywords and hit.family == "hedge"
    )
    if not statement.is_requirement:
        return "the sentence is not a requirement"
    if marks_them and not statement.has_modal:
        return "this file marks its requirements with MUST or SHOULD"
    if hit.needs_modal and not governed:
        return "no must, shall or should governs it"
    if before.count("(") > before.count(")") and hit.family != "escape":
        return "it stands in brackets"
    if re.search(r"→| [-=]> ", after) or before.lower().startswith("given "):
        return "it describes the input of a test"
    subordinate = _SUBORDINATE.search(clause) and (hit.family == "hedge" or not statement.has_modal)
    if (
        _GIVES_REASON.search(clause)
        or _COMMENTS.search(before)
        or (subordinate and hit.family != "escape")
    ):
        return "it stands in an explanation"
    if hit.phrase.lower() == "might" and _STATES_A_POSSIBILITY.match(after):
        return "it says what can happen, not what to do"
    return ""


def _why_precise(statement: Statement, hit: Hit, nearby: list[Statement]) -> str:
    """Why the phrase may be exact enough."""
    after = statement.block.prose[hit.end : statement.end]
    if hit.harmless:
        return "the phrase is often harmless"
    if hit.family in ("hedge", "escape"):
        following = [s.prose[:20] for s in nearby if s.previous is statement]
        named = _NAMES_THE_REST.search(" ".join([after, *following]))
        return "the text goes on to name the other case" if named else ""
    if _SPELLS_IT_OUT.match(after) or any(
        mark.start > hit.start for mark in statement.marked("link")
    ):
        return "the sentence seems to spell it out"
    if hit.family in _MEASURABLE and _has_figure_nearby(statement, nearby):
        return "a figure nearby may quantify it"
    return ""


def _is_quantified(statement: Statement, hit: Hit) -> bool:
    is_share = hit.family == "hedge" and hit.phrase.lower() not in ("may", "might")
    if not is_share and hit.family not in _MEASURABLE:
        return False
    dimensions = _measures(statement.block.text, statement.start, statement.end)
    return "share" in dimensions if is_share else _fits(hit, dimensions)


def _has_figure_nearby(statement: Statement, nearby: list[Statement]) -> bool:
    page, block = statement.page, statement.block
    texts = [s.text for s in nearby if s.block is block or _is_next_paragraph(s.block, block)]
    texts += [other.text for other in page.row(block)[:WIDEST_ROW] if other is not block]
    texts += [child.text for child in page.children.get(block.number, [])[:20]]
    return any(_measures(text, 0, min(len(text), LONGEST_SENTENCE)) for text in texts)


def _is_next_paragraph(block: Block, first: Block) -> bool:
    return block.kind == first.kind == "paragraph" and block.number == first.number + 1


def _fits(hit: Hit, dimensions: set[str]) -> bool:
    """A size does not say how fast: a phrase about time needs a time."""
    about_time = re.search(r"\b(?:ms|seconds|minutes)\b", hit.replacement)
    return bool(dimensions & {"time", "working time"} if about_time else dimensions)


@cache
def _measures(text: str, start: int, end: int) -> set[str]:
    """The dimensions of the figures in a stretch. A lone small number measures nothing."""
    return {
        quantity.dimension
        for quantity in find_quantities(text, start, end)
        if quantity.dimension != "count" or quantity.bound != "exact" or quantity.value > 2
    }

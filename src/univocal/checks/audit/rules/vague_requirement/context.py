"""What the words around a vague phrase say: whether it is required, and whether it is exact."""

import re
from functools import lru_cache

from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.documents.model import Block
from univocal.kb.page import WIDEST_ROW
from univocal.kb.statements import LONGEST_SENTENCE, MODAL, Statement
from univocal.language.quantities import find_quantities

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


def why_no_requirement(statement: Statement, hit: Hit) -> str:
    """Why the phrase may not be part of what the sentence requires."""
    prose, keywords = statement.block.prose, statement.page.keywords
    before, after = prose[statement.start : hit.start], prose[hit.end : statement.end]
    if not statement.is_requirement:
        return "the sentence is not a requirement"
    if (keywords == "declared" or (keywords and hit.family == "hedge")) and not statement.has_modal:
        return "this file marks its requirements with MUST or SHOULD"
    if hit.needs_modal and not MODAL.search(_SUBORDINATE.split(before)[-1]):
        return "no must, shall or should governs it"
    if before.count("(") > before.count(")") and hit.family != "escape":
        return "it stands in brackets"
    if re.search(r"→| [-=]> ", after) or before.lower().startswith("given "):
        return "it describes the input of a test"
    if _is_in_explanation(statement, hit, before):
        return "it stands in an explanation"
    if hit.phrase.lower() == "might" and _STATES_A_POSSIBILITY.match(after):
        return "it says what can happen, not what to do"
    return ""


def _is_in_explanation(statement: Statement, hit: Hit, before: str) -> bool:
    clause = re.split(r"[;:]|, (?!e\.g|but\b|and\b)", before)[-1]
    if _GIVES_REASON.search(clause) or _COMMENTS.search(before):
        return True
    binds_anyway = hit.family == "escape" or (statement.has_modal and hit.family != "hedge")
    return not binds_anyway and _SUBORDINATE.search(clause) is not None


def why_precise(statement: Statement, hit: Hit, nearby: list[Statement]) -> str:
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


def is_quantified(statement: Statement, hit: Hit) -> bool:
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


@lru_cache(maxsize=4096)
def _measures(text: str, start: int, end: int) -> set[str]:
    """The dimensions of the figures in a stretch. A lone small number measures nothing."""
    return {
        quantity.dimension
        for quantity in find_quantities(text, start, end)
        if quantity.dimension != "count" or quantity.bound != "exact" or quantity.value > 2
    }

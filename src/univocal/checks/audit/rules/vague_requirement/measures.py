"""Whether a figure or a scenario makes a vague phrase testable."""

import re
from collections.abc import Iterator

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.vague_requirement.demand import demand_start
from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.english.lists import word_set
from univocal.english.phrases import content_words
from univocal.english.quantities import Quantity

_MEASURABLE = ("subjective", "threshold", "time", "project")
_NAMES_A_BEHAVIOUR = re.compile("graceful|appropriate|proper", re.I)


def is_quantified(statement: Statement, hit: Hit) -> bool:
    """Whether the demand holds a figure of the kind that the phrase lacks."""
    start = demand_start(statement)
    return any(_fits(hit, q) for q in statement.quantities if q.start >= min(start, hit.start))


def is_tested_nearby(statement: Statement, hit: Hit) -> bool:
    own = list(own_criteria(statement))
    if hit.family not in _MEASURABLE:
        # A scenario shows what happens, but not that anyone will find it intuitive.
        return (
            bool(own)
            and hit.family == "manner"
            and _NAMES_A_BEHAVIOUR.match(hit.phrase) is not None
        )
    measures = (
        q for other in own for q in other.quantities if q.dimension != "count" or q.bound != "exact"
    )
    if any(_fits(hit, quantity) for quantity in measures):
        return True
    # A figure beside it counts only in a sentence about the same thing, or about a measure.
    about = {*content_words(statement.prose), *word_set("vague-context", "measures")}
    return any(
        any(_fits(hit, quantity) for quantity in other.quantities)
        and (other.block.kind == "cell" or not about.isdisjoint(content_words(other.prose)))
        for other in statement.neighbours(4)
        if other is not statement
    )


def own_criteria(statement: Statement) -> Iterator[Statement]:
    """The items under it, or the scenarios under the requirement that it states."""
    page, block = statement.page, statement.block
    heading = (
        block.number if block.kind == "heading" else block.section[-1] if block.section else -1
    )
    heads_section = block.kind != "item" and heading >= 0 and not statement.in_scenario
    for other in page.statements[statement.number + 1 :]:
        if heading >= 0 and other.block.number != heading and heading not in other.block.section:
            break
        lead = page.lead_in(other.block)
        is_scenario = other.in_scenario and heading in other.block.section
        if (lead and lead.number == block.number) or (heads_section and is_scenario):
            yield other


def _fits(hit: Hit, quantity: Quantity) -> bool:
    """A size does not say how fast, and a lone small number measures nothing."""
    if hit.family == "hedge":
        return quantity.dimension == "share" and hit.phrase.lower() not in ("may", "might")
    if hit.family not in _MEASURABLE:
        return False
    if re.search(r"\b(?:ms|seconds|minutes)\b", hit.replacement) and " MB " not in hit.replacement:
        return quantity.dimension in ("time", "working time", "frequency")
    return quantity.dimension != "count" or quantity.bound != "exact" or quantity.value > 2

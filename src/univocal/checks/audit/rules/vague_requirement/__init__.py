from collections.abc import Iterator
from functools import partial
from typing import Any

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.vague_requirement.demand import weigh
from univocal.checks.audit.rules.vague_requirement.phrases import Hit, find_phrases
from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted

RULE = Rule(
    __name__,
    "critical",
    "a requirement that nobody can test",
    """A requirement demands something subjective, sets no threshold, or has an escape clause or a
hedge. It blocks in a spec, unless a figure, particulars or scenarios make it testable, and warns in
the rest of a knowledge base. Add phrases with `audit.vague-phrases`.""",
    example={"kb/spec.md": "# Spec\n\nThe tide display must refresh quickly.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe tide display must refresh within 2 seconds.\n"},
)

_FAULTS = {
    "threshold": "has no threshold",
    "time": "names no time",
    "escape": "lets anyone opt out",
    "open-ended": "leaves the list open",
    "hedge": "leaves open when this holds",
    "project": "is on this project's list of vague phrases",
}


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    given = kb.settings.vague_phrases, kb.settings.pedantic
    for page in kb.pages:
        is_read = "spec" in page.roles or not page.is_in_framework or kb.settings.pedantic
        rows = page.cached("vague", partial(_weighed, *given), given) if is_read else []
        for number, doubt, *row in rows:
            statement, hit = page.statements[number], Hit(*row)
            terms = kb.defined_terms.find(statement.block.prose, statement.start, statement.end)
            if any(start <= hit.start and hit.end <= end for _, start, end in terms):
                continue
            yield RULE.finding(
                f"{quoted(hit.phrase)} {_FAULTS.get(hit.family, 'is a matter of opinion')}",
                f"Say instead: {hit.replacement}.",
                (statement.locate(hit.start, hit.end, "cannot be tested"),),
                subject=f"{hit.phrase.lower()}: {clipped(statement.text, 300)}",
                severity="critical" if "spec" in page.roles else "warning",
                data={"phrase": hit.phrase},
                title=f"Vague requirement: {quoted(hit.phrase)}",
                why="" if doubt else "a requirement demands it, and nothing makes it testable",
                doubt=doubt,
            )


def _weighed(own_phrases: tuple[str, ...], is_pedantic: bool, page: Page) -> list[tuple[Any, ...]]:
    """The number of a statement, the doubt that keeps its phrase from blocking, and the `Hit`."""
    return [
        (statement.number, doubt, *hit)
        for statement in page.english_statements
        if (is_pedantic or statement.is_binding) and "notes" not in page.roles
        for hit in find_phrases(statement, own_phrases)
        if (doubt := weigh(statement, hit, is_pedantic)) is not None
    ]

import re
from collections.abc import Iterator

from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted
from univocal.kb.knowledge_base import KnowledgeBase

RULE = Rule(
    __name__,
    "info",
    "something was left unfinished",
    """A placeholder such as TBD in a requirement, or a glossary entry with no definition.""",
    example={"kb/spec.md": "# Spec\n\nThe mooring fee is TBD.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe mooring fee is 40 euros.\n"},
)

_CUE = re.compile(r"TB[DC]|TODO|FIXME|\?\?\?")  # Much faster to search for.
_PLACEHOLDER = re.compile(r"\b(?:TBD|TBC|TODO|FIXME)\b(?![-/]| [a-z]+s\b)|\?\?\?")


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    yield from _unsettled_requirements(kb)
    yield from _empty_entries(kb)


def _unsettled_requirements(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages:
        for statement in page.statements_with("placeholders", lambda s: _CUE.search(s.prose)):
            found = _PLACEHOLDER.search(statement.block.prose, statement.start, statement.end)
            if found and statement.is_requirement and not statement.is_quoted(found.start()):
                yield Finding(
                    RULE,
                    "info",
                    f"{found[0]} stands in a requirement",
                    "Settle it, or move it to a section of open questions.",
                    (statement.locate(*found.span()),),
                    subject=clipped(statement.text, 300),
                    title="Placeholder in a requirement",
                )


def _empty_entries(kb: KnowledgeBase) -> Iterator[Finding]:
    for entry in kb.glossary.entries:
        if not entry.meaning and len(entry.names[0]) > 1 and entry.page in kb.with_role("glossary"):
            yield Finding(
                RULE,
                "info",
                f"the glossary entry {quoted(entry.names[0])} has no definition",
                "Say what it means in one sentence.",
                (entry.locate(),),
                subject=entry.names[0],
                title="Empty glossary entry",
            )

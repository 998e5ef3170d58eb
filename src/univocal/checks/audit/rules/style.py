from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.core.findings import Finding, Rule
from univocal.core.wording import quoted

RULE = Rule(
    __name__,
    "info",
    "something was left unfinished",
    """A glossary entry has no definition.""",
    example={"kb/glossary.md": "# Glossary\n\n## Berth\n"},
    mended={"kb/glossary.md": "# Glossary\n\n## Berth\n\nA place where one ship moors.\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for entry in kb.glossary.entries:
        if not entry.meaning and len(entry.names[0]) > 1 and entry.page in kb.with_role("glossary"):
            message = f"the glossary entry {quoted(entry.names[0])} has no definition"
            advice = "Say what it means in one sentence."
            yield RULE.finding(message, advice, [entry.locate()], entry.names[0])

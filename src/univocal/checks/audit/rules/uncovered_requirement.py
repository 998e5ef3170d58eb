from collections.abc import Iterator

from univocal.checks.audit.kb.ids import CRITERION, cited_ids, covers, declared_ids
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import listed


def _retell(finding: Finding) -> Finding:
    return finding._replace(message=f"no task cites {listed(m.about for m in finding.members)}")


_SPEC = "### Requirement 1\n\n1. THE gate SHALL lock\n2. THE gate SHALL ring\n"
_TASKS = ".kiro/specs/a/tasks.md"

RULE = Rule(
    __name__,
    "info",
    "no task covers a requirement",
    """A feature's tasks cite its requirements, and none cites this one. It applies to numbered
criteria as soon as one task cites any, and to ids such as `FR-007` only when the tasks cite over
half of them, since tasks need not cite those. There is one finding for each spec.""",
    example={".kiro/specs/a/requirements.md": _SPEC, _TASKS: "- Build. Requirements: 1.1\n"},
    mended={_TASKS: "- Build. Requirements: 1.1, 1.2\n"},
    retell=_retell,
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    tasks = [page for page in kb.current_pages if "tasks" in page.roles]
    cited = [own for page in tasks for own in cited_ids(page)]
    for spec in kb.with_role("spec") if cited and kb.parent else ():
        members: dict[str, Member] = {}
        for family in (CRITERION, "FR", "NFR", "REQ"):
            declared = [own for own in declared_ids(spec) if own.family == family]
            left = [own for own in declared if not any(covers(by, own) for by in cited)]
            if len(left) < len(declared) / (1 if family == CRITERION else 2):
                members |= {own.name: Member(own.name, own.locate(spec)) for own in left}
        if members and not spec.is_record:
            advice = "Cite each in the task that builds it, or add a task."
            causes = frozenset(page.path for page in tasks)
            yield RULE.group(members.values(), advice, subject="", caused_by=causes)

from collections.abc import Iterator

from univocal.checks.audit.kb.ids import CRITERION, Id, as_numbers, cited_ids
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.tracing import families
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import listed


def _retell(finding: Finding) -> Finding:
    return finding._replace(
        message=f"no task cites {listed(member.about for member in finding.members)}",
        locations=tuple(member.place for member in finding.members),
    )


_SPEC = "### Requirement 1\n\n1. THE gate SHALL lock\n2. THE gate SHALL ring\n"
_TASKS = "- [ ] 1. Build the gate\n  - _Requirements: {}_\n"

RULE = Rule(
    __name__,
    "info",
    "no task covers a requirement",
    """A feature's tasks cite its requirements, and none cites this one. It applies to numbered
criteria as soon as one task cites any, and to ids such as `FR-007` only when the tasks cite over
half of them, since tasks need not cite those. There is one finding for each spec.""",
    example={
        ".kiro/specs/gate/requirements.md": _SPEC,
        ".kiro/specs/gate/tasks.md": _TASKS.format("1.1"),
    },
    mended={".kiro/specs/gate/tasks.md": _TASKS.format("1.1, 1.2")},
    retell=_retell,
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    tasks = [page for page in kb.current_pages if "tasks" in page.roles]
    cited = [own for page in tasks for own in cited_ids(page)]
    for spec in kb.with_role("spec") if cited and kb.parent else ():
        members: dict[str, Member] = {}
        for family, declared in families([spec]).items():
            if family not in (CRITERION, "FR", "NFR", "REQ"):
                continue
            left = [own for _, own in declared if not any(_covers(by, own) for by in cited)]
            if len(left) < len(declared) / (1 if family == CRITERION else 2):
                members |= {
                    own.name(spec): Member(own.name(spec), own.locate(spec)) for own in left
                }
        if members and not spec.is_record:
            advice = "Cite each in the task that builds it, or add a task."
            finding = Finding(RULE, RULE.severity, "", advice, (), "", tuple(members.values()))
            yield _retell(finding)._replace(caused_by=frozenset(page.path for page in tasks))


def _covers(citation: Id, declared: Id) -> bool:
    """A range covers what lies between its ends, and a requirement all of its criteria."""
    is_whole = (citation.family, declared.family) == ("Requirement", CRITERION)
    if citation.family != declared.family and not is_whole:
        return False
    last = as_numbers(citation.number)
    return (
        as_numbers(citation.since or citation.number)
        <= as_numbers(declared.number)[: len(last)]
        <= last
    )

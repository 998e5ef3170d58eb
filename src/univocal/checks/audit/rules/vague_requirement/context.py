"""From what a vague phrase is to its sentence to the name of the evidence."""

import re

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.vague_requirement.demand import is_demanded
from univocal.checks.audit.rules.vague_requirement.measures import is_tested_nearby
from univocal.checks.audit.rules.vague_requirement.particulars import (
    heads_scenarios,
    is_partly_stated,
    is_spelled_out,
)
from univocal.checks.audit.rules.vague_requirement.phrases import Hit

_ORDINARY = re.compile(
    "graceful|appropriate|seamlessly|acceptable$|efficient$|optimal$|robust$", re.I
)


def weigh(statement: Statement, hit: Hit) -> str:
    """The name of the evidence."""
    if not statement.is_binding or _is_developer_note(statement):
        return "no-requirement"
    if hit.tier == "often harmless":
        return "harmless-phrase"
    if not is_demanded(statement, hit):
        return "beside-the-demand"
    if is_spelled_out(statement, hit) or is_tested_nearby(statement, hit):
        return "made-testable"
    evidence = _as_a_demand(statement, hit)
    # Short of a block, these read as ordinary wording in a feature's spec.
    is_ordinary = hit.family == "escape" or _ORDINARY.match(hit.phrase)
    is_passed_over = evidence != "demanded" and is_ordinary and not statement.page.stands_alone
    return "harmless-phrase" if is_passed_over and evidence != "no-requirement" else evidence


def _is_developer_note(statement: Statement) -> bool:
    """What a story demands stands in its acceptance criteria."""
    titles = statement.page.titles_over(statement.block)
    return "story" in statement.page.roles and not any("accept" in own.lower() for own in titles)


def _as_a_demand(statement: Statement, hit: Hit) -> str:
    if "spec" not in statement.page.roles:
        binds_others = statement.page.roles.isdisjoint(("plan", "tasks", "instructions"))
        # A framework's principles are broad on purpose.
        binds_others &= not statement.page.is_in_framework
        return "outside-spec" if binds_others and hit.tier != "mild" else "no-requirement"
    if hit.tier == "mild":
        is_explained = statement.ground == "outcome" or heads_scenarios(statement)
        return "harmless-phrase" if is_explained else "mild-phrase"
    if is_partly_stated(statement, hit):
        return "partly-stated"
    return "demanded" if statement.is_marked_requirement else "loosely-required"

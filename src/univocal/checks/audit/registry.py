"""The audit's rules. A new rule is a module in `rules/` and a line here."""

from collections.abc import Iterable
from typing import Protocol

from univocal.checks.audit.rules import (
    broken_link,
    contradiction,
    dead_reference,
    entity_conflict,
    inconsistent_term,
    index_mismatch,
    missing_cross_reference,
    missing_glossary,
    stale_date,
    style,
    undefined_entity,
    undefined_term,
    vague_requirement,
)
from univocal.core.findings import Finding, Rule
from univocal.kb.knowledge_base import KnowledgeBase


class RuleModule(Protocol):
    RULE: Rule

    def check(self, kb: KnowledgeBase) -> Iterable[Finding]: ...


RULE_MODULES: tuple[RuleModule, ...] = (
    missing_glossary,
    contradiction,
    entity_conflict,
    undefined_term,
    vague_requirement,
    inconsistent_term,
    missing_cross_reference,
    broken_link,
    undefined_entity,
    index_mismatch,
    stale_date,
    dead_reference,
    style,
)
RULES = tuple(module.RULE for module in RULE_MODULES)

"""Whether two statements answer to each other at all, given the files that they stand in."""

from __future__ import annotations

import re

from univocal.checks.audit.kb.deltas import replaced_requirements, requirement_over
from univocal.checks.audit.kb.ids import as_numbers
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.markdown.metadata import OPENING_BLOCKS

# The file that is likeliest to be wrong comes last, so that a finding points there first.
_AUTHORITY = {"index": -1, "architecture": 1, "glossary": 2, "properties": 3, "spec": 4}
_REVISES = re.compile(r"\b(?:super[sc]edes|amends|replaces)\b(.{1,80})", re.I)
_FILE_PATTERN = re.compile(r"pattern|globs|paths|apply", re.I)


class WithinScope:
    """A scope's pages, with each other and with its parent's."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._inherited = kb.inherited_pages
        specs = kb.with_role("spec") if kb.parent else []
        is_retired = bool(specs) and all(page.is_record for page in specs)
        own = [] if is_retired else sorted(kb.current_pages, key=_weakest_last)
        self.pages = self._inherited + own

    def doubt(self, one: Statement, other: Statement) -> str | None:
        """None when they need not agree; else the name of a doubt, or "" for none."""
        inherited = [own.page for own in (one, other) if own.page in self._inherited]
        if len(inherited) == 2:
            return None  # The parent reports its own.
        if _revises(one.page, other.page) or _revises(other.page, one.page):
            return None
        if one.page.standing != other.page.standing:
            return "proposal"
        if one.page is other.page:
            return ""
        if one.page.standing == "proposed" and "decision" in one.page.roles:
            return "proposal"
        conditions = {_included_for(one.page), _included_for(other.page)}
        if len(conditions) == 2:
            return "narrower-rule" if "" in conditions else None
        is_instruction = all("instructions" in own.page.roles for own in (one, other))
        is_narrower = inherited or _applies_to(one.page) != _applies_to(other.page)
        return "narrower-rule" if is_instruction and is_narrower else ""


class BetweenFeatures:
    """The specs of a scope's children. A delta meets the specs as they would be after it."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._scopes = kb.feature_specs
        current = (page for page in self._scopes if not page.is_record)
        self.pages = sorted(current, key=lambda page: "delta" in page.roles)

    def doubt(self, one: Statement, other: Statement) -> str | None:
        if self._scopes[one.page] is self._scopes[other.page]:
            return None
        if not (one.is_binding and other.is_binding) or one.in_scenario or other.in_scenario:
            return None
        deltas = [own for own in (one, other) if "delta" in own.page.roles]
        if len(deltas) == 1:
            base = other if deltas[0] is one else one
            change = self._scopes[deltas[0].page].with_role("delta")
            if any(requirement_over(base) in replaced_requirements(page) for page in change):
                return None
        return "proposal" if deltas else "other-feature"


Relation = WithinScope | BetweenFeatures


def _revises(newer: Page, older: Page) -> bool:
    """Whether one decision record says that it supersedes or amends the other."""
    if newer is older or "decision" not in newer.roles & older.roles:
        return False
    texts = [block.text for block in newer.document.blocks[:OPENING_BLOCKS]]
    texts += (f"{key} {field.value}" for key, field in newer.metadata.items())
    named = {
        number for text in texts for own in _REVISES.findall(text) for number in as_numbers(own)
    }
    return not named.isdisjoint(as_numbers(older.path.rpartition("/")[2])[:1])


def _included_for(page: Page) -> str:
    """When Kiro loads a steering file: for some files, or on request. Empty for always."""
    mode, pattern = map(page.metadata.get, ("inclusion", "filematchpattern"))
    if "instructions" not in page.roles or not mode or mode.value.lower() == "always":
        return ""
    return pattern.value if pattern and mode.value.lower() == "filematch" else page.path


def _applies_to(page: Page) -> list[str]:
    return [field.value for key, field in page.metadata.items() if _FILE_PATTERN.search(key)]


def _weakest_last(page: Page) -> int:
    return -max((_AUTHORITY[role] for role in page.roles if role in _AUTHORITY), default=0)

"""What a file, or a section of one, is for. It can have several roles."""

import re
from typing import Literal

from univocal.core.patterns import lazy
from univocal.project.settings import AuditSettings
from univocal.repo.globs import matches

Role = Literal[
    "glossary",
    "index",
    "properties",
    "architecture",
    "spec",
    "delta",  # Adds, changes or removes the requirements of another spec.
    "story",  # Only its acceptance criteria hold; the rest is a log of the work.
    "decision",  # Only what it decides holds, not its context or the options that it weighs.
    "plan",  # Describes what is to be built, so it may name files that do not exist yet.
    "tasks",
    "principles",  # Binds every feature.
    "instructions",  # Tells a coding agent how to work.
    "notes",  # Research, checklists and work logs, which claim nothing.
    "journal",  # A blog post or a guide to upgrading, which rightly uses the names of its day.
]

_GLOSSARY = r"(?:.*[-_. ])?glossary|glossary[-_ ]of[-_ ].*|terminology"
_NAMES: dict[Role, re.Pattern[str]] = {
    "glossary": lazy(rf"{_GLOSSARY}|terms|definitions"),
    "index": lazy(r"_?index|readme"),
    "properties": lazy(r"(?:.*[-_. ])?(?:properties|invariants)"),
    "architecture": lazy(r"(?:.*[-_. ])?architecture"),
    "spec": lazy(r"(?:.*[-_. ])?(?:specs?|specification)|(?:[\d_-]*)requirements"),
}
_JOURNAL = lazy(
    r"(?<![a-z])(?:blog|posts|releases|migrat(?:ion|ing)|upgrad(?:e|ing))(?![a-z])|\d{4}-\d\d-\d\d"
)
_GLOSSARY_HEADING = lazy(
    rf"\W*(?:appendix \w\W+|[\d.]+\s)?\s*(?:{_GLOSSARY}|(?:key )?(?:terms|definitions)"
    r"|terms (?:and|&) definitions|glossary (?:and|&) \w+)\W*"
)


def roles_of(path: str, settings: AuditSettings, by_layout: tuple[Role, ...] | None) -> set[Role]:
    """A setting replaces the search by name for its role, and adds to what a layout says."""
    patterns = role_patterns(settings)
    roles = {role for role in roles_by_name(path) if not patterns.get(role)}
    if by_layout is not None:
        roles = roles.intersection(("glossary", "journal")).union(by_layout)
    return roles.union(role for role in patterns if matches(path, patterns[role]))


def role_patterns(settings: AuditSettings) -> dict[Role, tuple[str, ...]]:
    return {role: getattr(settings, role) for role in _NAMES}


def roles_by_name(path: str) -> set[Role]:
    *folders, name = path.lower().split("/")
    stem, in_specs = name.rpartition(".")[0], folders[-1:] == ["specs"]
    roles = {role for role, pattern in _NAMES.items() if pattern.fullmatch(stem)}
    # `specs/font-properties.md` is a spec about properties, and `specs/terms.md` may be one too.
    if in_specs and not stem.isalpha():
        roles = {"spec"}
    elif in_specs and (not roles or stem in ("terms", "definitions")):
        roles.add("spec")
    elif "glossary" in folders and (not roles or (roles, folders[-1]) == ({"index"}, "glossary")):
        roles = {"glossary"}
    return roles | {"journal"} if _JOURNAL.search(path.lower()) else roles


def heads_a_glossary(heading: str) -> bool:
    return _GLOSSARY_HEADING.fullmatch(heading[:200].lower()) is not None

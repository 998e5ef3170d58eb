"""Which files the audit reads, judged by their names alone, before any is parsed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from univocal.core.errors import CheckError
from univocal.project.project import Project
from univocal.project.settings import AuditSettings
from univocal.repo.globs import matches

if TYPE_CHECKING:
    from univocal.kb.page import Role

SPECS = "specs/"
_ROLES: tuple[Role, ...] = ("glossary", "index", "properties", "architecture", "spec")

_NAMES: dict[Role, str] = {
    "glossary": r"(?:.*[-_. ])?glossary|glossary[-_ ]of[-_ ].*|terminology",
    "index": r"_?index|readme",
    "properties": r"(?:.*[-_. ])?(?:properties|invariants)",
    "architecture": r"(?:.*[-_. ])?architecture",
    "spec": r"(?:.*[-_. ])?(?:specs?|specification)|(?:[\d_-]*)requirements",
}


def audited_paths(project: Project) -> list[str]:
    settings, prefix = project.settings.audit, project.kb_prefix
    names = {name: path for path in project.markdown for name in project.names_of(path)}
    if project.settings.kb and not any(name.startswith(prefix) for name in names):
        cause = "holds no Markdown" if (project.root / prefix).is_dir() else "does not exist"
        raise CheckError(f"the knowledge base '{project.settings.kb}' {cause}; check 'kb' or --kb")
    added = settings.include + tuple(p for role in _ROLES for p in _role_patterns(settings, role))
    chosen = (n for n in names if n.startswith(prefix) or _is_in_specs(n) or matches(n, added))
    return sorted({names[name] for name in chosen})


def role_of(path: str, settings: AuditSettings, kb_prefix: str) -> Role:
    for role in _ROLES:
        if matches(path, _role_patterns(settings, role)):
            return role
    role = role_by_name(path, kb_prefix)
    # A setting replaces the search by name for its role.
    return "other" if role != "other" and _role_patterns(settings, role) else role


def _role_patterns(settings: AuditSettings, role: Role) -> tuple[str, ...]:
    patterns: tuple[str, ...] = getattr(settings, role)
    return patterns


def role_by_name(path: str, kb_prefix: str) -> Role:
    *folders, name = path.lower().split("/")
    stem = name.rpartition(".")[0]
    in_specs = folders[-1:] == ["specs"]
    for role, pattern in _NAMES.items():
        # `specs/font-properties.md` is a spec about properties.
        if re.fullmatch(pattern, stem) and (not in_specs or stem.isalpha()):
            return "glossary" if role == "index" and folders[-1:] == ["glossary"] else role
    if "glossary" in folders and path.startswith(kb_prefix):
        return "glossary"
    return "spec" if in_specs else "other"


def _is_in_specs(path: str) -> bool:
    """`specs/*.md`, and deeper files such as `specs/login/spec.md` that their name gives a role."""
    if not path.startswith(SPECS):
        return False
    return path.count("/") == 1 or role_by_name(path, SPECS) not in ("other", "index")

"""Which files the audit reads together, judged by their names alone, before any is parsed."""

from __future__ import annotations

import re
from typing import NamedTuple

from univocal.core.errors import CheckError
from univocal.project.project import Project
from univocal.project.roles import role_patterns, roles_by_name
from univocal.repo.globs import matches

SPECS = "specs/"
_FEATURE_SPEC = re.compile(rf"({SPECS}.+/)(?:spec|requirements)\.\w+", re.I)


class Scope(NamedTuple):
    """Files that must agree with each other and with their parent's, and share a glossary."""

    folder: str
    """With its `/`; empty for the whole project."""
    paths: tuple[str, ...]
    parent: Scope | None = None
    is_kb: bool = False
    """Whether its folder is a knowledge base, which needs a glossary and an index."""


def find_scopes(project: Project) -> list[Scope]:
    """A parent comes before its children."""
    folder = project.settings.kb_folder
    names = {name: path for path in project.markdown for name in project.names_of(path)}
    is_kb = any(name.startswith(folder) for name in names)
    if project.settings.kb and not is_kb:
        cause = "holds no Markdown" if (project.root / folder).is_dir() else "does not exist"
        raise CheckError(f"the knowledge base '{project.settings.kb}' {cause}; check 'kb' or --kb")
    read = [n for n in names if n.startswith(folder) or _is_in_specs(n) or _is_named(project, n)]
    features = {found[1] for name in read if (found := _FEATURE_SPEC.fullmatch(name))}
    by_feature: dict[str, set[str]] = {"": set()}
    for name in read:
        feature = max(filter(name.startswith, features), default="")
        by_feature.setdefault(feature, set()).add(names[name])
    main = Scope(folder, tuple(sorted(by_feature.pop(""))), is_kb=is_kb)
    children = [Scope(name, tuple(sorted(own)), main) for name, own in sorted(by_feature.items())]
    return [main, *children] if read else []


def _is_named(project: Project, path: str) -> bool:
    settings = project.settings.audit
    return any(matches(path, own) for own in (settings.include, *role_patterns(settings).values()))


def _is_in_specs(path: str) -> bool:
    """`specs/*.md`, and deeper files such as `specs/login/spec.md` that their name gives a role."""
    if not path.startswith(SPECS):
        return False
    return path.count("/") == 1 or bool(roles_by_name(path) - {"index", "journal"})

"""What a project has already decided, so that drift does not raise it again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from univocal.checks.drift.candidate import Candidate, Term
from univocal.encoding import decode
from univocal.errors import UnreadableError
from univocal.findings import Notice
from univocal.globs import matches
from univocal.language.words import lemma
from univocal.project import Project
from univocal.yaml_data import load_yaml

_NLPM_REGISTRY = ("**/skills/**/vocabulary/registry.yaml",)


class Settled:
    def __init__(self, project: Project) -> None:
        self.notices: list[Notice] = []
        self._homonyms: set[str] = set()
        self._groups: dict[str, set[int]] = {}
        """For each term, the groups in which it needs no comparing with the other members."""
        self._group_count = 0
        for path in project.tree.paths:
            if path.endswith("/registry.yaml") and matches(path, _NLPM_REGISTRY):
                self._read_nlpm(project, path)

    def without_settled(self, candidate: Candidate) -> Candidate | None:
        """The candidate less its homonyms, and less the terms settled against one that stays."""
        suggested = candidate.suggested
        kept: list[Term] = []
        for term in sorted(candidate.cluster.terms, key=lambda term: term is not suggested):
            settled = any(self._are_settled(term.name, other.name) for other in kept)
            if not settled and _key(term.name) not in self._homonyms:
                kept.append(term)
        if len(kept) == len(candidate.cluster.terms):
            return candidate
        rename = candidate.cluster.rename
        if len(kept) < 2 or (rename and not {rename.old, suggested.name} <= {t.name for t in kept}):
            return None
        return candidate._replace(cluster=candidate.cluster._replace(terms=tuple(kept)))

    def _are_settled(self, one: str, other: str) -> bool:
        # Where case is the difference, only a decision about case settles it.
        keys = (one, other) if _key(one) == _key(other) else (_key(one), _key(other))
        return bool(self._groups.get(keys[0], set()) & self._groups.get(keys[1], set()))

    def _add_group(self, terms: list[str]) -> None:
        self._group_count += 1
        for term in terms:
            for key in (term, _key(term)):
                self._groups.setdefault(key, set()).add(self._group_count)

    def _read_nlpm(self, project: Project, path: str) -> None:
        try:
            registry = load_yaml(decode(project.tree.read(path)).text)
        except (UnreadableError, ValueError) as error:
            self.notices.append(Notice(path, 1, f"the registry was not used: {error}"))
            return
        self._homonyms.update(
            map(_key, _strings(_field(_field(registry, "cross_scope_homonyms"), "verbs")))
        )
        for entry in _entries(registry):
            self._add_group(_strings(entry.get("canonical")) + _strings(entry.get("deprecated")))


def _entries(registry: object) -> Iterator[dict[str, Any]]:
    for word_class in ("verbs", "nouns"):
        scopes = _field(registry, word_class)
        # By identity, because YAML aliases can repeat one list without bound.
        lists = {id(value): value for value in scopes.values()} if isinstance(scopes, dict) else {}
        entries = (entry for value in lists.values() if isinstance(value, list) for entry in value)
        yield from {id(entry): entry for entry in entries if isinstance(entry, dict)}.values()


def _field(mapping: object, key: str) -> object:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items[:1000] if isinstance(item, str) and item]


def _key(term: str) -> str:
    return " ".join(map(lemma, term.lower().split()))

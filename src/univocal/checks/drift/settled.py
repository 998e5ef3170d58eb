"""What a project has already decided, so that drift does not raise it again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from univocal.checks.drift.candidate import Candidate, Term
from univocal.core.errors import UnreadableError
from univocal.core.findings import Notice
from univocal.decisions.model import Decisions
from univocal.english.words import lemma, singular
from univocal.project.project import Project
from univocal.repo.encoding import decode
from univocal.repo.globs import matches

_NLPM_REGISTRY = ("**/skills/**/vocabulary/registry.yaml",)


class Settled:
    def __init__(self, project: Project, decisions: Decisions) -> None:
        self.notices: list[Notice] = []
        self._decisions = decisions
        self.canonical = {decisions.canonical(term) for term in decisions.preferred}
        self._homonyms: set[str] = set()
        self._groups: dict[str, dict[int, set[str]]] = {}
        """By key: the groups whose members need no comparing, each with its terms of that key."""
        groups: list[Iterable[str]] = [*decisions.distinct, *decisions.preferred.items()]
        for path in project.tree.paths:
            if path.endswith("/registry.yaml") and matches(path, _NLPM_REGISTRY):
                groups += self._read_nlpm(project, path)
        for number, terms in enumerate(groups):
            for term in terms:
                self._groups.setdefault(_key(term), {}).setdefault(number, set()).add(term)

    def without_settled(self, candidate: Candidate) -> Candidate | None:
        """The candidate less its homonyms, and less the terms settled against one that stays.

        A deprecated term goes too: it has a rule of its own, and must never be suggested.
        """
        if candidate.variety or not (self._groups or self._homonyms):
            return candidate
        kept: list[Term] = []
        for term in reversed(candidate.terms):
            is_out = self._is_deprecated(term.name) or _key(term.name) in self._homonyms
            if not is_out and not any(self._are_settled(term.name, o.name) for o in kept):
                kept.insert(0, term)
        return candidate._replace(terms=tuple(kept)) if len(kept) > 1 else None

    def covers(self, one: str, other: str) -> bool:
        """Whether nothing is left to ask about these two words."""
        if not (self._groups or self._homonyms):
            return False
        is_homonym = not self._homonyms.isdisjoint(map(_key, (one, other)))
        return is_homonym or self._are_settled(one, other)

    def _is_deprecated(self, term: str) -> bool:
        forms = () if term in self.canonical else (term, _in_singular(term))
        return any(map(self._decisions.deprecation_of, forms))

    def _are_settled(self, one: str, other: str) -> bool:
        ours, theirs = (self._groups.get(_key(term), {}) for term in (one, other))
        pairs = (
            pair
            for group in ours.keys() & theirs.keys()
            for pair in product(ours[group], theirs[group])
        )
        cased = {_in_singular(one), _in_singular(other)}
        if len(set(map(str.lower, cased))) < len(cased):
            # Where case is the difference, only a decision about that case settles it.
            return any(set(map(_in_singular, pair)) == cased for pair in pairs)
        return any(first.lower() != second.lower() for first, second in pairs)

    def _read_nlpm(self, project: Project, path: str) -> list[list[str]]:
        from univocal.repo.data import load_yaml

        try:
            registry = load_yaml(decode(project.tree.read(path)).text)
        except (UnreadableError, ValueError) as error:
            self.notices.append(Notice(path, 1, f"the registry was not used: {error}"))
            return []
        self._homonyms.update(
            map(_key, _strings(_field(_field(registry, "cross_scope_homonyms"), "verbs")))
        )
        entries = _entries(registry)
        return [_strings(e.get("canonical")) + _strings(e.get("deprecated")) for e in entries]


def _key(term: str) -> str:
    """The same for any case or inflection. Hyphens and spaces count: drift is about those."""
    return " ".join(map(lemma, term.lower().split()))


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


def _in_singular(term: str) -> str:
    """With its case kept."""
    front, space, last = term.rpartition(" ")
    word = singular(last.lower())
    return front + space + (last[: len(word)] if last.lower().startswith(word) else word)

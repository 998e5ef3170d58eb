"""What a project has already decided, so that drift does not raise it again."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from univocal.checks.drift.candidate import Candidate, Term
from univocal.core.errors import UnreadableError
from univocal.core.findings import Notice
from univocal.decisions.model import Decisions
from univocal.decisions.spelling import SpellingChoices
from univocal.english.varieties import spellings
from univocal.english.words import lemma, singular
from univocal.project.project import Project
from univocal.repo.data import load_yaml, table
from univocal.repo.encoding import decode
from univocal.repo.globs import matches

_NLPM_REGISTRY = ("**/skills/**/vocabulary/registry.yaml",)


class Settled:
    def __init__(self, project: Project, decisions: Decisions) -> None:
        self.notices: list[Notice] = []
        self._decisions = decisions
        self.canonical = {decisions.canonical(term) for term in decisions.preferred}
        self._spelling = SpellingChoices(decisions, project.settings.drift.spelling)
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

    def covers_spelling(self, word: str) -> bool:
        """Whether nothing is left to ask about this word's UK and US forms."""
        both = spellings(word) if self._groups or self._homonyms else None
        is_pair = both and (self._homonyms & {*map(_key, both)} or self._are_settled(*both))
        return self._spelling.is_settled(word) or bool(is_pair)

    def _is_deprecated(self, term: str) -> bool:
        forms = () if term in self.canonical else (term, _in_singular(term))
        return any(map(self._decisions.deprecation_of, forms))

    def _are_settled(self, one: str, other: str) -> bool:
        ours, theirs = (self._groups.get(_key(term), {}) for term in (one, other))
        pairs = (p for n in ours.keys() & theirs.keys() for p in product(ours[n], theirs[n]))
        cased = {_in_singular(one), _in_singular(other)}
        if len(set(map(str.lower, cased))) < len(cased):
            # Where case is the difference, only a decision about that case settles it.
            return any(set(map(_in_singular, pair)) == cased for pair in pairs)
        return any(first.lower() != second.lower() for first, second in pairs)

    def _read_nlpm(self, project: Project, path: str) -> list[list[str]]:
        try:
            registry = load_yaml(decode(project.tree.read(path)).text)
        except (UnreadableError, ValueError) as error:
            self.notices.append(Notice(path, 1, f"the registry was not used: {error}"))
            return []
        homonyms = table(registry, "cross_scope_homonyms").get("verbs")
        self._homonyms.update(map(_key, _listed(homonyms, str)))
        classes = (table(registry, name) for name in ("verbs", "nouns"))
        entries = (e for scopes in classes for own in scopes.values() for e in _listed(own, dict))
        keys = ("canonical", "deprecated")
        return [[term for key in keys for term in _listed(e.get(key), str)] for e in entries]


def _key(term: str) -> str:
    """The same for any case or inflection. Hyphens and spaces count: drift is about those."""
    return " ".join(map(lemma, term.lower().split()))


def _listed(value: object, kind: type) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if item and isinstance(item, kind)]


def _in_singular(term: str) -> str:
    """With its case kept."""
    front, space, last = term.rpartition(" ")
    word = singular(last.lower())
    return front + space + (last[: len(word)] if last.lower().startswith(word) else word)

"""The words that a run is asked about. Drift looks only at terms that have to do with them."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from univocal.checks.drift.index import Index, letters
from univocal.checks.drift.uses import Use, text_of, words_in
from univocal.project.project import Project


class Focus:
    """Every word; or those of the named files; or, in a hook, those that the change adds."""

    def __init__(self, project: Project, index: Index) -> None:
        self.named = named = project.options.named
        self.is_change = bool(named) and project.is_about_a_change
        paths = project.changed if self.is_change else named or ()
        self.is_whole = named is None
        self.wants_all = project.options.show_all and not self.is_change
        """Also the kinds of candidate that are always doubtful."""
        now = Counter(s for p in paths if index.has(p) for s in index.page(p).prose.split("\n"))
        before: Counter[str] = Counter()
        # Deleted files count too, so that text which only moves adds nothing.
        for path in filter(project.is_markdown, paths) if self.is_change else ():
            if path not in index.left_out and (document := project.before_change(path)):
                before.update(text_of(document)[0].split("\n"))
        self._new_lines = now - before
        gained, lost = _terms(self._new_lines.elements()), _terms((before - now).elements())
        self._terms, self.removed = gained - lost, {term.lower() for term in lost - gained}
        self._forms: dict[str, set[str]] = {}
        for term in self._terms:
            self._forms.setdefault(letters(term), set()).add(term)
        forms = index.forms
        self.keys = forms.keys() if self.is_whole else forms.keys() & self._forms.keys()
        """The `letters` of its words, and of its pairs of words, that some word has."""

    def holds(self, *terms: str) -> bool:
        """Whether it may use one of them, in any case and however it is joined."""
        return self.is_whole or any(letters(_opening(term)) in self._forms for term in terms)

    def writes_otherwise(self, name: str) -> bool:
        """Whether it has the name, or its plural, in another case or joining."""
        forms = (form for end in ("", "s") for form in self._forms.get(letters(name) + end, ()))
        return self.is_whole or any(form not in (name, f"{name}s") for form in forms)

    def adds(self, use: Use) -> bool:
        return _opening(use.text) in self._terms and use.line in self._new_lines


def _terms(lines: Iterable[str]) -> Counter[str]:
    """Each word and each pair of words, as written."""
    terms: Counter[str] = Counter()
    for words in map(words_in, lines):
        terms.update([*words, *map(" ".join, pairwise(words))])
    return terms


def _opening(term: str) -> str:
    return " ".join(term.split(" ")[:2])

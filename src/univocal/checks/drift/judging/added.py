"""Which uses a change adds, so that a hook speaks at a slip and not on every later commit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from univocal.checks.drift.corpus.tally import WORD_CHARACTERS
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.judging.candidate import Term
from univocal.english.inflection import in_any_number
from univocal.project.project import Project


class Additions:
    def __init__(self, project: Project, files: Iterable[FileWords]) -> None:
        self._project = project
        self._now = [file for file in files if file.path in project.changed]

    @cached_property
    def _before(self) -> list[FileWords]:
        """Deleted files too, so that text which only moves adds nothing."""
        project = self._project
        paths = sorted(filter(project.is_markdown, project.changed))
        documents = filter(None, map(project.before_change, paths))
        return [FileWords.of(document) for document in documents]

    def new_text(self) -> list[str]:
        """The blocks that the change writes, and the names of its files."""
        now = Counter(line for file in self._now for line in file.lines)
        before = Counter(line for file in self._before for line in file.lines)
        return [*(now - before), *(file.path for file in self._now)]

    def replaces(self, old: Term, new: Term) -> bool:
        return self._gain(old) < 0 < self._gain(new)

    def _gain(self, term: Term) -> int:
        pattern = _pattern(term, by_case=False)
        return _settings(pattern, self._now).total() - _settings(pattern, self._before).total()

    def new_uses(self, term: Term, *, by_case: bool) -> list[Use]:
        uses = [use for use in term.uses if use.file.path in self._project.changed]
        if not uses:
            return []
        pattern = _pattern(term, by_case)
        now, before = _settings(pattern, self._now), _settings(pattern, self._before)
        fresh = now - before if now.total() > before.total() else ()
        return [use for use in uses if use.start == use.end or _setting(use) in fresh]


def is_about_a_change(project: Project) -> bool:
    """A hook that is given unchanged files, as by `--all-files`, is asked about all of them."""
    named = project.options.named
    if not project.options.hook or not named:
        return False
    return all(path in project.changed for path in named if project.is_markdown(path))


def _pattern(term: Term, by_case: bool) -> re.Pattern[str]:
    forms = {use.text for use in term.uses} | (set() if by_case else in_any_number(term.name))
    any_form = "|".join(map(re.escape, sorted(forms, reverse=True)))
    letter = f"[{WORD_CHARACTERS}]"
    return re.compile(f"(?<!{letter})(?:{any_form})(?!{letter})", 0 if by_case else re.I)


def _settings(pattern: re.Pattern[str], files: list[FileWords]) -> Counter[tuple[str, ...]]:
    return Counter(
        _setting(Use(file, *found.span(), found[0]))
        for file in files
        for found in pattern.finditer(file.prose)
        if file.is_prose(*found.span())
    )


def _setting(use: Use) -> tuple[str, ...]:
    return tuple(use.neighbours)

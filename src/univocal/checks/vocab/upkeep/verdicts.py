"""What the rules about single entries are given. An entry gets one verdict at most."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from univocal.checks.vocab.patterns.budget import Budget
from univocal.checks.vocab.upkeep.mistakes import Mistake, find_mistake, refusal
from univocal.checks.vocab.upkeep.occurrence import find_absent
from univocal.checks.vocab.upkeep.redundancy import find_redundant
from univocal.checks.vocab.vale.discovery import Discovery, Loader
from univocal.checks.vocab.vale.reach import checked_files, may_check_capitals
from univocal.checks.vocab.vocabularies.entries import Entry
from univocal.checks.vocab.vocabularies.local import read_file
from univocal.core.errors import UnreadableError
from univocal.core.findings import Finding, Notice, Rule
from univocal.core.wording import quoted
from univocal.project.project import Project
from univocal.repo.encoding import decode


class Verdicts:
    def __init__(self, project: Project, found: Discovery, settled: set[tuple[str, int]]) -> None:
        """The `settled` lines are duplicates of the upstream, which is fault enough."""
        self._project, self._found, self._settled = project, found, settled
        own = {path for loader in found.own for path in loader.files}
        self._loaders = [loader for loader in found.loaders if own.intersection(loader.files)]
        budget = Budget()
        self._files = {
            path: read_file(project, path, None, budget)
            for path in sorted({path for loader in self._loaders for path in loader.files})
        }
        self.files = [file for path, file in self._files.items() if path in own]
        self.notices = [notice for file in self.files for notice in file.notices()]
        self._readers = {
            path: [loader.config.path for loader in self._loaders if path in loader.files]
            for path in own
        }

    def finding(
        self, rule: Rule, entry: Entry, problem: str, remedy: str, others: Iterable[Entry] = ()
    ) -> Finding:
        """A change to a config that loads the entry, or to one of the `others`, may cause it."""
        return Finding(
            rule,
            rule.severity,
            f"{quoted(entry.text, 60)} {problem}",
            remedy,
            (entry.location,),
            subject=entry.text,
            data={"entry": entry.text},
            caused_by=frozenset([*self.configs_of(entry), *(other.path for other in others)]),
        )

    def configs_of(self, entry: Entry) -> list[str]:
        return self._readers[entry.path]

    @cached_property
    def invalid(self) -> dict[Entry, Mistake]:
        mistakes = {}
        for file in self.files:
            for entry in filter(file.is_read_by_vale, file.entries):
                if mistake := find_mistake(entry.pattern):
                    mistakes[entry] = mistake
            for comment, remedy in file.comments_read_as_patterns():
                if mistake := refusal(comment.pattern):
                    mistakes[comment] = mistake._replace(remedy=remedy)
        return {e: why for e, why in mistakes.items() if (e.path, e.line) not in self._settled}

    @cached_property
    def redundant(self) -> dict[Entry, list[Entry]]:
        """Under every config that loads it."""
        under = {each.config.path: find_redundant(self._stretches(each)) for each in self._loaders}
        return {
            entry: under[self.configs_of(entry)[0]][entry]
            for entry in self._sound
            if all(entry in under[config] for config in self.configs_of(entry))
        }

    @cached_property
    def unused(self) -> list[Entry]:
        """Under every config that loads it."""
        left = [entry for entry in self._sound if entry not in self.redundant]
        for loader in self._loaders:
            mine = {e: e.pattern for e in left if loader.config.path in self.configs_of(e)}
            absent = self._absent(loader, list(mine)) if mine else set()
            left = [entry for entry in left if entry not in mine or entry.text in absent]
        return left

    @cached_property
    def _sound(self) -> list[Entry]:
        return [
            entry
            for file in self.files
            for entry in filter(file.is_read_by_vale, file.entries)
            if entry not in self.invalid and (entry.path, entry.line) not in self._settled
        ]

    def _stretches(self, loader: Loader) -> list[list[Entry]]:
        stretches: list[list[Entry]] = [[]]
        left = dict(self._files)
        for paths in loader.vocabularies.values():
            if not paths:
                stretches.append([])
            for file in (left.pop(path) for path in paths if path in left):
                read = filter(file.is_read_by_vale, file.entries)
                stretches[-1] += (entry for entry in read if entry not in self.invalid)
        return stretches

    def _absent(self, loader: Loader, entries: list[Entry]) -> set[str]:
        """Nothing, when there is no text to judge by or some of it cannot be read."""
        configs = [each.config for each in self._found.loaders]
        paths = checked_files(self._project, loader.config, configs)
        unread = dict.fromkeys(paths)
        # Such a rule spares a word that only contains an entry.
        within_words = may_check_capitals(self._project, loader.config)

        def texts() -> Iterator[str]:
            for path, content in self._project.tree.read_many(paths):
                del unread[path]
                try:
                    yield decode(content).text
                except UnreadableError:
                    yield content.decode(errors="ignore") if self._is_text(loader, path) else ""

        absent = find_absent(
            [entry.pattern for entry in entries], texts(), within_words=within_words
        )
        root = self._project.root
        missed = [p for p in unread if self._is_text(loader, p) and os.path.isfile(root / p)]
        if missed and absent:
            message = f"unused entries were not looked for, because {missed[0]} cannot be read"
            self.notices.append(Notice(loader.config.path, 1, message))
        return absent if len(unread) < len(paths) and not missed else set()

    def _is_text(self, loader: Loader, path: str) -> bool:
        """`[*]` takes in images and archives too; a suffix that the config names is text."""
        suffix = os.path.splitext(path)[1][1:]
        named = " ".join([*loader.config.globs, *dict(loader.config.formats)])
        return self._project.is_markdown(path) or bool(suffix and suffix in named)

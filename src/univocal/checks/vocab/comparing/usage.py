"""Which of the named Markdown files use an entry."""

import re
from functools import cached_property

from univocal.checks.vocab.vocabularies.entries import Entry
from univocal.project.project import Project

_WORD = re.compile(r"\w+")


class Usage:
    def __init__(self, project: Project) -> None:
        self._project = project

    def files_using(self, entry: Entry) -> set[str]:
        """In any case, as Vale looks for it."""
        if entry.pattern.meant:
            phrases = entry.pattern.by_lower_case
            return {path for phrase in phrases for path in self._files_with(phrase)}
        used = (word for word in self._files_by_word if entry.pattern.matches(word, any_case=True))
        return {path for word in used for path in self._files_by_word[word]}

    def _files_with(self, phrase: str) -> list[str]:
        first = _WORD.search(phrase)
        paths = self._files_by_word.get(first[0], []) if first else []
        if not paths or (first and first[0] == phrase):
            return paths
        whole = re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)")
        return [path for path in paths if whole.search(self._prose[path])]

    @cached_property
    def _prose(self) -> dict[str, str]:
        named = self._project.options.named or frozenset()
        paths = [path for path in self._project.markdown if path in named] if named else []
        return {
            document.path: "\n".join(block.prose for block in document.blocks).lower()
            for document in self._project.documents(paths)
        }

    @cached_property
    def _files_by_word(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path, prose in self._prose.items():
            for word in set(_WORD.findall(prose)):
                files.setdefault(word, []).append(path)
        return files

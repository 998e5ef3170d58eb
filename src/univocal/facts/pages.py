"""The pages that a run holds against the repository, and which of their mentions count."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from univocal.english.lists import word_set
from univocal.facts.code import Code, last_word, words_in
from univocal.facts.mentions import Mentions
from univocal.facts.model import Mention
from univocal.facts.removals import Removals
from univocal.project import today
from univocal.project.project import Project
from univocal.project.status import LOOKS_AHEAD


class Pages:
    def __init__(self, project: Project, paths: Iterable[str]) -> None:
        self.project, self.paths, self.code = project, dict.fromkeys(paths), project.shared(Code)
        self._mentions = cache(Mentions)
        self._speaks_of_today = cache(partial(today.speaks_of_today, project))
        self._new_lines = cache(project.new_lines)

    def about_the_code(self) -> Iterator[Mentions]:
        """No record, notes or plan. A spec outside the knowledge base may be yet to be built."""
        project, settings = self.project, self.project.settings
        for document in project.documents(list(self.paths)):
            is_built = settings.audit.pedantic or document.path.startswith(settings.kb_folder)
            others = (*LOOKS_AHEAD, "notes", *(() if is_built else ("spec",)))
            is_record = project.status(document.path) == "record"
            if not is_record and project.roles(document.path).isdisjoint(others):
                yield self._mentions(document)

    def of_today(self, paths: Iterable[str]) -> Iterator[Mentions]:
        for path in paths:
            is_ours = path in self.paths and self._speaks_of_today(path)
            if is_ours and (document := self.project.document(path)):
                yield self._mentions(document)

    def holding(self, names: Iterable[str]) -> Iterator[Mentions]:
        """Those of today that may hold one of these. Most are ruled out before any parsing."""
        words = set(map(last_word, names))
        is_ascii = all(map(bytes.isascii, words))
        contents = self.project.tree.read_many(self.paths if words else ())
        # UTF-16 and older encodings spell a word in other bytes.
        return self.of_today(
            p
            for p, text in contents
            if 0 in text or not (is_ascii and words.isdisjoint(words_in(text)))
        )

    def is_meant(self, mention: Mention, change: Removals) -> bool:
        """Whether the writer knew that the thing had left."""
        document, block = mention.document, mention.block
        former = change.pages.get(document.path, document.path)
        is_new = mention.place.line in self._new_lines(document, change.base, former)
        return is_new or bool(block and today.tells_of_the_past(document, block, mention.within))


def is_excused(mention: Mention, name: str) -> bool:
    """Whether it is a placeholder, or the words around say that it is not in the code."""
    parts = {*re.split(r"[\W_]+", name.lower())[:-1], name}
    is_placeholder = not parts.isdisjoint(word_set("code", "placeholders"))
    return is_placeholder or today.is_said_to_be_absent(mention.block, mention.within)

"""What is to be done about one use. The rule and `fix` ask here, so that they agree."""

from __future__ import annotations

from functools import cached_property, lru_cache

from univocal.checks.drift.corpus.reading import words_of
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.decided.borrowed import in_borrowed_words
from univocal.checks.drift.decided.code import in_code, like_code
from univocal.checks.drift.decided.compounds import compound_is_right
from univocal.checks.drift.decided.examples import in_a_bad_example
from univocal.checks.drift.decided.grammar import in_grammar
from univocal.checks.drift.decided.markup import in_markup
from univocal.checks.drift.decided.mentions import as_a_mention
from univocal.checks.drift.decided.names import in_a_name, is_running_text, name_around
from univocal.checks.drift.decided.titles import Titles, is_entry_for
from univocal.checks.drift.decided.uses import DeprecatedUse, find_uses
from univocal.core.wording import quoted
from univocal.decisions.forms import Form, Forms
from univocal.english import inflection as english
from univocal.markdown.model import Document
from univocal.project.project import Project


def why_it_is_right(use: DeprecatedUse) -> str | None:
    """A use with such a reason is no finding, and `fix` leaves it."""
    if use.use.file.is_record:
        return "the file is a record, or a copied text"
    return (
        as_a_mention(use)
        or in_a_bad_example(use)
        or in_borrowed_words(use)
        or in_code(use)
        or compound_is_right(use)
    )


def doubt_in_place(use: DeprecatedUse) -> str | None:
    """The doubts that its own file is enough to raise."""
    return in_markup(use) or like_code(use) or in_a_name(use) or in_grammar(use)


def would_be_left(use: Use, document: Document, old: str, new: str) -> bool:
    """Whether `fix` would skip this use, were `new` preferred to `old`."""
    written = use.text.lower()
    ending = "" if written == old.lower() else english.ending(written)
    form = Form(old, new, use.text if ending else old, new, ending)
    start = use.start - use.file.starts[use.block]
    block = document.block(use.block)
    deprecated = DeprecatedUse(document, block, start, start + len(use.text), form, use)
    return bool(why_it_is_right(deprecated) or doubt_in_place(deprecated))


class Doubts:
    """Why a person must change a use, if anyone does."""

    def __init__(self, project: Project, forms: Forms) -> None:
        self._project, self._forms = project, forms
        self._titles = Titles(project)
        self._uses_in = lru_cache(maxsize=1)(self._find_uses_in)

    def about(self, use: DeprecatedUse) -> str | None:
        return self._about_itself(use) or self._about_its_twins(use)

    def _about_itself(self, use: DeprecatedUse) -> str | None:
        return doubt_in_place(use) or self._in_a_known_name(use) or self._titles.obstacle(use)

    def _about_its_twins(self, use: DeprecatedUse) -> str | None:
        """A heading and its entry in a plain list of contents change together or not at all."""
        if use.block.kind not in ("heading", "item"):
            return None
        for twin in self._uses_in(use.document, use.use.file):
            if not (is_entry_for(twin, use) or is_entry_for(use, twin)):
                continue
            if why_it_is_right(twin) or self._about_itself(twin):
                return f"line {twin.location.line} has the same title, and must stay"
        return None

    def _find_uses_in(self, document: Document, file: FileWords) -> list[DeprecatedUse]:
        return list(find_uses(document, file, self._forms))

    def _in_a_known_name(self, use: DeprecatedUse) -> str | None:
        """A title's capitals tell nothing, but running text may show its words to be a name."""
        name = name_around(use)
        is_known = name and name in self._names
        return f"it may be part of the name {quoted(name)}" if name and is_known else None

    @cached_property
    def _names(self) -> set[str | None]:
        project = self._project
        documents = project.documents(project.markdown)
        uses = (use for d in documents for use in find_uses(d, words_of(project, d), self._forms))
        return set(map(name_around, filter(is_running_text, uses)))

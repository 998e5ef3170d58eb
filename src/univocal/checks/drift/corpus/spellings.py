"""The decisions in force: those recorded, and what they imply for this project's spellings."""

from __future__ import annotations

from univocal.checks.drift.corpus.reading import words_of
from univocal.checks.drift.corpus.uses import Use
from univocal.decisions.model import Decisions
from univocal.decisions.spelling import SpellingChoices
from univocal.english.words import FUNCTION_WORDS
from univocal.project.project import Project


def with_spellings(project: Project, decisions: Decisions) -> Decisions:
    choices = SpellingChoices(decisions, project.settings.drift.spelling)
    return choices.applied_to(project_words(project)) if choices else decisions


def keeps_its_spelling(use: Use) -> bool:
    """A name or a constant does, in either variety: the Ministry of Defence, CANCELLED."""
    if not use.text.istitle() or use.block_kind == "heading":
        return use.text.isupper()
    beside = (word.lower() for word in (use.previous_word, use.next_word) if word[:1].isupper())
    return use.previous_word in ("of", "for") or not FUNCTION_WORDS.issuperset(beside)


def project_words(project: Project) -> set[str]:
    """In lower case, with compounds taken apart."""
    files = (words_of(project, d) for d in project.documents(project.markdown))
    written = set[str]().union(*(file.tally.words for file in files))
    return set(" ".join(written).lower().replace("-", " ").split())

"""From what the finders propose to ranked candidates, each with a suggestion and a confidence."""

from collections.abc import Iterable

from univocal.checks.drift.candidate import CLEAR_MAJORITY, FIRM_HABIT, Candidate, Term
from univocal.checks.drift.index import letters
from univocal.checks.drift.settled import Settled
from univocal.english.words import lemma
from univocal.project.project import Project

_MOST_TERMS = 5
_CONFIDENCES = ("high", "medium", "low")
_KINDS = {"rename": 0, "case": 1, "spelling": 1, "compound": 1, "synonym": 2, "abbreviation": 2}
"""Maintainers mend a wrong form more readily than they give up a word."""


def judge(found: Iterable[Candidate], project: Project, settled: Settled) -> list[Candidate]:
    unsettled = (settled.without_settled(_with_suggestion(c, project, settled)) for c in found)
    by_concept: dict[str, Candidate] = {}
    for candidate in sorted((_weighed(c, project) for c in unsettled if c), key=_rank):
        key = concept(candidate)
        by_concept[key] = _joined(by_concept[key], candidate) if key in by_concept else candidate
    trimmed = (c._replace(terms=c.terms[-_MOST_TERMS:]) for c in by_concept.values())
    return sorted(trimmed, key=_rank)


def concept(candidate: Candidate) -> str:
    """A key that no change of counts, case, hyphens or inflections moves."""
    if candidate.variety:
        return "variety of English"
    return min(letters(lemma(term.name.lower().replace(" ", "-"))) for term in candidate.terms)


def _with_suggestion(candidate: Candidate, project: Project, settled: Settled) -> Candidate:
    """A rename's new term, else a decided or defined one, the finder's choice, the most used."""

    def claim(term: Term) -> tuple[int | str, ...]:
        is_preferred = term.name == candidate.preferred
        return (
            is_preferred and bool(candidate.rename or candidate.variety),
            term.name in settled.canonical,
            # An entry's capital says nothing of how the glossary would write it mid-sentence.
            candidate.kind not in ("case", "abbreviation") and _is_defined(term, project),
            is_preferred,
            term.votes,
            len(term.paths),
            term.name,
        )

    return candidate._replace(terms=tuple(sorted(candidate.terms, key=claim)))


def _is_defined(term: Term, project: Project) -> bool:
    alone = (use for use in term.uses if not use.column and not use.next_word)
    return any("glossary" in project.roles(use.path) for use in alone)


def _weighed(candidate: Candidate, project: Project) -> Candidate:
    if doubt := candidate.doubt or _doubt(candidate, project):
        return candidate._replace(doubt=doubt, disposition="ambiguous")
    is_lone = _stray_votes(candidate) == 1 and candidate.suggested.votes < FIRM_HABIT
    if is_lone and not candidate.rename:
        return candidate._replace(disposition="likely_drift")
    return candidate


def _doubt(candidate: Candidate, project: Project) -> str:
    """Why few maintainers would act on it, though the terms may well be one."""
    paths = {path for term in candidate.others for path in term.paths}
    if all("journal" in project.roles(path) for path in paths):
        return "only dated pages differ"
    if candidate.kind == "compound" and not candidate.suggested.name.isalpha():
        return "the closed form may be a word in its own right"
    is_split = candidate.suggested.votes < CLEAR_MAJORITY * _stray_votes(candidate)
    is_a_habit = candidate.kind in ("case", "compound") and not candidate.preferred
    if is_split and is_a_habit and not _is_defined(candidate.suggested, project):
        return "the project writes it both ways freely"
    return ""


def _joined(first: Candidate, other: Candidate) -> Candidate:
    """Two candidates about one concept. A doubtful term must not borrow confidence."""
    if other.doubt or first.rename or other.rename:
        return first
    # Terms that differ in case are parts of the other finders' terms, so they claim uses first.
    main, rest = sorted((first, other), key=lambda candidate: candidate.kind != "case")
    claimed = {use for term in main.terms for use in term.uses}
    if claimed.isdisjoint(rest.suggested.uses):
        return first
    extra = (term for term in rest.others if claimed.isdisjoint(term.uses))
    return first._replace(terms=(*extra, *main.terms), relation="forms of one term")


def _stray_votes(candidate: Candidate) -> int:
    return sum(term.votes for term in candidate.others)


def _rank(candidate: Candidate) -> tuple[int | list[str], ...]:
    """A slip against a settled habit comes before a choice that the project has yet to make."""
    strays, models = _stray_votes(candidate), candidate.suggested.votes
    return (
        _CONFIDENCES.index(candidate.confidence),
        candidate.only_before_nouns,
        _KINDS[candidate.kind],
        models < CLEAR_MAJORITY * strays,
        -strays * models,
        [term.name for term in candidate.terms],
    )

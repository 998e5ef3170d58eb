"""A candidate: terms that seem to name one thing, each with its uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Self

from univocal.checks.drift.renames import Replacement
from univocal.checks.drift.uses import Use

Kind = Literal["rename", "spelling", "compound", "case", "abbreviation", "synonym"]
Disposition = Literal["drift", "likely_drift", "co_occurrence_drift", "ambiguous"]
Confidence = Literal["high", "medium", "low"]

CONFIDENCE: Mapping[Disposition, Confidence] = {
    "drift": "high",
    "likely_drift": "medium",
    "co_occurrence_drift": "medium",
    "ambiguous": "low",
}
FLOOR = 2
"""A term with fewer uses is noise, unless it is another form of an established one."""
ESTABLISHED = 4
CLEAR_MAJORITY = 2
FIRM_HABIT = 10


def are_rivals(*counts: int) -> bool:
    """Whether two forms of one term are used enough to compare. One slip against a habit is."""
    first, second, *_ = sorted((*counts, 0, 0), reverse=True)
    return second >= (1 if first >= ESTABLISHED else FLOOR)


class Term(NamedTuple):
    name: str
    """Its shortest written form."""
    uses: tuple[Use, ...]
    """Those of all its inflections, in corpus order."""
    votes: int
    """How many uses. A block that is repeated word for word counts once."""

    @classmethod
    def of(cls, uses: Iterable[Use]) -> Self:
        ordered = tuple(sorted(uses))
        written = Counter([use.text for use in ordered])
        name = min(written, key=lambda form: (len(form), -written[form], form), default="")
        # A capital may come from a heading or a sentence's start, so lower case wins.
        name = name.lower() if any(map(str.islower, written)) else name
        return cls(name, ordered, len({(use.line, use.column) for use in ordered}))

    @property
    def paths(self) -> set[str]:
        return {use.path for use in self.uses}


class Candidate(NamedTuple):
    kind: Kind
    terms: tuple[Term, ...]
    """Once it is judged, the suggested one is last."""
    relation: str
    """What the terms are to each other. It completes the sentence "A and B are"."""
    disposition: Disposition = "drift"
    preferred: str = ""
    """The name of the term that is right whatever the counts, if the finder knows one."""
    doubt: str = ""
    """Why the terms may be distinct after all."""
    only_before_nouns: bool = False
    rename: Replacement | None = None
    variety: Literal["us", "uk"] | None = None
    """The project's, when the terms are not words but the two varieties of English."""

    @property
    def confidence(self) -> Confidence:
        return CONFIDENCE[self.disposition]

    @property
    def others(self) -> tuple[Term, ...]:
        return self.terms[:-1]

    @property
    def suggested(self) -> Term:
        return self.terms[-1]

    @property
    def paths(self) -> frozenset[str]:
        """The files that it concerns."""
        edited = [edit.path for edit in self.rename.edits] if self.rename else []
        return frozenset(edited).union(*(term.paths for term in self.others))

"""What a finder proposes (a cluster of terms) and what the judge makes of it (a candidate)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from univocal.checks.drift.corpus.uses import Use
from univocal.english.varieties import Variety

Kind = Literal["rename", "spelling", "compound", "case", "abbreviation", "phrase", "synonym"]
Disposition = Literal["drift", "likely_drift", "co_occurrence_drift", "ambiguous"]
Confidence = Literal["high", "medium", "low"]
Basis = Literal["identity", "surface", "context"]
"""Why the terms are together: they are one word, they look alike, or they are only used alike."""

CONFIDENCE: Mapping[Disposition, Confidence] = {
    "drift": "high",
    "likely_drift": "medium",
    "co_occurrence_drift": "medium",
    "ambiguous": "low",
}
_PLACE, _PATH, _TEXT = attrgetter("file.path", "start"), attrgetter("file.path"), attrgetter("text")


class Term(NamedTuple):
    name: str
    """Its shortest written form."""
    uses: tuple[Use, ...]
    """Those of all its inflections, in corpus order."""

    @classmethod
    def of(cls, uses: Iterable[Use]) -> Term:
        ordered = tuple(sorted(uses, key=_PLACE))
        written = Counter(map(_TEXT, ordered))
        name = min(written, key=lambda form: (len(form), -written[form], form), default="")
        # A capital may come from a heading or a sentence's start, so lower case wins.
        return cls(name.lower() if any(map(str.islower, written)) else name, ordered)

    @classmethod
    def among(cls, found: Mapping[str, list[Use]], forms: Iterable[str]) -> Term:
        return cls.of(use for form in forms for use in found[form])

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(map(_PATH, self.uses)))


class Rename(NamedTuple):
    """What history shows of one term being replaced by another."""

    old: str
    commit: str
    """The one that replaced the most; empty for the change that is not yet committed."""
    subject: str
    times: int
    elsewhere: int
    """How many other commits replaced."""
    paths: frozenset[str]
    leftovers: tuple[Use, ...]
    """Those most like the replaced text first."""
    dated: int = 0
    """How many more uses stand in dated pages, which rightly keep the names of their day."""


class Cluster(NamedTuple):
    kind: Kind
    basis: Basis
    terms: tuple[Term, ...]
    relation: str
    """What the terms are to each other. It completes the sentence "A and B are"."""
    preferred: str = ""
    """The name of the term that is right whatever the counts, if the finder knows one."""
    doubt: str = ""
    """Why the terms may be distinct after all."""
    everyday: bool = False
    """Whether the difference is one that no reader trips over."""
    rename: Rename | None = None
    is_guess: bool = False
    """Whether it rests on a general lexicon. That is seldom right, so only `--all` shows it."""
    variety: Variety | None = None
    """The project's, when the terms are not words but the two varieties of English."""


class Candidate(NamedTuple):
    cluster: Cluster
    disposition: Disposition
    shared_neighbours: tuple[str, ...] = ()

    @property
    def confidence(self) -> Confidence:
        return CONFIDENCE[self.disposition]

    @property
    def others(self) -> list[Term]:
        suggested = self.suggested
        return [term for term in self.cluster.terms if term is not suggested]

    @property
    def suggested(self) -> Term:
        """A rename's new term, else a glossary's, else the finder's choice, else the most used."""
        cluster = self.cluster
        return max(
            cluster.terms,
            key=lambda term: (
                bool(cluster.rename or cluster.variety) and term.name == cluster.preferred,
                # An entry's capital says nothing of how the glossary would write it mid-sentence.
                cluster.kind not in ("case", "abbreviation")
                and any(use.file.is_glossary and use.is_headword for use in term.uses),
                term.name == cluster.preferred,
                len(term.uses),
                len(term.paths),
                term.name,
            ),
        )

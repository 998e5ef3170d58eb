"""Step 5: the order of the candidates, and how many are shown."""

from univocal.checks.drift.judging.candidate import Candidate

MOST_SHOWN = 20
MOST_LOW_SHOWN = 5

_CONFIDENCES = ("high", "medium", "low")


def rank_key(candidate: Candidate) -> tuple[int, bool, bool, int, int, list[str]]:
    terms = candidate.cluster.terms
    return (
        _CONFIDENCES.index(candidate.confidence),
        candidate.cluster.rename is None,
        candidate.cluster.everyday,
        -sum(len(term.uses) for term in terms),
        -len({path for term in terms for path in term.paths}),
        [term.name for term in terms],
    )


def limit(confident: int) -> int:
    """How many to show, when so many are of high or medium confidence. The low ones come last."""
    return min(MOST_SHOWN, confident + MOST_LOW_SHOWN)

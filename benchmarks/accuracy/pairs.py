"""When a drift finding counts as naming a labelled pair of terms."""

import re

from benchmarks.accuracy.labels import Record

TOP = 20
_LARGEST_CLUSTER = 5  # A cluster of everything would "find" every pair.


def names(finding: Record, pair: Record) -> bool:
    """Whether the finding holds both terms, however inflected."""
    terms = finding["data"]["terms"]
    found = {_fold(term, pair) for term in terms}
    return len(terms) <= _LARGEST_CLUSTER and all(_fold(t, pair) in found for t in pair["terms"])


def _fold(term: str, pair: Record) -> str:
    term = term if pair.get("kind") == "case" else term.lower()
    if pair.get("exact"):
        return term
    ending = r"(ing|ed|es|e|s)$" if pair.get("kind") == "spelling" else r"((?<=[hx])es|s)$"
    return re.sub(ending, "", re.sub(r"ies$", "y", term))

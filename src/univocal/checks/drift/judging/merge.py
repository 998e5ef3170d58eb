"""Candidates that share a use are about one concept, so they become one."""

from collections.abc import Iterable

from univocal.checks.drift.corpus.inventory import FLOOR
from univocal.checks.drift.judging.candidate import Candidate, Term
from univocal.checks.drift.judging.rank import rank_key

MOST_TERMS = 5


def merge(candidates: Iterable[Candidate]) -> list[Candidate]:
    merged: list[Candidate] = []
    owners: dict[tuple[str, int, int], int] = {}
    for candidate in sorted(candidates, key=rank_key):
        spans = [(*use.place, use.end) for term in candidate.cluster.terms for use in term.uses]
        owner = min((owners[span] for span in spans if span in owners), default=len(merged))
        if owner == len(merged):
            merged.append(candidate)
        elif candidate.confidence == "low":
            # A doubtful term must not borrow the confidence of the others.
            continue
        else:
            merged[owner] = _joined(merged[owner], candidate)
        owners.update(dict.fromkeys(spans, owner))
    return [_trimmed(candidate) for candidate in merged]


def with_renames(candidates: list[Candidate], renames: list[Candidate]) -> list[Candidate]:
    """A rename takes over the other candidates about its old term: its evidence is better."""
    kept: list[Candidate] = []
    taken: set[tuple[str, int]] = set()
    for rename in sorted(renames, key=rank_key):
        old, new = (_places(term) for term in rename.cluster.terms)
        if old <= taken:
            continue
        same = [c for c in candidates if any(_places(term) & old for term in c.cluster.terms)]
        paired = [c for c in same if any(_places(term) & new for term in c.cluster.terms)]
        if rename.confidence == "low" and paired:
            continue
        if rename.confidence != "low":
            same = [
                c
                for c in same
                if c in paired or (c.confidence == "high" and _places(c.suggested) & old)
            ]
            extra = [t for c in same for t in c.cluster.terms if not _places(t) & (old | new)]
            terms = (*rename.cluster.terms, *extra[: MOST_TERMS - 2])
            rename = rename._replace(cluster=rename.cluster._replace(terms=terms))
            candidates = [candidate for candidate in candidates if candidate not in same]
        kept.append(rename)
        taken |= old
    return kept + candidates


def _places(term: Term) -> set[tuple[str, int]]:
    return {use.place for use in term.uses}


def _joined(lead: Candidate, other: Candidate) -> Candidate:
    # Terms that differ in case are parts of the other finders' terms, so they claim uses first.
    clusters = sorted((lead.cluster, other.cluster), key=lambda cluster: cluster.kind != "case")
    terms = _without_overlap(term for cluster in clusters for term in cluster.terms)
    names = {term.name for term in terms}
    same_relation = lead.cluster.relation == other.cluster.relation
    return lead._replace(
        cluster=lead.cluster._replace(
            terms=tuple(sorted(terms, key=lambda term: (-len(term.uses), term.name))),
            relation=lead.cluster.relation if same_relation else "forms of one term",
            preferred=next((c.preferred for c in clusters if c.preferred in names), ""),
        )
    )


def _without_overlap(terms: Iterable[Term]) -> list[Term]:
    kept: dict[str, Term] = {}
    claimed: set[tuple[str, int]] = set()
    for term in terms:
        rest = Term.of(use for use in term.uses if use.place not in claimed)
        if rest.name in kept:
            rest = Term.of(kept[rest.name].uses + rest.uses)
        if len(rest.uses) >= min(FLOOR, len(term.uses)):
            kept[rest.name] = rest
            claimed.update(use.place for use in rest.uses)
    return list(kept.values())


def _trimmed(candidate: Candidate) -> Candidate:
    suggested, terms = candidate.suggested, candidate.cluster.terms
    others = [term for term in terms if term is not suggested][: MOST_TERMS - 1]
    return candidate._replace(cluster=candidate.cluster._replace(terms=(*others, suggested)))

"""Step 4: each cluster's disposition. A cluster of distinct terms gets none and is dropped."""

from univocal.checks.drift.corpus.inventory import FLOOR, least_against
from univocal.checks.drift.judging.candidate import Candidate, Cluster, Disposition
from univocal.checks.drift.judging.context import Overlap, are_contrasted, overlap, roles_agree

HIGH_OVERLAP = 0.6
MIN_SHARED_NEIGHBOURS = 3
_OF_FORM = ("spelling", "compound", "case")


def judge(cluster: Cluster) -> Candidate | None:
    most = max((len(term.uses) for term in cluster.terms), default=0)
    least = least_against(most) if cluster.kind in _OF_FORM and not cluster.doubt else FLOOR
    terms = sorted(
        (term for term in cluster.terms if len(term.uses) >= least),
        key=lambda term: (-len(term.uses), term.name),
    )
    if cluster.basis != "identity":
        terms[1:] = [
            t for t in terms[1:] if roles_agree(terms[0], t) and not are_contrasted(terms[0], t)
        ]
    if len(terms) < 2:
        return None
    cluster = cluster._replace(terms=tuple(terms))
    if cluster.basis == "identity":
        return Candidate(cluster, "ambiguous" if cluster.doubt else "drift")
    common = overlap(terms[0], terms[1])
    disposition = _by_context(cluster, common)
    return Candidate(cluster, disposition, common.shared) if disposition else None


def _by_context(cluster: Cluster, common: Overlap) -> Disposition | None:
    used_alike = len(common.shared) >= MIN_SHARED_NEIGHBOURS
    if cluster.basis == "context" and not used_alike:
        return None
    if cluster.doubt:
        return "ambiguous"
    if cluster.basis == "context":
        return "co_occurrence_drift"
    if used_alike and common.share >= HIGH_OVERLAP and not cluster.everyday:
        return "drift"
    return "likely_drift"

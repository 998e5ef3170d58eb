"""Which ids exist in a scope."""

from __future__ import annotations

from univocal.checks.audit.kb.ids import CRITERION, Id, declared_ids
from univocal.checks.audit.kb.page import Page

STANDARD_FAMILIES = frozenset(("FR", "NFR", "SC", "US", "AC", "REQ", "Requirement", CRITERION))
_FEWEST_DECLARED = 3


def families(pages: list[Page]) -> dict[str, list[tuple[Page, Id]]]:
    """The declared ids of each series. A plan that lists a spec's ids only cites them."""
    found: dict[str, list[tuple[Page, Id]]] = {}
    for rank in (0, 1, 2):
        own: dict[str, list[tuple[Page, Id]]] = {}
        for page in (page for page in pages if _rank(page) == rank):
            for declared in declared_ids(page):
                own.setdefault(declared.family, []).append((page, declared))
        found = {name: ids for name, ids in own.items() if _is_a_series(name, ids, rank)} | found
    return found


def _rank(page: Page) -> int | None:
    if "notes" in page.roles:
        return None
    return 0 if page.is_normative else 1 if "tasks" in page.roles else 2


def _is_a_series(family: str, ids: list[tuple[Page, Id]], rank: int) -> bool:
    """P1 may be a priority and S3 a product, so one letter needs headings or leading zeros."""
    if family == "CHK":
        return False  # Checklists declare these, and each starts again.
    if family in STANDARD_FAMILIES:
        return rank == 0
    if len({own.number for _, own in ids}) < _FEWEST_DECLARED:
        return False
    if rank == 2:  # Elsewhere, a bullet that opens with an id mostly cites it.
        return all(page.document.blocks[own.block].kind == "heading" for page, own in ids)
    return len(family) > 1 or all(
        page.document.blocks[own.block].kind == "heading" or own.end - own.start > 3
        for page, own in ids
    )

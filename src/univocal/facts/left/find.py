"""All that recent changes left behind in some pages."""

from collections.abc import Iterator

from univocal.facts.left.anchors import LeftAnchors
from univocal.facts.left.model import Leftover
from univocal.facts.left.pages import Pages
from univocal.facts.left.recent import Recent
from univocal.facts.steps import Step
from univocal.project.project import Project


def leftovers(project: Project, paths: list[str]) -> list[Leftover]:
    steps, pages = project.shared(Recent).steps, Pages(project, paths)
    found = list(_search(project, pages, steps))
    # Several reference links share one definition.
    by_place = {(left.document.path, left.mention.span): left for left in reversed(found)}
    kept: list[Leftover] = []
    for place in sorted(by_place, key=lambda place: (place[0], place[1][0], -place[1][1])):
        left = by_place[place]
        if not (kept and _is_part_of(left, kept[-1])):
            kept.append(left)
    return kept


def may_concern(project: Project, named: list[str], paths: list[str]) -> bool:
    """Whether these pages hold a leftover or lost a heading. It reads few others to tell."""
    steps = project.shared(Recent).steps
    own = [s._replace(pages={p: old for p, old in s.pages.items() if p in named}) for s in steps]
    into_named = LeftAnchors(project, Pages(project, paths), own)
    return bool(leftovers(project, named)) or any(into_named.find())


def _search(project: Project, pages: Pages, steps: list[Step]) -> Iterator[Leftover]:
    # Each is imported on use, as most changes take nothing away.
    if any(step.moves for step in steps):
        from univocal.facts.left.paths import LeftPaths

        yield from LeftPaths(project, pages, steps).find()
    yield from LeftAnchors(project, pages, steps).find()
    if any(step.names or step.scripts for step in steps):
        from univocal.facts.left.names import left_names, left_scripts

        yield from left_names(project, pages, steps)
        yield from left_scripts(project, pages, steps)


def _is_part_of(left: Leftover, whole: Leftover) -> bool:
    """A path with a space also reads as two shorter ones, and only the whole may be rewritten."""
    is_spaced = whole.mention.form == "span" and " " in whole.mention.text
    is_inside = left.document is whole.document and left.mention.span[1] <= whole.mention.span[1]
    return is_spaced and is_inside

"""Planning the rewriting of paths whose file git saw moved, and of values that changed."""

from collections.abc import Callable, Iterator

from univocal.core.catalogue import STALE_REFERENCE
from univocal.core.errors import UnreadableError
from univocal.engine.accepting.waivers import Waivers
from univocal.facts.model import Leftover
from univocal.facts.stale import leftovers
from univocal.fix.files import Change, FilePlan, Skip, Splice, with_splices
from univocal.project.project import Project


def plan_paths(
    project: Project, is_wanted: Callable[[str], bool], *, unsafe: bool = False
) -> Iterator[FilePlan]:
    waivers = Waivers(project)
    by_path: dict[str, list[Leftover]] = {}
    for left in leftovers(project, list(filter(is_wanted, project.markdown))):
        is_moved = left.gone.kind == "path" and (left.gone.now or left.mended)
        is_carried = unsafe and left.gone.kind in ("value", "url")
        if (is_moved or is_carried) and not waivers.accepts(STALE_REFERENCE, left.mention.place):
            by_path.setdefault(left.mention.document.path, []).append(left)
    return map(_plan, by_path.values())


def _why_it_stays(left: Leftover) -> str:
    return "the units differ" if left.gone.kind == "value" else "another file could be meant"


def _plan(found: list[Leftover]) -> FilePlan:
    first = found[0].mention
    path, content = first.document.path, first.document.content
    mended = [(left.mention, left.mended) for left in found if left.mended]
    skips = [Skip(f.mention.place, _why_it_stays(f)) for f in found if not f.mended]
    try:
        after = with_splices(content, [Splice(*mention.span, new) for mention, new in mended])
    except UnreadableError as error:
        return FilePlan(path, content, content, [], [Skip(first.place, str(error))])
    return FilePlan(path, content, after, [Change(m.place, new) for m, new in mended], skips)

"""Planning the rewriting of links and paths whose file git saw moved."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from univocal.core.catalogue import STALE_REFERENCE
from univocal.engine.accepting.waivers import Waivers
from univocal.facts.model import Leftover
from univocal.facts.stale import leftovers
from univocal.fix.model import NOT_WRITABLE, Change, FilePlan, Skip, Splice, with_splices
from univocal.project.project import Project


def plan_paths(project: Project, is_wanted: Callable[[str], bool]) -> Iterator[FilePlan]:
    waivers = Waivers(project)
    by_path: dict[str, list[Leftover]] = {}
    for left in leftovers(project, list(filter(is_wanted, project.markdown))):
        is_moved = left.gone.kind == "path" and (left.gone.now or left.mended)
        if is_moved and not waivers.accepts(STALE_REFERENCE, left.mention.place):
            by_path.setdefault(left.mention.document.path, []).append(left)
    return map(_plan, by_path.values())


def _plan(found: list[Leftover]) -> FilePlan:
    document = found[0].mention.document
    path, content = document.path, document.content
    mended = [(left, left.mended) for left in found if left.mended is not None]
    skips = [
        Skip(left.mention.place, "another file could be meant") for left in found if not left.mended
    ]
    try:
        after = with_splices(content, [Splice(*left.mention.span, new) for left, new in mended])
    except UnicodeEncodeError:
        why = f"the file's encoding, {document.encoding}, cannot spell the new path"
        return FilePlan(path, content, content, [], [Skip(found[0].mention.place, why)])
    if with_splices(content, []) != content:
        return FilePlan(path, content, content, [], [Skip(found[0].mention.place, NOT_WRITABLE)])
    return FilePlan(
        path, content, after, [Change(left.mention.place, new) for left, new in mended], skips
    )

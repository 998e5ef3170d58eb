"""The mentions of what recent changes took away."""

from collections.abc import Iterable
from functools import cached_property, partial
from importlib import import_module

from univocal.facts.edits import Edit, pending_edits
from univocal.facts.model import Leftover
from univocal.facts.removals import Removals, pending_removals, read_commits
from univocal.markdown.links import anchors
from univocal.project.project import Project
from univocal.repo.git import GitError
from univocal.repo.recent import recent_commits

_MOST_COMMITS = 100
EDITED = ("figures", "addresses", "twins")
"""The kinds that follow a rewritten line, in the pending change alone."""


class Changes:
    """A hook and `--since` judge one change; any other run adds recent commits."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.newest_first: list[Removals] = []
        self.unread_because: str | None = None
        git, options = project.git, project.options
        if git is None or options.change is None or not git.commit(options.change.base):
            return
        if options.hook or options.since:
            self.newest_first.append(pending_removals(git, options.change))
            return
        most = min(project.settings.drift.history_commits, _MOST_COMMITS)
        try:
            self.newest_first.append(pending_removals(git, project.uncommitted))
            read = partial(read_commits, git)
            commits = recent_commits(git, project.cache, "removals", read, "HEAD", most)
            self.newest_first += [Removals._make(record) for _, record in commits]
        except GitError as error:
            lacking = "this partial clone lacks their files, which --since REF fetches"
            self.unread_because = lacking if git.is_partial else str(error)

    @cached_property
    def edits(self) -> list[Edit]:
        return [e for own in self.newest_first[:1] for e in pending_edits(self._project, own)]


def kinds_removed(project: Project) -> list[str]:
    """The modules of `kinds` that have something to look for. Most changes leave none."""
    changes = project.shared(Changes).newest_first
    edits = project.shared(Changes).edits
    has_work = {
        "paths": any(change.moves for change in changes),
        "links": any(_may_break_links(project, change) for change in changes),
        "names": any(change.names for change in changes),
        "prompts": any(change.prompts for change in changes),
        "scripts": any(change.scripts for change in changes),
        "citations": any(
            "spec" in project.roles(page) or project.status(page) == "record"
            for change in changes[:1]
            for page in filter(project.is_markdown, change.pages)
        ),
        "figures": bool(edits),
        "addresses": any("://" in edit.old for edit in edits),
        "twins": bool(edits),
    }
    return [kind for kind, has in has_work.items() if has]


def leftovers(
    project: Project, paths: Iterable[str], kinds: list[str] | None = None
) -> list[Leftover]:
    """In the order of the pages and their text."""
    from univocal.facts.pages import Pages
    from univocal.facts.peers import Peers

    pages, changes = Pages(project, paths), project.shared(Changes).newest_first
    edits = project.shared(Changes).edits
    by_place: dict[tuple[str, tuple[int, int]], Leftover] = {}
    for kind in kinds_removed(project) if kinds is None else kinds:
        stale = import_module(f"univocal.facts.kinds.{kind}").stale
        found = stale(Peers(pages, changes[0], edits)) if kind in EDITED else stale(pages, changes)
        for left in found:  # Several reference links share one definition.
            by_place.setdefault((left.mention.document.path, left.mention.span), left)
    return [by_place[place] for place in sorted(by_place) if place[0] in pages.paths]


def _may_break_links(project: Project, change: Removals) -> bool:
    """For one change, comparing its pages' versions is cheaper than reading every link."""
    for new, old in change.pages.items():
        if change.commit or new != old:
            return True
        now = project.page(new)
        before = now and project.document_at(change.base, old)
        if now and before and now.may_lack_anchors_of(before) and anchors(before) - anchors(now):
            return True
    return False

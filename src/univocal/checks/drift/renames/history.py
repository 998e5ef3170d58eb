"""The edits of this change and of recent commits. A commit is read once, then cached."""

from __future__ import annotations

from typing import Any, NamedTuple

from univocal.checks.drift.renames.edits import DIFF_OPTIONS, Edit, read_edits
from univocal.project.project import MARKDOWN_SUFFIXES, Project
from univocal.repo.git import Git, GitError

# In a repository of mostly code, how far back to look for each commit that touches Markdown.
_SEARCHED_FOR_EACH = 5
_BATCH = 100
_MOST_BYTES = 4_000_000


class Commit(NamedTuple):
    id: str
    """Empty for the change that is not yet committed."""
    subject: str
    edits: list[Edit]


def recent_commits(project: Project) -> list[Commit]:
    """Newest first. With no git, no commit, or objects that a partial clone lacks: fewer."""
    git, most = project.git, project.settings.drift.history_commits
    if git is None:
        return []
    commits = []
    try:
        if not project.revision:
            against = "--cached" if project.options.hook else "HEAD"
            diff = git.run("diff", against, *DIFF_OPTIONS, "--", *_markdown(git))
            commits.append(Commit("", "", list(read_edits(diff.decode(errors="replace")))))
        commits += _committed(project, git, most) if most else []
    except GitError:
        pass
    wanted = {e.path for commit in commits for e in commit.edits}
    paths = {p: p[len(git.prefix) :] for p in wanted if project.is_markdown(p[len(git.prefix) :])}
    return [
        commit._replace(edits=[Edit(paths[e[0]], *e[1:]) for e in commit.edits if e[0] in paths])
        for commit in commits
    ]


def _committed(project: Project, git: Git, most: int) -> list[Commit]:
    # With its parent, because a shallow clone's boundary commit gains one when it is deepened.
    start, searched = project.revision or "HEAD", most * _SEARCHED_FOR_EACH
    listing = git.run("rev-list", "--no-merges", "--parents", f"-{searched}", start, "--")
    names = [name for name in listing.decode().split("\n") if " " in name]
    key = f"renames {project.root} {'past' if project.revision else 'now'}"
    cached = project.cache.get(key) or {}
    stored, known = dict(cached), {}
    commits: list[Commit] = []
    read = 0
    for at, name in enumerate(names):
        if name not in stored:
            stored |= _read(git, [n for n in names[at : at + _BATCH] if n not in stored])
        known[name] = stored[name]
        if stored[name]:
            subject, size, edits = stored[name]
            read += size
            commits.append(Commit(name.partition(" ")[0], subject, [Edit(*edit) for edit in edits]))
        if len(commits) == most or read > _MOST_BYTES:
            break
    if known.keys() - cached.keys():
        project.cache.put(key, known)
    return commits


def _read(git: Git, names: list[str]) -> dict[str, Any]:
    """Plain data for each commit: its subject, size and edits; None if it edits no Markdown."""
    by_id = {name.partition(" ")[0]: name for name in names}
    options = ("--no-walk=unsorted", "--stdin", "--no-notes", "--format=%x00%H %s", *DIFF_OPTIONS)
    log = git.run("log", *options, "--", *_markdown(git), stdin="\n".join(by_id).encode() + b"\n")
    found: dict[str, Any] = dict.fromkeys(names)
    for entry in log.split(b"\0")[1:]:
        first, _, diff = entry.decode(errors="replace").partition("\n")
        commit, _, subject = first.partition(" ")
        if commit in by_id:
            found[by_id[commit]] = (
                subject[:200],
                len(diff),
                [tuple(edit) for edit in read_edits(diff)],
            )
    return found


def _markdown(git: Git) -> list[str]:
    return [f":(icase){git.prefix}*{suffix}" for suffix in MARKDOWN_SUFFIXES]

"""The changes that a run answers for. A commit is read once, then cached."""

from __future__ import annotations

from typing import Any

from univocal.facts.steps import Step, committed_steps, pending_step
from univocal.project.project import Project
from univocal.repo.change import change_since
from univocal.repo.git import Git, GitError
from univocal.repo.history import commits_with_parents

MOST_COMMITS = 100
_BATCH = 25
_MOST_BYTES = 4_000_000


class Recent:
    """A hook and `--since` judge one change; any other run adds recent commits."""

    def __init__(self, project: Project) -> None:
        self.steps: list[Step] = []
        """Newest first."""
        self.unread_because: str | None = None
        git, options = project.git, project.options
        if git is None or options.change is None or not git.commit(options.change.base):
            return
        if options.hook or options.since:
            self.steps.append(pending_step(git, options.change))
            return
        try:
            self.steps.append(pending_step(git, change_since("HEAD")))
            self.steps += _committed(project, git)
        except GitError as error:
            lacking = "this partial clone lacks their files, which --since REF fetches"
            self.unread_because = lacking if git.is_partial else str(error)


def _committed(project: Project, git: Git) -> list[Step]:
    most = min(project.settings.drift.history_commits, MOST_COMMITS)
    commits = [line.partition(" ")[0] for line in commits_with_parents(git, "HEAD", most)]
    key = f"steps {project.root}"
    cached: dict[str, Any] = project.cache.get(key) or {}
    stored, steps, read = dict(cached), [], 0
    for at, commit in enumerate(commits):
        if commit not in stored:
            unread = [other for other in commits[at : at + _BATCH] if other not in stored]
            stored |= {step.commit: tuple(step) for step in committed_steps(git, unread)}
        steps.append(Step._make(stored[commit]))
        if (read := read + steps[-1].size) > _MOST_BYTES:
            break
    if len(stored) > len(cached):
        project.cache.put(key, {commit: stored[commit] for commit in commits if commit in stored})
    return steps

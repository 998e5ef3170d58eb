"""The words that this change and recent commits replaced."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from univocal.checks.drift.renames.edits import Edit, read_edits
from univocal.project.project import Project
from univocal.repo import history
from univocal.repo.git import Git, GitError
from univocal.repo.recent import recent_commits
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_WORD_DIFF = "--word-diff=porcelain"
# In a repository of mostly code, how far back to look for each commit that touches Markdown.
_SEARCHED_FOR_EACH = 5


class Commit(NamedTuple):
    id: str
    """Empty for the change that is not yet committed."""
    subject: str
    edits: list[Edit]


def commits_of(project: Project, *, with_pending: bool) -> list[Commit]:
    """Newest first. With no git, no commit, or objects that a partial clone lacks: fewer."""
    git, most = project.git, project.settings.drift.history_commits
    if git is None:
        return []
    commits = [Commit("", "", [])]
    with suppress(GitError):
        if with_pending and not project.revision:
            base = "--cached" if project.options.hook else "HEAD"
            commits[0].edits.extend(
                read_edits(history.pending_patch(git, base, _all(git), _WORD_DIFF))
            )
        start, searched = project.revision or "HEAD", most * _SEARCHED_FOR_EACH
        past = recent_commits(git, project.cache, "renames", partial(_read, git), start, searched)
        for commit, (subject, edits) in islice(past, most):
            commits.append(Commit(commit, subject, list(map(Edit._make, edits))))
    wanted = set(filter(project.is_markdown, {e.path for commit in commits for e in commit.edits}))
    return [c._replace(edits=[edit for edit in c.edits if edit.path in wanted]) for c in commits]


def _read(git: Git, commits: list[str]) -> dict[str, tuple[int, Any]]:
    # A file that is added or deleted replaces no word, and its text is most of a patch.
    options = ("--no-walk=unsorted", "--diff-filter=MR", _WORD_DIFF)
    return {
        patch.commit: (
            sum(len(hunk) for file in patch.files for hunk in file.hunks),
            (patch.subject[:200], list(map(tuple, read_edits(patch)))),
        )
        for patch in history.patches(git, commits, _all(git), *options)
    }


def _all(git: Git) -> list[str]:
    return history.files_like(git, [""], MARKDOWN_SUFFIXES)

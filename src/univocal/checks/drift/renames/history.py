"""The words that this change and recent commits replaced."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from univocal.checks.drift.renames.edits import Commit, Edit, read_edits
from univocal.project.project import Project
from univocal.repo import history
from univocal.repo.git import Git, GitError
from univocal.repo.recent import recent_commits
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_WORD_DIFF = "--word-diff=porcelain"
# In a repository of mostly code, how far back to look for each commit that touches Markdown.
_SEARCHED_FOR_EACH = 5


def recent_edits(project: Project, *, with_pending: bool) -> list[Edit]:
    """Newest first. With no git, no commit, or objects that a partial clone lacks: fewer."""
    git, most = project.git, project.settings.drift.history_commits
    if git is None:
        return []
    edits: list[Edit] = []
    with suppress(GitError):
        if with_pending and not project.revision:
            base = "--cached" if project.options.hook else "HEAD"
            edits += read_edits(history.pending_patch(git, base, _all(git), _WORD_DIFF))
        start, searched = project.revision or "HEAD", most * _SEARCHED_FOR_EACH
        past = recent_commits(git, project.cache, "renames", partial(_read, git), start, searched)
        for age, (name, (subject, own)) in enumerate(islice(past, most), 1):
            commit = Commit(age, name, subject)
            edits += (Edit._make((*fields, commit)) for fields in own)
    wanted = set(filter(project.is_markdown, {edit.path for edit in edits}))
    return [edit for edit in edits if edit.path in wanted]


def _read(git: Git, commits: list[str]) -> dict[str, tuple[int, Any]]:
    # A file that is added or deleted replaces no word, and its text is most of a patch.
    options = ("--no-walk=unsorted", "--diff-filter=MR", _WORD_DIFF)
    return {
        patch.commit: (
            sum(len(hunk) for file in patch.files for hunk in file.hunks),
            (patch.subject[:200], [edit[:-1] for edit in read_edits(patch)]),
        )
        for patch in history.patches(git, commits, _all(git), *options)
    }


def _all(git: Git) -> list[str]:
    return history.files_like(git, [""], MARKDOWN_SUFFIXES)

"""Which change a run judges. It comes from git, never from the files that a hook is given."""

import os
from typing import NamedTuple

from univocal.core.errors import UnivocalError
from univocal.repo.git import Git


class Change(NamedTuple):
    base: str
    """The commit that it starts from. Before the first commit, it names none."""
    span: str
    """How `git diff` names it."""
    tip: str | None = None
    """The commit that it ends at; None while it is not committed."""


STAGED = Change("HEAD", "--cached")


def change_of_hook(git: Git) -> Change:
    """The range that pre-commit names, or else the index against HEAD."""
    start, end = map(os.environ.get, ("PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"))
    if start and end:
        first, tip = _commit(git, start), _commit(git, end)
        # Unrelated histories are compared whole, as pre-commit does.
        return change_since(git.ask("merge-base", first, tip) or first, tip)
    # A push that includes the first commit has no range.
    if pushed := os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        empty_tree = git.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        return change_since(empty_tree, _commit(git, pushed))
    return STAGED


def change_since(base: str, tip: str | None = None) -> Change:
    """Up to `tip`, or to the work tree."""
    return Change(base, f"{base}..{tip}" if tip else base, tip)


def _commit(git: Git, ref: str) -> str:
    if commit := git.commit(ref):
        return commit
    raise UnivocalError(f"pre-commit names {ref}, but git knows no such commit or branch here")

"""Finding the commit that `--since` compares with, and what has moved since."""

from collections import Counter

from univocal.core.errors import UnivocalError
from univocal.repo.git import Git

_DEEPEN = (
    "the checkout is too shallow: give actions/checkout 'fetch-depth: 0', "
    "or run 'git fetch --unshallow'"
)


def merge_base(git: Git | None, ref: str) -> str:
    if git is None:
        raise UnivocalError("--since needs a git repository")
    # A CI checkout has the base branch only as the remote's.
    commit = git.commit(ref) or git.commit(f"origin/{ref}")
    base = commit and git.ask("merge-base", commit, "HEAD")
    if base:
        return base
    cause = "it shares no history with HEAD" if commit else "git knows no such commit or branch"
    if git.ask("rev-parse", "--is-shallow-repository") == "true":
        raise UnivocalError(f"--since {ref}: {cause} here; {_DEEPEN}")
    raise UnivocalError(f"--since {ref}: {cause}")


def former_folder(git: Git, commit: str, folder: str) -> str:
    """The folder that most of `folder/` was moved from since `commit`, or nothing."""
    options = ("--name-status", "-z", "--find-renames", "--diff-filter=R", "--no-relative")
    fields, inside = git.fields("diff", *options, commit, "--"), git.prefix + folder
    origins = Counter(
        old[len(git.prefix) : -len(below)]
        for old, new in zip(fields[1::3], fields[2::3], strict=True)
        if new.startswith(inside)
        and old.startswith(git.prefix)
        and old.endswith(below := new[len(inside) - 1 :])
    )
    return max(origins, key=origins.__getitem__, default="")

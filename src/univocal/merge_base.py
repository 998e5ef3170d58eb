"""Finding the commit that `--since` compares with."""

from univocal.errors import UnivocalError
from univocal.git import Git

_DEEPEN = (
    "the checkout is too shallow: give actions/checkout 'fetch-depth: 0', "
    "or run 'git fetch --unshallow'"
)


def merge_base(git: Git | None, ref: str) -> str:
    if git is None:
        raise UnivocalError("--since needs a git repository")
    # A CI checkout has the base branch only as the remote's.
    commit = _commit(git, ref) or _commit(git, f"origin/{ref}")
    base = commit and git.ask("merge-base", commit, "HEAD")
    if base:
        return base
    cause = "it shares no history with HEAD" if commit else "git knows no such commit or branch"
    if git.ask("rev-parse", "--is-shallow-repository") == "true":
        raise UnivocalError(f"--since {ref}: {cause} here; {_DEEPEN}")
    raise UnivocalError(f"--since {ref}: {cause}")


def _commit(git: Git, ref: str) -> str | None:
    return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

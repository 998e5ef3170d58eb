"""The pre-commit hooks. They start on every commit, so they import nothing until there is work."""

import sys

from univocal.repo.git import GitError, find_repository
from univocal.repo.history import changed_paths


def drift(arguments: list[str] | None = None) -> int:
    return _run("drift", arguments)


def vocab(arguments: list[str] | None = None) -> int:
    return _run("vocab", arguments)


def audit(arguments: list[str] | None = None) -> int:
    return _run("audit", arguments)


def _run(check: str, arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments and _deletes_nothing():
        return 0
    from univocal.cli.main import run_hook

    return run_hook(check, arguments)


def _deletes_nothing() -> bool:
    try:
        git = find_repository(".")
        return git is None or not changed_paths(git, kinds="D")
    except GitError:
        return False  # The full run reports it.

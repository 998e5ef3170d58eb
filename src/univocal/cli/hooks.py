"""The pre-commit hooks. They start on every commit, so they import nothing until there is work."""

import os
import re
import sys

from univocal.core.errors import UnivocalError
from univocal.repo.change import change_of_hook
from univocal.repo.git import find_repository
from univocal.repo.history import edits

# Ours, or those of a site generator or a spec framework, which say how the text is read.
_TEXT_OR_SETTINGS = re.compile(r"(^|/)\.|\.(md\w*|markdown|toml|ya?ml|json|config\.\w+)$", re.I)


def drift(arguments: list[str] | None = None) -> int:
    return _run("drift", arguments)


def vocab(arguments: list[str] | None = None) -> int:
    return _run("vocab", arguments)


def audit(arguments: list[str] | None = None) -> int:
    return _run("audit", arguments)


def _run(check: str, arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments and not has_work(check):
        return 0
    from univocal.cli.main import run_hook

    return run_hook(check, arguments)


def has_work(check: str) -> bool:
    """Whether a change that names no file can still matter to the check."""
    try:
        git = find_repository(".")
        if git is None:
            return False
        change = change_of_hook(git)
        if check == "drift":
            from univocal.facts.removals import may_leave_text_behind

            return may_leave_text_behind(git, change)
        touched = edits(git, change.span)
        is_code = all(touched.values()) and not any(map(_TEXT_OR_SETTINGS.search, touched))
        return not is_code or any(map(_heeds_code, (".univocal.toml", "pyproject.toml")))
    except (UnivocalError, OSError):
        return True  # The full run reports it.


def _heeds_code(settings: str) -> bool:
    """The file may raise `dead-reference`, or be a symlink to a file of any name."""
    if os.path.islink(settings) or not os.path.isfile(settings):
        return os.path.islink(settings)
    with open(settings, "rb") as file:
        return re.search(rb"dead-reference\W+(?:critical|warning)", file.read()) is not None

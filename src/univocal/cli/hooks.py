"""The pre-commit hooks. They start on every commit, so they import nothing until there is work."""

import re
import sys

from univocal.core.errors import UnivocalError
from univocal.repo.change import change_of_hook
from univocal.repo.git import find_repository
from univocal.repo.history import Edit, edits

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
            from univocal.facts.glance import may_leave_text_behind

            return may_leave_text_behind(git, change)
        return not all(map(_is_code, edits(git, change.span)))
    except UnivocalError:
        return True  # The full run reports it.


def _is_code(edit: Edit) -> bool:
    return edit.leaves_plain_file and not _TEXT_OR_SETTINGS.search(edit.path)

"""The pre-commit hooks. They start on every commit, so they import nothing until there is work."""

import os
import re
import sys
from functools import partial

from univocal.core.errors import UnivocalError
from univocal.repo.change import Change, change_of_hook
from univocal.repo.git import Git, find_repository
from univocal.repo.history import changed_paths, files_like, holds_any, pending_patch
from univocal.repo.suffixes import MARKDOWN_SUFFIXES, may_be_settings

# What a page could repeat of a line of code: a constant, a key, a figure, a route or a quoted name.
_REPEATABLE = (
    r"\b[A-Z][A-Z\d]*_[A-Z\d_]+|\b\w{4,}(?=[\w :]{0,20}[:=] *[\d\"'])|\b\d{2,}\b"
    r"|(?<=[\"'`/])[A-Za-z][\w-]{2,}(?=[\"'`/])"
)
_MOST_WORDS = 200


def _run(check: str, arguments: list[str] | None = None) -> int:
    if not (sys.argv[1:] if arguments is None else arguments) and not has_work(check):
        return 0
    from univocal.cli.main import main

    return main(arguments, hook=check)


drift, vocab, audit = partial(_run, "drift"), partial(_run, "vocab"), partial(_run, "audit")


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
        touched = changed_paths(git, change.span)
        is_text = (may_be_settings(p) or p.lower().endswith(MARKDOWN_SUFFIXES) for p in touched)
        if any(is_text) or not all(touched.values()) or os.path.islink(".univocal.toml"):
            return True
        return bool(touched) and _may_change_a_fact(git, change)
    except (UnivocalError, OSError):
        return True  # The full run reports it.


def _may_change_a_fact(git: Git, change: Change) -> bool:
    hunks = (hunk for file in pending_patch(git, change.span, []).files for hunk in file.hunks)
    removed = "\n".join(line for hunk in hunks for line in re.findall(r"(?m)^-.*", hunk))
    words = sorted(set(re.findall(_REPEATABLE, removed, re.A)))
    pages = files_like(git, [""], MARKDOWN_SUFFIXES)
    return bool(words) and (len(words) > _MOST_WORDS or holds_any(git, change.tip, words, pages))

"""A quick answer for a commit of code: can it have left any Markdown behind?"""

import os
import posixpath
import re
from collections.abc import Iterator

from univocal.facts.steps import Step, pending_step
from univocal.repo.change import Change
from univocal.repo.git import Git
from univocal.repo.history import files_like, holds_any
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

# Git's search slows with each word, and past this many the full run is quicker.
_MOST_WORDS = 200


def may_leave_text_behind(git: Git, change: Change) -> bool:
    if not git.commit(change.base):
        return False
    step = pending_step(git, change)
    words = sorted(set(_words(git, step)))
    is_plain = all(re.fullmatch(r"[\w.:@-]+", word, re.A) for word in words)
    if step.pages or len(words) > _MOST_WORDS or not is_plain:
        return True
    return bool(words) and holds_any(
        git, change.tip, words, files_like(git, [""], MARKDOWN_SUFFIXES)
    )


def _words(git: Git, step: Step) -> Iterator[str]:
    yield from step.names
    yield from (name for _, name in step.scripts)
    for path in step.moves:
        name = posixpath.basename(path)
        yield posixpath.splitext(name)[0] if name.lower().endswith(MARKDOWN_SUFFIXES) else name
        while (path := posixpath.dirname(path)) and not os.path.isdir(f"{git.top}/{path}"):
            yield posixpath.basename(path)

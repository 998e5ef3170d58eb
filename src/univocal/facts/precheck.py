"""A quick answer for a commit of code: can it have left any Markdown behind?"""

import os
import posixpath
import re

from univocal.facts.removals import pending_removals
from univocal.repo.change import Change
from univocal.repo.git import Git
from univocal.repo.history import files_like, holds_any
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

# Git's search slows with each word, and past this many the full run is quicker.
_MOST_WORDS = 200


def may_leave_text_behind(git: Git, change: Change) -> bool:
    if not git.commit(change.base):
        return False
    removals = pending_removals(git, change)
    words = {*removals.names, *(name for _, name in removals.scripts)}
    for path in removals.moves:
        name = posixpath.basename(path)
        words.add(posixpath.splitext(name)[0] if name.lower().endswith(MARKDOWN_SUFFIXES) else name)
        while (path := posixpath.dirname(path)) and not os.path.isdir(f"{git.top}/{path}"):
            words.add(posixpath.basename(path))
    is_plain = all(re.fullmatch(r"[\w.:@-]+", word, re.A) for word in words)
    if removals.pages or len(words) > _MOST_WORDS or not is_plain:
        return True
    pages = files_like(git, [""], MARKDOWN_SUFFIXES)
    return bool(words) and holds_any(git, change.tip, sorted(words), pages)

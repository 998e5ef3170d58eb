"""What one change takes away, as its diff alone shows. The tree may still hold any of it."""

import os
import posixpath
import re
from collections import Counter
from typing import Any, NamedTuple

from univocal.core.patterns import lazy
from univocal.repo import history
from univocal.repo.change import Change
from univocal.repo.git import Git
from univocal.repo.history import FileDiff, Touch
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

PROMPT = lazy(r"(?:^|/)(?:(?:commands|agents|prompts)/.*|SKILL)\.md$")
_SLASH_COMMAND = lazy(r"(?:^|/)(?:\.\w+/commands/(.+)|\.github/prompts/(.+)\.prompt)\.md$")
_PROMPT_NAME = lazy(r"""(?m)^([-+])name: *["']?([\w:.-]+)["']?\s*$""")
_MOST_NAMED_FILES = 200
# Git's search slows with each word, and past this many the full run is quicker.
_MOST_WORDS = 200


class Removals(NamedTuple):
    commit: str
    """Empty for the change that the run judges."""
    base: str
    moves: dict[str, str]
    """Where each file went; "" if it was deleted."""
    guessed: set[str]
    """Those of them that were equal, so that git cannot tell which went where."""
    pages: dict[str, str]
    """The Markdown files that it edits or moves, each with the path that it had."""
    names: dict[str, tuple[str, str, str]]
    """Each with its file, its successor or nothing, and "field" or "quoted" if it was only that."""
    scripts: dict[tuple[str, str], tuple[str, str]]
    """By runner and name: the file that declared it, and what it ran."""
    prompts: dict[str, tuple[str, str]]
    """The names of agents, skills and slash commands, each with its old page and its successor."""


def pending_removals(git: Git, change: Change) -> Removals:
    touches, files = history.touches(git, change.span), []
    if pathspecs := _code_among(git, touches):
        files = history.pending_patch(git, change.span, pathspecs, history.WHOLE_FILES_TOO).files
    return _removals(git, "", change.base, touches, files)


def read_commits(git: Git, commits: list[str]) -> dict[str, tuple[int, tuple[Any, ...]]]:
    """For `recent_commits`: the size of each one's patch, and its removals as a plain tuple."""
    touches, files, found = history.touches_by_commit(git, commits), {}, {}
    if pathspecs := _code_among(git, [touch for own in touches.values() for touch in own]):
        options = ("--no-walk=unsorted", history.WHOLE_FILES_TOO)
        files = {p.commit: p.files for p in history.patches(git, commits, pathspecs, *options)}
    for commit, own in touches.items():
        diffs = files.get(commit, [])
        size = sum(len(hunk) for file in diffs for hunk in file.hunks)
        found[commit] = size, tuple(_removals(git, commit, f"{commit}^", own, diffs))
    return found


def may_leave_text_behind(git: Git, change: Change) -> bool:
    """A quick answer for a commit of code, which spares most of them the full run."""
    if not git.commit(change.base):
        return False
    removals = pending_removals(git, change)
    words = {*removals.names, *(name for _, name in removals.scripts)}
    for path in removals.moves:
        name = posixpath.basename(path)
        words.add(posixpath.splitext(name)[0] if _is_page(name) else name)
        while (path := posixpath.dirname(path)) and not os.path.isdir(f"{git.top}/{path}"):
            words.add(posixpath.basename(path))
    is_plain = all(re.fullmatch(r"[\w.:@-]+", word, re.A) for word in words)
    if removals.pages or removals.prompts or len(words) > _MOST_WORDS or not is_plain:
        return True
    pages = history.files_like(git, [""], MARKDOWN_SUFFIXES)
    return bool(words) and history.holds_any(git, change.tip, sorted(words), pages)


def slash_name(path: str) -> str:
    """What a user types after the slash to run this page, if it is a command."""
    found = _SLASH_COMMAND.search(path)
    return (found[1] or found[2]).replace("/", ":") if found else ""


def _is_page(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def _code_among(git: Git, touches: list[Touch]) -> list[str]:
    """Pathspecs that cover it. They go by suffix where they can, as a command line is short."""
    touched = sorted({path for touch in touches for path in touch[:2] if path})
    prompts = [f":(literal){git.prefix}{p}" for p in touched if PROMPT.search(p)]
    del prompts[_MOST_NAMED_FILES:]
    if not (paths := {path for path in touched if not _is_page(path)}):
        return prompts
    from univocal.facts.files import defines_names, is_source, runner_of

    paths = {path for path in paths if defines_names(path) or runner_of(path)}
    suffixes = sorted({posixpath.splitext(path)[1] for path in paths if is_source(path)})
    others = sorted(path for path in paths if not is_source(path))[:_MOST_NAMED_FILES]
    named = [f":(literal){git.prefix}{path}" for path in others]
    return history.files_like(git, [""], suffixes) + named + prompts


def _removals(
    git: Git, commit: str, base: str, touches: list[Touch], files: list[FileDiff]
) -> Removals:
    former = {new: old for old, new, _ in touches if new}
    moved = [touch for touch in touches if touch.old != touch.new]
    copies = Counter(touch.blob for touch in moved)
    guessed = {touch.old for touch in moved if copies[touch.blob] > 1}
    pages = {new: old for new, old in former.items() if _is_page(new)}
    moves = {old: new for old, new, _ in moved}
    prompts = {slash_name(old): (old, slash_name(new)) for old, new in moves.items()}
    for path, hunks in (file for file in files if _is_page(file.path)):
        signed = dict(reversed(_PROMPT_NAME.findall("".join(hunks))))
        if signed.get("-") != signed.get("+"):
            prompts[signed.get("-", "")] = former.get(path, path), signed.get("+", "")
    prompts.pop("", None)
    found = Removals(commit, base, moves, guessed, pages, {}, {}, prompts)
    files = [file for file in files if not _is_page(file.path)]
    if files:  # Imported here, as an edit of Markdown needs none of it.
        from univocal.facts.definitions import removed_names
        from univocal.facts.files import is_aside, runner_of

        found.names.update(removed_names(files))
        for path, hunks in files:
            if (runner := runner_of(path)) and not is_aside(path):
                from univocal.facts.runners import removed_scripts

                before = history.content_at(git, base, former.get(path, path)) or b""
                for name, body in removed_scripts(runner, before, hunks).items():
                    found.scripts[runner, name] = path, body
    return found

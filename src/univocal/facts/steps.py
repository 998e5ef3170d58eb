"""What one change takes away, as its diff alone shows. The tree may still hold any of it."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from univocal.facts.definitions import added_names, removed_names
from univocal.facts.files import defines_names, is_aside, is_source
from univocal.facts.scripts import ANY, runner_of, scripts_in
from univocal.repo import history
from univocal.repo.change import Change
from univocal.repo.git import Git
from univocal.repo.history import FileDiff, Touch
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_MOST_NAMED_FILES = 200


class Step(NamedTuple):
    """It is plain data, for the cache."""

    commit: str
    """Empty for the change that the run judges."""
    base: str
    moves: dict[str, str]
    """Where each file went; "" if it was deleted."""
    pages: dict[str, str]
    """The Markdown files that it edits or moves, each with the path that it had."""
    names: dict[str, tuple[str, str, bool]]
    """Each with the file that defined it, its successor or nothing, and whether it was a field."""
    scripts: dict[tuple[str, str], tuple[str, str]]
    """By runner and name: the file that declared it, and what it ran."""
    size: int


def pending_step(git: Git, change: Change) -> Step:
    touches = history.touches(git, change.span)
    files = []
    if pathspecs := _code_among(git, touches):
        files = history.pending_patch(git, change.span, pathspecs, history.WHOLE_FILES_TOO).files
    return _step(git, "", change.base, touches, files)


def committed_steps(git: Git, commits: list[str]) -> list[Step]:
    touches = history.touches_by_commit(git, commits)
    files = {}
    if pathspecs := _code_among(git, [touch for own in touches.values() for touch in own]):
        options = ("--no-walk=unsorted", history.WHOLE_FILES_TOO)
        files = {p.commit: p.files for p in history.patches(git, commits, pathspecs, *options)}
    return [_step(git, c, f"{c}^", touches.get(c, []), files.get(c, [])) for c in commits]


def _code_among(git: Git, touches: list[Touch]) -> list[str]:
    """Pathspecs that cover it. They go by suffix where they can, as a command line is short."""
    paths = {path for touch in touches for path in touch if defines_names(path) or runner_of(path)}
    suffixes = sorted({posixpath.splitext(path)[1] for path in paths if is_source(path)})
    others = sorted(path for path in paths if not is_source(path))[:_MOST_NAMED_FILES]
    return history.files_like(git, [""], suffixes) + [f":(literal){git.prefix}{p}" for p in others]


def _step(git: Git, commit: str, base: str, touches: list[Touch], files: list[FileDiff]) -> Step:
    former = {new: old for old, new in touches if new}
    defining = [file for file in files if defines_names(file.path)]
    added = added_names(hunk for file in defining for hunk in file.hunks)
    names = {
        name: (file.path, now, is_field)
        for file in defining
        for name, now, is_field in removed_names(
            file.hunks, added, is_program=_is_program(file.path)
        )
    }
    scripts = {
        (runner, name): (file.path, body)
        for file in files
        if (runner := runner_of(file.path)) and not is_aside(file.path)
        for name, body in _touched_scripts(git, base, runner, former.get(file.path), file)
    }
    return Step(
        commit,
        base,
        moves={old: new for old, new in touches if old != new},
        pages={new: old for new, old in former.items() if new.lower().endswith(MARKDOWN_SUFFIXES)},
        names=names,
        scripts=scripts,
        size=sum(len(hunk) for file in files for hunk in file.hunks),
    )


def _is_program(path: str) -> bool:
    name = posixpath.basename(path)
    return is_source(path) or ("." not in name and name != "Dockerfile")


def _touched_scripts(
    git: Git, base: str, runner: str, former: str | None, file: FileDiff
) -> Iterator[tuple[str, str]]:
    lines = (line for hunk in file.hunks for line in hunk.split("\n"))
    removed = "\n".join(line for line in lines if line.startswith("-"))
    if removed and (content := history.content_at(git, base, former or file.path)):
        declared = scripts_in(runner, content)
        yield from ((n, body) for n, body in declared.items() if n != ANY and n in removed)

"""What git remembers about the knowledge base and the code. With no git, nothing."""

from __future__ import annotations

import datetime
import os
import posixpath
import re
from collections.abc import Iterator

from univocal.project.project import Project
from univocal.repo.git import Git, GitError

_MOST_COMMITS = 300
_PATCH = ("-U0", "-w", "-M", "--ignore-blank-lines", "--diff-filter=MR", "--no-color")
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-relative", "--src-prefix=a/", "--dst-prefix=b/")
_DATE_LINE = re.compile(r"\W*(?:last[-_ ]?(?:updated|modified|mod)|updated)\W*[:=]", re.I)


def last_edits(project: Project, paths: list[str]) -> dict[str, datetime.date]:
    """The day on which the words of each file last changed, up to today.

    Adding a file is no edit, and at a shallow clone's boundary every file looks added.
    """
    git, today = project.git, project.options.today
    if git is None or not paths or git.commit("HEAD") is None:
        return {}
    folders = sorted({git.prefix + posixpath.dirname(path) for path in paths})
    where = [f":(literal){folder}" if folder else "*.md" for folder in folders[:200]]
    try:
        options = (*_PATCH, *_PLAIN, "--", *where)
        staged = b"" if project.revision else git.run("diff", "--cached", *options)
        start = project.revision or "HEAD"
        log = git.run("log", f"-{_MOST_COMMITS}", "--format=%x00%as", "-p", start, *options)
    except GitError:
        return {}  # A partial clone lacks the old contents.
    edits: dict[str, datetime.date] = {}
    for commit in [today.isoformat().encode() + b"\n" + staged, *log.split(b"\0")[1:]]:
        day = datetime.date.fromisoformat(commit[:10].decode())
        for path in _edited_files(commit.decode(errors="replace")) if day <= today else ():
            edits.setdefault(path.removeprefix(git.prefix), day)
    return edits


def former_paths(project: Project) -> dict[str, str]:
    """Each path that recent commits or the index took away, and where it went, or nothing."""
    git = project.git
    if git is None:
        return {}
    options = ("-M", "-l200", "--diff-filter=DR", "--name-status", "-z", "--no-relative")
    try:
        fields = [] if project.revision else git.fields("diff", "--cached", *options)
        start = project.revision or "HEAD"
        fields += git.fields("log", f"-{_MOST_COMMITS}", "--format=", *options, start, "--")
    except GitError:
        return {}
    moves: dict[str, str] = {}
    names = (name.removeprefix(git.prefix) for name in fields)
    for status in names:
        old = next(names, "")
        moves.setdefault(old, next(names, "") if status.strip().startswith("R") else "")
    return moves


def ignored_paths(git: Git | None, paths: list[str]) -> set[str]:
    """Those of `paths` that git ignores, which are built or local rather than gone."""
    if git is None or not paths:
        return set()
    request = os.fsencode("".join(f"{git.prefix}{path}\0" for path in paths))
    try:
        answer = os.fsdecode(git.run("check-ignore", "-z", "--stdin", stdin=request))
    except GitError:
        return set()  # It exits 1 when none is ignored.
    return {path.removeprefix(git.prefix) for path in answer.split("\0")}


def _edited_files(patch: str) -> Iterator[str]:
    for section in patch.split("\ndiff --git ")[1:]:
        header, _, hunks = section.partition("\n@@")
        lines = [line for line in hunks.split("\n") if not _DATE_LINE.match(line)]
        removed, added = (
            [word for line in lines if line.startswith(sign) for word in line[1:].split()]
            for sign in "-+"
        )
        if removed != added:
            yield header.rpartition("\n+++ b/")[2].rstrip("\t")

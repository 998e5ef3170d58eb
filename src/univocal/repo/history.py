"""What changed, and what came before. Nothing else asks git for a diff or a log.

Paths in and out are relative to the project's root. A partial clone fetches nothing for a log,
which would download its past one commit at a time.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from posixpath import basename
from typing import NamedTuple

from univocal.core.errors import UnivocalError
from univocal.core.patterns import lazy
from univocal.repo.git import Git

_DEEPEN = (
    "the checkout is too shallow: give actions/checkout 'fetch-depth: 0', "
    "or run 'git fetch --unshallow'"
)
# The user's git settings must not change what a patch looks like.
_PATCH = (
    *("-p", "-U0", "-M", "-l100", "--diff-filter=MR", "--diff-algorithm=myers", "--no-color"),
    *("--no-ext-diff", "--no-textconv", "--no-relative", "--src-prefix=a/", "--dst-prefix=b/"),
    "--text",  # Also where .gitattributes says `-diff`.
)
_TOUCHES = ("-M", "--diff-filter=DMRT", "--raw", "--no-abbrev", "-z", "--no-relative")
WHOLE_FILES_TOO = "--diff-filter=AD"
# Git pairs any two empty files as a move. These are their ids, under SHA-1 and SHA-256.
_EMPTY_FILE = ("e69de29bb2d1d6434b8b29ae775ad8c2", "473a0f4c3be8a93681a267e3b1e9a7dc")
# No line of a file can look like this: a patch starts each with a sign or a space.
_COMMIT = lazy(r"^commit (\w+) (\S*) (.*)\n", re.M)


class Touch(NamedTuple):
    """What a change does to a file that was there before it."""

    old: str
    new: str
    """Empty if it was deleted."""
    blob: str
    """The id of its old content."""


class FileDiff(NamedTuple):
    path: str
    hunks: list[str]
    """Each without its `@@` line."""


class Patch(NamedTuple):
    """How one commit edits files. By default, adding or deleting a file is no edit."""

    commit: str
    """Empty for the change that is not yet committed, which has no day or subject either."""
    day: str
    subject: str
    files: list[FileDiff]


def changed_paths(git: Git, span: str = "--cached", *, kinds: str = "ADMT") -> dict[str, bool]:
    """Each with whether it ends as a plain file: not deleted, a symlink or a module."""
    options = ("--raw", "-z", "--no-renames", "--no-relative", f"--diff-filter={kinds}")
    fields = git.fields("diff", *options, span, "--")
    return {
        path.removeprefix(git.prefix): facts.split()[1].startswith("100")
        for facts, path in zip(fields[::2], fields[1::2], strict=True)
        if path.startswith(git.prefix)
    }


def content_at(git: Git, commit: str, path: str) -> bytes | None:
    return git.blobs([f"{commit}:{git.prefix}{path}"])[0]


def merge_base(git: Git | None, ref: str, tip: str | None = None) -> str:
    """The commit that `--since` compares with."""
    if git is None:
        raise UnivocalError("--since needs a git repository")
    # A CI checkout has the base branch only as the remote's.
    commit = git.commit(ref) or git.commit(f"origin/{ref}")
    base = commit and git.ask("merge-base", commit, tip or "HEAD")
    if base:
        return base
    cause = "it shares no history with HEAD" if commit else "git knows no such commit or branch"
    if git.ask("rev-parse", "--is-shallow-repository") == "true":
        raise UnivocalError(f"--since {ref}: {cause} here; {_DEEPEN}")
    raise UnivocalError(f"--since {ref}: {cause}")


def commits_with_parents(git: Git, start: str, most: int) -> list[str]:
    """`ID PARENT`, newest first. Merges, and commits whose parent is not here, are left out."""
    listing = git.run("rev-list", "--no-merges", "--parents", f"-{most}", start, "--")
    return [line for line in listing.decode().split("\n") if " " in line]


def moves_against(git: Git, base: str) -> dict[str, str]:
    """Where each file went that is gone since a commit, or `--cached`; "" if it was deleted."""
    return {old: new for old, new, _ in touches(git, base) if old != new}


def touches(git: Git, span: str) -> list[Touch]:
    return _read_touches(git, git.fields("diff", *_TOUCHES, span, "--")).get("", [])


def touches_by_commit(git: Git, commits: list[str]) -> dict[str, list[Touch]]:
    form = ("--format=%H", "--no-notes", "-l200", "--no-walk=unsorted")
    return _read_touches(git, git.fields("log", *form, *_TOUCHES, *commits, "--", fetch=False))


def files_like(git: Git, folders: Iterable[str], suffixes: Sequence[str]) -> list[str]:
    """Pathspecs for the files of these types below these folders. Any other may be binary."""
    starts = (re.sub(r"[][*?\\]", r"\\\g<0>", git.prefix + folder) for folder in folders)
    return [f":(icase){start}*{suffix}" for start in starts for suffix in suffixes]


def holds_any(git: Git, commit: str | None, words: list[str], pathspecs: list[str]) -> bool:
    """Whether such a file of the commit, or of the index, may hold one of these ASCII words."""
    where = (commit or "--cached", "--", *pathspecs)

    def search(*options: str) -> str | None:
        return git.ask("grep", "-l", "--no-textconv", *options, *where)

    if search("-F", "--text", *(argument for word in words for argument in ("-e", word))):
        return True
    # Git cannot search UTF-16, and takes it for binary.
    return search("--text", "-e", "") != search("-I", "-e", "")


def pending_patch(git: Git, base: str, pathspecs: list[str], *options: str) -> Patch:
    """The edits since a commit, or with `--cached` those that are staged."""
    diff = git.run("diff", base, *_PATCH, *options, "--", *pathspecs).decode(errors="replace")
    return Patch("", "", "", list(_file_diffs(git, f"\n{diff}")))


def patches(git: Git, commits: list[str], pathspecs: list[str], *options: str) -> Iterator[Patch]:
    """Those of the commits that edit such files. `options` go to `git log`."""
    form = ("--stdin", "--no-notes", "--format=commit %H %as %s")
    request = os.fsencode("".join(f"{commit}\n" for commit in commits))
    log = git.run("log", *form, *_PATCH, *options, "--", *pathspecs, stdin=request, fetch=False)
    fields = iter(_COMMIT.split(log.decode(errors="replace"))[1:])
    for commit, day, subject, diff in zip(fields, fields, fields, fields, strict=True):
        yield Patch(commit, day, subject, list(_file_diffs(git, diff)))


def _file_diffs(git: Git, diff: str) -> Iterator[FileDiff]:
    for section in diff.split("\ndiff --git ")[1:]:
        header, *hunks = section.split("\n@@")
        named = header.removesuffix("\n+++ /dev/null").rpartition("\n")[2]
        path = named[len("+++ b/") :].rstrip("\t").removeprefix(git.prefix)
        if hunks:
            yield FileDiff(path, [hunk.partition("\n")[2] + "\n" for hunk in hunks])


def _read_touches(git: Git, fields: list[str]) -> dict[str, list[Touch]]:
    """By the commit whose id comes before them."""
    found: dict[str, list[Touch]] = {}
    commit, rest = "", iter(fields)
    for field in map(str.strip, rest):
        if not field.startswith(":"):
            commit = field
            continue
        *_, blob, _, status = field.split()
        old = next(rest)
        new = next(rest) if status[0] == "R" else "" if status == "D" else old
        is_chance = blob.startswith(_EMPTY_FILE) and basename(old) != basename(new)
        if is_chance or not new.startswith(git.prefix):
            new = ""
        if old.startswith(git.prefix):
            touch = Touch(old.removeprefix(git.prefix), new.removeprefix(git.prefix), blob)
            found.setdefault(commit, []).append(touch)
    return found

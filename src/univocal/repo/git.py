"""Running git, in the right repository, whatever its settings are."""

import os
import re
import subprocess
from functools import cached_property
from pathlib import Path

from univocal.core.errors import UnivocalError, explaining

OLDEST_GIT = (2, 30)

# Git sets these for a hook. They describe the repository being committed to, and no other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_FIXED_VARIABLES = {
    "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "0",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_DIFF_OPTS": "",
    "GIT_TERMINAL_PROMPT": "0",
}
# The first is the switch for it, and the second stops a git that is too old to know the first.
_NO_FETCHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
# The settings that would change what we read.
_FIXED_SETTINGS = (
    "color.ui=never",
    "color.diff=never",
    "core.quotePath=false",
    "diff.autoRefreshIndex=true",
    "diff.ignoreSubmodules=dirty",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.orderFile=/dev/null",
    "diff.renameLimit=1000",
    "diff.submodule=short",
    "diff.suppressBlankEmpty=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
)


class GitError(UnivocalError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Git:
    """A repository, seen from the project's root: its top level or a folder below that."""

    def __init__(self, top: str, root: str, environment: dict[str, str]) -> None:
        self.top = top
        below = os.path.relpath(root, top).replace(os.sep, "/")
        self.prefix = "" if below == "." else f"{below}/"
        self._environment = environment

    def run(self, *arguments: str, stdin: bytes = b"", fetch: bool = True) -> bytes:
        """Run git at the top level, so paths in and out start with `prefix`.

        A partial clone fetches what it lacks, or without `fetch` fails.
        """
        environment = self._environment if fetch else self._environment | _NO_FETCHING
        settings = (word for setting in _FIXED_SETTINGS for word in ("-c", setting))
        command = ["git", *settings, *arguments]
        with explaining(OSError, "git could not be started", GitError):
            done = subprocess.run(
                command, cwd=self.top, env=environment, input=stdin, capture_output=True
            )
        if done.returncode:
            cause = " ".join(done.stderr.decode(errors="replace").split())
            if "promisor remote" in cause or "lazy fetching" in cause:
                raise GitError(
                    "this partial clone lacks files that are needed, and git could not fetch them; "
                    f"run again with access to its remote, or clone without --filter ({cause})"
                )
            raise GitError(f"git {arguments[0]} failed: {cause}", done.returncode)
        return done.stdout

    @cached_property
    def is_partial(self) -> bool:
        """Whether it was cloned with `--filter`."""
        keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        return bool(self.ask("config", "--get-regexp", keys))

    @cached_property
    def has_symlinks(self) -> bool:
        """If not, each is checked out as a file that holds its target."""
        return self.ask("config", "--type=bool", "core.symlinks") != "false"

    def ask(self, *arguments: str) -> str | None:
        """Git's answer, or None when it has none."""
        try:
            return os.fsdecode(self.run(*arguments)).strip()
        except GitError:
            return None

    def commit(self, ref: str) -> str | None:
        """The id of the commit that `ref` names, if there is one."""
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def fields(self, *arguments: str, fetch: bool = True) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, fetch=fetch)).split("\0")[:-1]

    def ignored(self, paths: list[str]) -> set[str]:
        """Those of `paths` that git ignores."""
        request = os.fsencode("".join(f"{self.prefix}{path}\0" for path in paths))
        try:
            answer = os.fsdecode(self.run("check-ignore", "-z", "--stdin", stdin=request))
        except GitError as error:
            # It exits 1 when none is ignored, and gives up on all for one behind a symlink.
            half = len(paths) // 2 if error.status == 128 else 0
            return self.ignored(paths[:half]) | self.ignored(paths[half:]) if half else set()
        return {path.removeprefix(self.prefix) for path in answer.split("\0")}

    def may_ignore(self, path: str) -> bool:
        """True also when git cannot tell, as for a path in a submodule."""
        try:
            self.run("check-ignore", "-q", "--", f"./{self.prefix}{path}")
        except GitError as error:
            return error.status != 1
        return True

    def blobs(self, names: list[str]) -> list[bytes | None]:
        """The content of each object (`HEAD:path` or an id), or None where there is none."""
        request = b"".join(os.fsencode(name).replace(b"\n", b" ") + b"\n" for name in names)
        output, position = self.run("cat-file", "--batch", stdin=request), 0
        contents: list[bytes | None] = []
        for _ in names:
            end = output.index(b"\n", position)
            header, position = output[position:end].split(), end + 1
            if header[-1].isdigit():
                size = int(header[-1])
                contents.append(output[position : position + size] if b"blob" in header else None)
                position += size + 1
            else:
                contents.append(None)
        return contents


def find_repository(folder: str, *, as_root: bool = False) -> Git | None:
    """The repository around `folder`, seen from its top level or, with `as_root`, from `folder`."""
    folder = os.path.realpath(folder)
    clean = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES} | _FIXED_VARIABLES
    existing = folder
    while not os.path.isdir(existing) and existing != os.path.dirname(existing):
        existing = os.path.dirname(existing)
    top, environment = _top_level(existing, clean), clean
    if inherited := {k: v for k in _HOOK_VARIABLES if (v := os.environ.get(k))}:
        # Git starts a hook at the top level. These paths start there too, wherever the hook went.
        start = os.getcwd()
        if top != start and "GIT_WORK_TREE" not in inherited:
            start = _top_level(start, clean) or start
        hooked = clean | {name: os.path.join(start, path) for name, path in inherited.items()}
        own = top if top == start else _top_level(start, hooked)
        if own and (top == own or (top is None and (folder + os.sep).startswith(own + os.sep))):
            top, environment = own, hooked
    if not top:
        return None
    git = Git(top, folder if as_root else top, environment)
    _refuse_if_too_old(git)
    return git


def is_left_out(folder: str) -> bool:
    """Whether it is a folder of the repository that a sparse checkout does not have."""
    git = None if os.path.lexists(folder) else find_repository(folder, as_root=True)
    listed = git.fields("ls-files", "-z", "-t", "--", f":(literal){git.prefix}") if git else []
    return any(entry.startswith("S ") for entry in listed)


def _refuse_if_too_old(git: Git) -> None:
    """An older one takes some of our options for a revision that does not exist."""
    found = re.search(r"(\d+)\.(\d+)[.\d]*", git.ask("version") or "")
    if found and (int(found[1]), int(found[2])) < OLDEST_GIT:
        needed = ".".join(map(str, OLDEST_GIT))
        raise GitError(f"git {found[0].rstrip('.')} is too old; install git {needed} or later")


def _top_level(folder: str, environment: dict[str, str]) -> str | None:
    try:
        answer = Git(folder, folder, environment).run("rev-parse", "--show-toplevel")
    except GitError as error:
        # Walking a repository that git cannot read would take in the files that it ignores.
        for above in (Path(folder), *Path(folder).parents):
            if os.path.lexists(above / ".git"):
                raise GitError(f"git cannot read the repository at {above}: {error}") from error
        return None
    return os.path.realpath(os.fsdecode(answer).rstrip("\n"))

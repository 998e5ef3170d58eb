"""Running git, read-only, in the right repository."""

from __future__ import annotations

import os
import subprocess

from univocal.core.errors import UnivocalError

# Git sets these for a hook. They describe the repository being committed to, and no other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_FIXED_VARIABLES = {
    "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
}


class GitError(UnivocalError):
    pass


class Git:
    """A repository, seen from the project's root: its top level or a folder below that."""

    def __init__(self, top: str, root: str, environment: dict[str, str]) -> None:
        self.top = top
        below = os.path.relpath(root, top).replace(os.sep, "/")
        self.prefix = "" if below == "." else f"{below}/"
        self._environment = environment

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Run git at the top level, so paths in and out start with `prefix`."""
        return _git(self.top, self._environment, arguments, stdin)

    def ask(self, *arguments: str) -> str | None:
        """Git's answer, or None when it has none."""
        try:
            return os.fsdecode(self.run(*arguments)).strip()
        except GitError:
            return None

    def commit(self, ref: str) -> str | None:
        """The id of the commit that `ref` names, if there is one."""
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def fields(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments)).split("\0")[:-1]

    def paths(self, *arguments: str) -> list[str]:
        """The paths that a `-z` command lists under the root, relative to the root."""
        listed = self.fields(*arguments)
        return [path[len(self.prefix) :] for path in listed if path.startswith(self.prefix)]

    def ignored(self, paths: list[str]) -> set[str]:
        """Those of `paths` that git ignores."""
        request = os.fsencode("".join(f"{self.prefix}{path}\0" for path in paths))
        try:
            answer = os.fsdecode(self.run("check-ignore", "-z", "--stdin", stdin=request))
        except GitError:
            return set()  # It exits 1 when none is ignored.
        return {path.removeprefix(self.prefix) for path in answer.split("\0")}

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
    top, environment = _top_level(folder, clean), clean
    inherited = {k: os.path.abspath(v) for k in _HOOK_VARIABLES if (v := os.environ.get(k))}
    if inherited:
        hooked = clean | inherited
        own = top if top == os.getcwd() else _top_level(os.getcwd(), hooked)
        if own and (top == own or (top is None and (folder + os.sep).startswith(own + os.sep))):
            top, environment = own, hooked
    return Git(top, folder if as_root else top, environment) if top else None


def _top_level(folder: str, environment: dict[str, str]) -> str | None:
    try:
        answer = _git(folder, environment, ("rev-parse", "--show-toplevel"), b"")
    except GitError as error:
        # Walking a repository that git refuses would count its ignored files without a word.
        if "dubious ownership" in str(error):
            raise
        return None
    return os.path.realpath(os.fsdecode(answer).rstrip("\n"))


def _git(
    folder: str, environment: dict[str, str], arguments: tuple[str, ...], stdin: bytes
) -> bytes:
    command = ["git", "-c", "core.quotePath=false", "-c", "log.showSignature=false", *arguments]
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, input=stdin, capture_output=True, check=False
        )
    except OSError as error:
        raise GitError(f"git could not be started: {error.strerror}") from error
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(f"git {arguments[0]} failed: {cause}")
    return done.stdout

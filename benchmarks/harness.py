"""What every benchmark needs: the programs, an isolated environment, git, and one way to fail."""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

# Port 0 accepts no connection, so no run can reach GitHub.
_DEAD_ADDRESS = "http://127.0.0.1:0"
_NOT_INHERITED = ("GIT_", "GH_", "GITHUB_", "UNIVOCAL_", "VALE_", "PYTHONDONTWRITEBYTECODE")


class BenchmarkError(Exception):
    """The benchmark could not run, so it has no figures."""


def program(name: str) -> str:
    """Prefer the programs that are installed with this Python, active or not."""
    found = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    if found is None:
        raise BenchmarkError(f"{name} is not installed, or not on PATH")
    return os.path.abspath(found)


def environment(cache: Path | None = None) -> dict[str, str]:
    """No token, git config or cache of the user's."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
    return kept | {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "UNIVOCAL_GITHUB_API_URL": _DEAD_ADDRESS,
        **({"UNIVOCAL_CACHE_DIR": str(cache)} if cache else {}),
    }


def git(repository: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    command = [program("git"), "-C", str(repository), *arguments]
    done = subprocess.run(command, input=stdin, env=environment(), capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()
        raise BenchmarkError(f"git {arguments[0]} failed in {repository}: {reason}")
    return done.stdout


def commit_all(root: Path) -> None:
    """Commit every file, ignored or not, starting a repository if there is none."""
    git(root, "init", "-q")
    git(root, "add", "-Af")
    author = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    # A repack in the background would compete with the timed runs.
    git(root, *author, "-c", "gc.auto=0", "commit", "-qm", "edit")


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """Exit 0 if `main` met its targets, 1 if it did not, and 2 if it could not run."""
    try:
        sys.exit(0 if main() else 1)
    except (BenchmarkError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

"""Stage each commit again on its parent, in a scratch clone, and run the hook there."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.accuracy.clones import is_clone
from benchmarks.accuracy.labels import Record
from benchmarks.harness import BenchmarkError, environment, git, program

_MARKDOWN = (".md", ".markdown", ".mdx", ".mdc", ".mdown")
_CONTEXT_LINES = 2


class Alarm(NamedTuple):
    repository: str
    commit: str
    subject: str
    finding: Record
    excerpts: list[dict[int, str]]
    """For each location, the lines around it by number."""


@dataclass
class Replayed:
    alarms: list[Alarm] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class History:
    repository: str
    clone: Path
    commits: list[str]
    """Oldest first."""

    def replay(self, rule: str, *, whole_hook: bool) -> Replayed:
        one_rule = [sys.executable, "-P", str(Path(__file__).with_name("one_rule.py")), rule]
        hook = [program("univocal-drift")] if whole_hook else one_rule
        replayed = Replayed()
        with tempfile.TemporaryDirectory() as scratch:
            root, cache = Path(scratch, "repo"), Path(scratch, "cache")
            git(Path(scratch), "clone", "-q", "--no-checkout", "--shared", str(self.clone), "repo")
            # Never contacted. It tells the hook which URLs point into this repository.
            git(root, "remote", "set-url", "origin", f"https://github.com/{self.repository}.git")
            for commit in self.commits:
                try:
                    findings = hook_findings(root, cache, hook, _stage(root, commit))
                except BenchmarkError as error:
                    replayed.failures.append(f"{self.repository} at {commit}: {error}")
                    continue
                replayed.alarms += [
                    self._alarm(root, commit, found) for found in findings if found["rule"] == rule
                ]
        return replayed

    def _alarm(self, root: Path, commit: str, finding: Record) -> Alarm:
        subject = git(root, "log", "-1", "--format=%s", commit).decode(errors="replace").strip()
        excerpts = [_excerpt(root / at["path"], at["line"]) for at in finding["locations"]]
        return Alarm(self.repository, commit, subject, finding, excerpts)


def find_clone(clones: Path, repository: str) -> Path:
    folder = clones.resolve() / repository.replace("/", "+")
    places = (folder, folder / "repo", clones.resolve() / repository)
    clone = next(filter(is_clone, places), None)
    if clone is None:
        raise BenchmarkError(f"no clone of {repository} at {folder}")
    return clone


def find_history(clones: Path, repository: str, last: str, count: int) -> History:
    clone = find_clone(clones, repository)
    walk = ("rev-list", "--first-parent", "--min-parents=1", "--reverse", f"--max-count={count}")
    commits = git(clone, *walk, "--end-of-options", last, "--").decode().split()
    if len(commits) < count:
        raise BenchmarkError(f"{repository} has {len(commits)} commits to replay, not {count}")
    return History(repository, clone, commits)


def _stage(root: Path, commit: str) -> list[str]:
    """Returns the files that pre-commit would pass to the hook."""
    git(root, "reset", "-q", "--hard", commit)
    git(root, "reset", "-q", "--soft", f"{commit}^")
    staged = git(root, "diff", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=d")
    names = staged.decode(errors="surrogateescape").split("\0")
    markdown = (name for name in names if name.lower().endswith(_MARKDOWN))
    return [f"./{name}" for name in markdown if not (root / name).is_symlink()]


def hook_findings(root: Path, cache: Path, hook: list[str], files: list[str]) -> list[Record]:
    command = [*hook, "--format", "json", "--all", *files]
    done = subprocess.run(command, cwd=root, env=environment(cache), capture_output=True)
    if done.returncode or not done.stdout:
        raise BenchmarkError(f"exit {done.returncode}: {done.stderr.decode(errors='replace')}")
    result = json.loads(done.stdout)
    if result["checks"]["drift"]["status"] == "error":
        raise BenchmarkError(result["checks"]["drift"]["message"])
    findings: list[Record] = result["findings"]
    return findings


def _excerpt(path: Path, line: int) -> dict[int, str]:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    return {n: text for n, text in enumerate(lines, 1) if abs(n - line) <= _CONTEXT_LINES}

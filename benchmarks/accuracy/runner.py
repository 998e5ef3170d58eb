"""Run the installed command on a new repository, and hold its output to the JSON contract."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.accuracy.clones import Clones, Tree
from benchmarks.accuracy.labels import Record
from benchmarks.harness import BenchmarkError, commit_all, environment, program


@dataclass
class Runner:
    clones: Clones
    processes: int = 1
    verbose: bool = False
    # Locations, in any run, whose text is not where they say.
    misplaced: list[Record] = field(default_factory=list)

    def each(
        self, work: Callable[[Record], list[Record]], cases: list[Record]
    ) -> Iterator[tuple[Record, list[Record]]]:
        with ThreadPoolExecutor(self.processes) as pool:
            yield from zip(cases, pool.map(work, cases), strict=True)

    def audit(self, files: Tree, *flags: str) -> list[Record]:
        return self._findings([files], "audit", "--no-report", *flags)

    def drift(self, *history: Tree) -> list[Record]:
        return self._findings(list(history), "drift", "--all", "--strict")

    def _findings(self, history: list[Tree], *arguments: str) -> list[Record]:
        findings = _checked(_run(history, arguments))
        locations = [at for finding in findings for at in finding["locations"]]
        self.misplaced.extend(at for at in locations if not stands(history[-1], at))
        return findings


def stands(files: Tree, at: Record) -> bool:
    """Whether a location's text is at its line and column."""
    if at["path"] not in files or not at["line"] or not at["column"]:
        return False
    if not at["text"]:
        return (at["line"], at["column"]) == (1, 1)
    lines = files[at["path"]].decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n")
    source = "\n".join(lines[at["line"] - 1 : at["line"] + at["text"].count("\n")])
    return source.startswith(at["text"], at["column"] - 1)


def _run(history: list[Tree], arguments: tuple[str, ...]) -> subprocess.CompletedProcess[bytes]:
    command = [program("univocal"), *arguments, "--format", "json"]
    with tempfile.TemporaryDirectory() as scratch:
        root, cache = Path(scratch, "repo"), Path(scratch, "cache")
        for files in history:
            _commit(root, files)
        return subprocess.run(command, cwd=root, env=environment(cache), capture_output=True)


def _commit(root: Path, files: Tree) -> None:
    for old in list(root.glob("**/*.md")):
        old.unlink()
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    commit_all(root)


def _checked(done: subprocess.CompletedProcess[bytes]) -> list[Record]:
    ran = f"univocal {done.args[1]}: exit {done.returncode}"
    if done.returncode not in (0, 1) or not done.stdout:
        raise BenchmarkError(f"{ran}: {done.stderr.decode(errors='replace')[-300:]}")
    findings: list[Record] = json.loads(done.stdout)["findings"]
    if done.returncode != any(finding["severity"] == "critical" for finding in findings):
        raise BenchmarkError(f"{ran} breaks the exit-code policy")
    for finding in findings:
        if not finding["locations"]:
            raise BenchmarkError(f"{ran}: a {finding['rule']} finding has no location")
    return findings

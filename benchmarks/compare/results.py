"""One revision's JSON for one repository, remembered while neither changes."""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.accuracy.labels import Record
from benchmarks.compare.revisions import Revision, digest
from benchmarks.harness import BenchmarkError, environment, git


def result_of(revision: Revision, repository: Path, flags: list[str], store: Path) -> Record:
    commit = _clean_commit(repository)
    kept = store / "results" / revision.key / f"{digest(str(repository), commit, flags)}.json"
    kept.parent.mkdir(parents=True, exist_ok=True)
    if commit and kept.exists():
        return _parse(kept.read_bytes())
    with tempfile.TemporaryDirectory(dir=store) as scratch:
        done = subprocess.run(
            [*revision.command, "check", "--all", "--format", "json", *flags],
            cwd=repository,
            env=_environment(repository, Path(scratch)),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        try:
            result = _parse(done.stdout)
        except (KeyError, TypeError, ValueError) as error:
            reason = done.stderr.decode(errors="replace").strip()
            raise BenchmarkError(f"exit {done.returncode} with no result: {reason}") from error
        if commit:
            Path(scratch, "result").write_bytes(done.stdout)
            Path(scratch, "result").replace(kept)
    return result


def _parse(output: bytes) -> Record:
    result = json.loads(output)
    return {key: result[key] for key in ("exit_code", "checks", "notices", "findings")}


def _environment(repository: Path, scratch: Path) -> dict[str, str]:
    return environment(scratch / "cache") | {
        "GH_CONFIG_DIR": str(scratch / "gh"),
        # A plain folder must not become a part of a repository above it.
        "GIT_CEILING_DIRECTORIES": str(repository.parent),
        # Git would otherwise refresh the index.
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "diff.autoRefreshIndex",
        "GIT_CONFIG_VALUE_0": "false",
    }


def _clean_commit(repository: Path) -> str | None:
    """None when no commit describes the files."""
    if not (repository / ".git").exists():
        return None
    try:
        if git(repository, "--no-optional-locks", "status", "--porcelain"):
            return None
        return git(repository, "rev-parse", "HEAD").decode().strip()
    except BenchmarkError:
        return None

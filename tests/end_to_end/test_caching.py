"""Whatever state the cache is in, a run says what a run without one says.

Each run is its own process, because a process remembers the words that it has looked up.
"""

import json
import subprocess
import sys

import pytest

from end_to_end.samples import CLEAN, CRITICAL, DRIFT, DUPLICATE, WARNING

COMMAND = [sys.executable, "-m", "univocal", "check", "--format", "json", "--today", "2030-01-01"]


@pytest.fixture
def project(repo):
    return repo.commit(CLEAN | DRIFT | DUPLICATE | WARNING | CRITICAL)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def start(repo, *flags):
    return subprocess.Popen([*COMMAND, *flags], cwd=repo.path, stdout=subprocess.PIPE)


def result(process):
    return json.loads(process.communicate()[0])


def check(repo, *flags):
    return result(start(repo, *flags))


def test_cold_and_warm_runs_agree(project, cache):
    expected = check(project, "--no-cache")
    assert {finding["check"] for finding in expected["findings"]} == {"drift", "vocab", "audit"}
    assert not cache.exists()
    assert check(project) == expected
    written = {path: path.stat().st_mtime_ns for path in cache.iterdir()}
    assert written
    assert check(project) == expected
    assert {path: path.stat().st_mtime_ns for path in cache.iterdir()} == written


@pytest.mark.parametrize(
    "edit",
    [
        {"kb/spec.md": CRITICAL["kb/spec.md"].replace("fast", "blue")},
        {"docs/tools.md": None, "kit.md": DRIFT["docs/tools.md"]},
        {".univocal.toml": '[audit]\nvague-phrases = ["20 minutes"]\nknown-terms = ["fast"]\n'},
    ],
    ids=["same size", "rename", "settings"],
)
def test_a_warm_run_sees_the_edit(project, edit):
    before = check(project)
    project.stage(edit)
    assert before != check(project) == check(project, "--no-cache")


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[::-1]])
def test_a_damaged_cache_changes_nothing(project, cache, damage):
    expected = check(project)
    for path in cache.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert check(project) == expected


def test_a_cache_that_cannot_be_written_changes_nothing(project, cache):
    expected = check(project)
    # Permissions do not bind root; a folder in each file's place does.
    for path in list(cache.iterdir()):
        path.unlink()
        path.mkdir()
    assert check(project) == expected


def test_runs_can_share_a_cache(project):
    expected = check(project, "--no-cache")
    processes = [start(project) for _ in range(4)]
    assert [*map(result, processes), check(project)] == [expected] * 5

"""Commands that run at once, and a git that cannot be used."""

import subprocess
import sys

import pytest

from support.kb import CONFLICT


def test_no_decision_is_lost_to_another(repo):
    terms = [f"term{letter}" for letter in "abcdefgh"]
    command = [sys.executable, "-m", "univocal", "prefer"]
    runs = [subprocess.Popen([*command, f"new{term}", term], cwd=repo.path) for term in terms]
    assert [run.wait() for run in runs] == [0] * len(terms)
    assert repo.read(".univocal/registry.yaml").count("canonical") == len(terms)


@pytest.mark.parametrize("command", ["check", "fix", "ask", "baseline"])
@pytest.mark.parametrize("cause", ["no git", "bad config", "damaged repository"])
def test_a_git_that_cannot_be_used_stops_the_run(repo, monkeypatch, tmp_path, command, cause):
    repo.commit(CONFLICT)
    if cause == "no git":
        monkeypatch.setenv("PATH", str(tmp_path / "none"))
    elif cause == "bad config":
        (tmp_path / "config").write_text("[user\n")
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    else:
        repo.write({".git/HEAD": "?"})
    run = repo.run(command)
    assert (run.code, run.out) == (2, "")
    assert "git cannot read the repository" in run.err

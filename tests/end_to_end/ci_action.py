"""What only a runner shows of action.yml. It needs act on PATH, so only .ci/run names this file."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from end_to_end.act import run_job
from end_to_end.samples import CLEAN, CRITICAL, DUPLICATE, WARNING
from support.github import GitHub
from support.pull_request import PullRequest

# The first makes git treat every repository as another user's.
AS_IN_A_CONTAINER = "printf '%s\\n' GIT_TEST_ASSUME_DIFFERENT_OWNER=1 PIP_USER=1 >> $GITHUB_ENV"


@pytest.fixture
def moved_python(tmp_path):
    """A real Python that cannot find its shared library, like one unpacked at another path."""
    library = sysconfig.get_config_var("INSTSONAME")
    program = Path(sys.executable).read_bytes()
    if sys.platform != "linux" or library.encode() not in program:
        pytest.skip("this Python has no shared library")
    home, renamed = tmp_path / "tool cache", library.replace("python", "moved_")
    (home / "bin").mkdir(parents=True)
    (home / "lib").mkdir()
    python, standard = home / "bin/python", Path(sysconfig.get_path("stdlib"))
    python.write_bytes(program.replace(library.encode(), renamed.encode()))
    python.chmod(0o700)
    (home / "lib" / renamed).symlink_to(Path(sysconfig.get_config_var("LIBDIR"), library))
    (home / "lib" / standard.name).symlink_to(standard)
    assert subprocess.run([python, "-V"], capture_output=True).returncode == 127
    return python


def python3_on_path(tmp_path, script):
    python = tmp_path / "bin/python3"
    python.parent.mkdir()
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o700)
    return f'echo "{python.parent}" >> "$GITHUB_PATH"'


def test_inputs_outputs_and_the_token_are_wired(repo, snapshot, tmp_path, monkeypatch):
    # Python must not import this in place of the real package.
    repo.write(CLEAN | CRITICAL | DUPLICATE | {"univocal.py": "raise SystemExit(3)\n"})
    repo.write({name: None for name in CLEAN if name.startswith(("upstream/", ".univocal"))})
    uses = {"whole": {"sarif-file": "out/a.sarif"}, "wrong": {"strict": "yes"}}
    with GitHub() as github:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", github.url)
        github.release("v0.1.17", {"technical": "PostgreSQL\n"})
        whole, wrong = run_job(repo, snapshot, tmp_path, uses).values()
    assert {request.headers.get("Authorization") for request in github.requests} == {"Bearer dummy"}
    assert (whole.outcome, whole.outputs["critical"], whole.outputs["warning"]) == (
        "failure",
        "1",
        "1",
    )
    assert all(
        "vague-requirement" in text for text in (whole.sarif, whole.summary, whole.commands[0])
    )
    assert "status: 1 critical" in whole.report
    zeros = dict.fromkeys(("critical", "warning", "advisory", "info"), "0")
    assert (wrong.outcome, wrong.outputs) == (
        "failure",
        zeros | {"report": "", "sarif": "", "html": ""},
    )


def test_a_container_job(repo, snapshot, tmp_path, moved_python):
    repo.commit(CLEAN | CRITICAL).write(WARNING)
    uses = {"top": {"since": "HEAD~1"}}
    prepare = f"{AS_IN_A_CONTAINER}; {python3_on_path(tmp_path, 'exit 1')}"
    done = run_job(repo, snapshot, tmp_path, uses, prepare=prepare, python=moved_python)
    assert (done["top"].outcome, done["top"].outputs["warning"]) == ("success", "1"), done


def test_without_a_python_that_runs_it_says_what_to_install(repo, snapshot, tmp_path):
    prepare = python3_on_path(tmp_path, "exit 127")
    broken = tmp_path / "bin/python3"
    use = run_job(repo, snapshot, tmp_path, {"none": {}}, prepare=prepare, python=broken)["none"]
    assert use.outcome == "failure"
    assert "Put Python 3.11 or later" in use.commands[0]


def recipe(pytestconfig, holding):
    manual = (pytestconfig.rootpath / "docs/action.md").read_text()
    (block,) = [b for b in re.findall(r"(?s)```yaml\n(.*?)```", manual) if holding in b]
    return yaml.safe_load(block)


def workflow_of_init(repo):
    (printed,) = [part for part in repo.run("init").out.split("\n\n") if "runs-on" in part]
    return printed


def test_the_workflow_of_init_on_the_runners_own_python(repo, snapshot, tmp_path, monkeypatch):
    inputs = yaml.safe_load(workflow_of_init(repo))["jobs"]["univocal"]["steps"][1]["with"]
    forked = repo.commit(CLEAN).git("rev-parse", "HEAD").strip()
    repo.commit(CRITICAL).git("update-ref", "refs/remotes/origin/trunk", "HEAD")
    repo.git("checkout", "--quiet", "-b", "topic", forked)
    head = {"ref": "topic", "sha": repo.commit(WARNING).git("rev-parse", "HEAD").strip()}
    repo.git("checkout", "--quiet", "-b", "merged", "origin/trunk")
    repo.git("merge", "--quiet", "--no-ff", "--message", "Merge", "topic")
    repo.git("remote", "add", "origin", "https://github.com/acme/orchard")
    event = {"pull_request": {"number": 7, "base": {"ref": "trunk", "sha": forked}, "head": head}}
    prepare = python3_on_path(tmp_path, f'exec "{sys.executable}" "$@"')
    job = {"prepare": prepare, "python": "", "pull_request": event}
    with PullRequest() as pull:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", pull.url)
        use = run_job(repo, snapshot, tmp_path, {"pull": inputs}, **job)["pull"]
    assert (use.outputs["critical"], use.outputs["warning"]) == ("0", "1"), use.printed
    assert use.outputs["html"] == "univocal.html"
    assert "This branch brings 1 warning" in pull.comments[0]["body"], use.commands
    assert {request.headers["Authorization"] for request in pull.requests} == {"Bearer dummy"}


def test_the_recipes_make_a_valid_workflow(repo, tmp_path, pytestconfig):
    jobs = {
        "since": {"runs-on": "ubuntu-latest", "steps": recipe(pytestconfig, "since:")},
        "sarif": {"runs-on": "ubuntu-latest"} | recipe(pytestconfig, "upload-sarif"),
    }
    needed = {"actions": "read", "contents": "read", "security-events": "write"}
    assert jobs["sarif"]["permissions"] == needed
    (tmp_path / "w.yml").write_text(yaml.safe_dump({"on": "pull_request", "jobs": jobs}))
    (tmp_path / "init.yml").write_text(workflow_of_init(repo))
    files = [tmp_path / "w.yml", tmp_path / "init.yml"]
    done = subprocess.run(["actionlint", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

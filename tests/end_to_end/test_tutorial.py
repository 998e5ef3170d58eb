"""Follows docs/tutorial.md through real pre-commit, and holds it to the output that it shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"
# A `markdown` block is the whole of the file that is named just before it.
_STEP = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
_LEFT_OUT = ("[INFO]", "- hook id", "- duration", "- exit code")
_PROGRAMS = {
    "git": ["git"],
    "pre-commit": [sys.executable, "-m", "pre_commit"],
    "univocal": [sys.executable, "-m", "univocal"],
}


def run(command, folder):
    program, *arguments = shlex.split(command)
    return subprocess.run(
        [*_PROGRAMS[program], *arguments],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout


def lines(output):
    return [line for line in output.splitlines() if line and not line.startswith(_LEFT_OUT)]


def paste_the_hooks(repo, snapshot, printed):
    config = re.search(r"^repos:.*- id: univocal-audit\n", printed, re.MULTILINE | re.DOTALL)[0]
    config = re.sub(r"(?<=repo: ).*", lambda _: snapshot.path.as_posix(), config)
    config = re.sub(r"(?<=rev: ).*", snapshot.git("rev-parse", "HEAD").strip(), config)
    repo.write({".pre-commit-config.yaml": config})


def test_every_step_prints_what_the_tutorial_shows(repo, snapshot, run_folder, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(run_folder / "pre-commit"))
    monkeypatch.delenv("SKIP", raising=False)
    for path, language, body in _STEP.findall(TUTORIAL.read_text(encoding="utf-8")):
        if language == "markdown":
            repo.write({path: body})
        elif body == "univocal init\n":
            paste_the_hooks(repo, snapshot, run(body, repo.path))
        elif language == "console":
            for command, shown in _COMMAND.findall(body):
                printed = run(command, repo.path).replace(".git\\hooks\\", ".git/hooks/")
                assert lines(printed) == lines(shown), command
    assert repo.git("rev-list", "--count", "HEAD").strip() == "4"
    assert repo.git("status", "--porcelain") == ""

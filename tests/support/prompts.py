"""The commands that a prompt for an agent gives."""

import re
import shlex
import subprocess
import sys
import textwrap

from support.repo import Run


def commands_in(prompt):
    blocks = re.findall(r"(?s)```sh\n(.*?) *```", prompt)
    return [line for block in blocks for line in textwrap.dedent(block).splitlines()]


def follow(repo, command, **values):
    """Runs it with each placeholder in capitals filled in."""
    filled = re.sub(r"\b[A-Z]+\b", lambda name: str(values[name[0]]), command)
    program, *arguments = shlex.split(filled)
    assert program == "univocal"
    done = subprocess.run(
        [sys.executable, "-m", program, *arguments],
        cwd=repo.path,
        capture_output=True,
        encoding="utf-8",
    )
    return Run(done.returncode, done.stdout, done.stderr)

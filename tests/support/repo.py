"""A real git repository to run the real command in."""

import contextlib
import io
import json
import subprocess
from typing import NamedTuple

from univocal.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


class Repo:
    def __init__(self, path, *, git=True):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def write(self, files):
        """Write each text or bytes; None deletes the file."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def stage(self, files):
        self.write(files).git("add", "-A", "--", *files)
        return self

    def commit(self, files, message="edit"):
        self.stage(files).git("commit", "-q", "--no-verify", "--allow-empty", "-m", message)
        return self

    def run(self, *arguments, entry=main):
        out, err = io.StringIO(), io.StringIO()
        with (
            contextlib.chdir(self.path),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            code = entry(list(arguments))
        assert "internal error" not in out.getvalue() + err.getvalue()
        return Run(code, out.getvalue(), err.getvalue())

    def json(self, *arguments):
        run = self.run(*arguments, "--format", "json")
        assert run.out, run.err
        result = json.loads(run.out)
        assert result["exit_code"] == run.code
        return result

    def findings(self, *arguments):
        return self.json(*arguments)["findings"]

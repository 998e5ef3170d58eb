import os
import subprocess
import sys

import pytest

SPEC = {"specs/港é.md": "The “café” crane → 港 must lift quickly, and the gate must be shut.\n"}
COMMAND = [sys.executable, "-m", "univocal", "check"]


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252", "shift_jis", "utf-16"])
def test_any_encoding(repo, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = subprocess.run(COMMAND, cwd=repo.write(SPEC).path, capture_output=True)
    assert done.returncode == 1
    assert '"quickly"' in done.stdout.decode(encoding)


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_closed_pipe_leaves_the_verdict(repo, form):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, "--format", form],
            cwd=repo.write(SPEC).path,
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")
@pytest.mark.parametrize(
    ("redirection", "code", "said"),
    [(">&-", 1, b""), ("2>&-", 1, b""), (">/dev/full", 2, b"the output cannot be written")],
)
def test_a_stream_that_takes_nothing(repo, redirection, code, said):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND]
    done = subprocess.run(shell, cwd=repo.write(SPEC).path, capture_output=True)
    assert done.returncode == code
    assert said in done.stderr and b"internal error" not in done.stderr

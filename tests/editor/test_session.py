"""What the server keeps, and what it needs."""

import gc
import json
import subprocess
import sys

import pytest

from support.harbour import KB
from univocal.editor.session import Session
from univocal.repo.cache import Cache


def test_memory_stays_flat_over_a_thousand_edits(repo, tmp_path):
    session = Session(repo.write(KB).path, None, Cache(tmp_path / "cache"), "utf-16")
    session.open("kb/quay.md", "file:///quay.md", "")
    blocks = []
    for edit in range(1000):
        session.edit("kb/quay.md", f"# Quay\n\nThe mooring timeout MUST be {edit % 200} seconds.\n"
                     + "\n" * (edit // 200))  # fmt: skip
        session.check("audit", *["drift"] * (edit % 10 == 0))
        if edit in (399, 999):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert session.check().totals["critical"] == 1
    assert blocks[1] - blocks[0] < 600  # Less than one block an edit.


def test_without_pygls_it_says_what_to_install(repo, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    run = repo.run("lsp")
    assert (run.code, "univocal[lsp]" in run.err) == (2, True)


@pytest.mark.parametrize(("requests", "code"), [(["shutdown"], 0), ([], 1)])
def test_the_exit_code_says_whether_it_was_shut_down(requests, code):
    messages = [
        {"id": "first", "method": "initialize", "params": {"capabilities": {}}},
        *({"id": method, "method": method} for method in requests),
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    server = [sys.executable, "-m", "univocal", "lsp"]
    assert subprocess.run(server, input=sent, capture_output=True, timeout=60).returncode == code

import io
import sys
import threading

import pytest

from univocal.cli import status_line
from univocal.core.progress import Progress


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.painted = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        self.painted.set()


@pytest.fixture
def show(monkeypatch):
    """Works on the second of three files, to `stream`, until `done` returns."""

    def run(stream, quiet_seconds, done=lambda: None):
        monkeypatch.setattr(sys, "stderr", stream)
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(status_line, "QUIET_SECONDS", quiet_seconds)
        progress = Progress()
        progress.check = "drift"
        steps = progress.through("reading", "abc")
        assert [next(steps), next(steps)] == ["a", "b"]
        with status_line.showing(progress):
            done()
        return stream.getvalue()

    return run


def test_a_long_run_shows_its_step_and_wipes_it(show):
    terminal = Terminal()
    _, first, *_, wiped, end = show(terminal, 0, lambda: terminal.painted.wait(60)).split("\r")
    assert first.startswith("univocal drift: reading 2/3 (")
    assert (wiped.strip(), end) == ("", "")
    assert len(wiped) >= len(first)


def test_a_short_run_shows_nothing(show):
    assert show(Terminal(), 600) == ""


def test_a_pipe_gets_no_painter(show):
    before, during = threading.active_count(), []
    assert show(io.StringIO(), 0, lambda: during.append(threading.active_count())) == ""
    assert during == [before]

"""The real command, in a real pseudo-terminal."""

import os
import select
import subprocess
import sys

import pytest

from univocal.decisions.registry import PATH

TEXT = {
    "plan.md": "Each subtask has an owner. A subtask ends. Close the subtask. Name a subtask.\n",
    "run.md": "Start the sub-task, and wait. The sub-task stops.\n",
    "host.md": "We use GitHub here. On GitHub we talk. See GitHub. Try Github and use Github.\n",
}
PROMPT = " > "
# A session leader that opens a terminal owns it, and so gets its Ctrl-C.
START = """
import fcntl, runpy, signal, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("univocal", run_name="__main__")
"""


class Terminal:
    def __init__(self, repo, *arguments):
        self.outer, self.inner = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", START, "review", *arguments],
            cwd=repo.path,
            env=os.environ | {"NO_COLOR": "1"},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.inner),
        )

    def read(self):
        """All that is printed up to the next question, or to the end."""
        screen = b""
        for _ in range(1200):
            is_over = self.process.poll() is not None
            if select.select([self.outer], [], [], 0.1)[0]:
                screen += os.read(self.outer, 65536)
            elif is_over or screen.endswith(PROMPT.encode()):
                return screen.decode().replace("\r\n", "\n")
        raise AssertionError(f"no question came: {screen}")

    def press(self, keys):
        os.write(self.outer, keys.encode())
        return self.read()

    @property
    def echoes(self):
        import termios

        return bool(termios.tcgetattr(self.inner)[3] & termios.ECHO)


@pytest.fixture
def review(repo):
    if os.name == "nt":
        pytest.skip("Windows has no pseudo-terminal of this kind")
    opened = []

    def start(files, *arguments):
        opened.append(Terminal(repo.write(files), *arguments))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.outer)
        os.close(terminal.inner)


def only(*names):
    return {name: TEXT[name] for name in names}


def test_a_key_for_each_candidate_then_the_diff_then_the_fix(review, repo):
    terminal = review(TEXT)
    cards = terminal.read() + terminal.press("1")
    assert "1 of 2" in cards and "2 of 2" in cards
    assert "1  subtask: 4 uses in 1 file (suggested)" in cards
    assert "run.md:1: Start the sub-task, and wait." in cards
    diff = terminal.press("1")
    assert "+Start the subtask, and wait. The subtask stops.\n" in diff
    assert repo.read("run.md") == TEXT["run.md"]
    assert "Replaced 4 uses in 2 files" in terminal.press("y")
    assert (terminal.process.returncode, terminal.echoes) == (0, True)
    assert repo.findings("drift") == []


def test_the_other_term_can_be_preferred_and_the_diff_declined(review, repo):
    terminal = review(only("plan.md", "run.md"))
    terminal.read()
    assert '"sub-task" replaces "subtask"' in terminal.press("2")
    assert "The text is unchanged" in terminal.press("n")
    assert repo.read("plan.md") == TEXT["plan.md"] and "canonical: sub-task" in repo.read(PATH)


def test_a_distinct_pair_is_settled_and_a_skipped_one_is_not(review, repo):
    terminal = review(TEXT)
    terminal.read()
    terminal.press("d")
    assert "1 decision saved" in terminal.press("s")
    assert terminal.process.returncode == 0 and len(repo.findings("drift")) == 1


def test_ctrl_c_loses_no_decision_and_restores_the_terminal(review, repo):
    terminal = review(TEXT)
    terminal.read()
    terminal.press("1")
    assert "canonical:" in repo.read(PATH) and not terminal.echoes
    assert f"Stopped. 1 decision saved in {PATH}." in terminal.press("\x03")
    assert (terminal.process.returncode, terminal.echoes) == (130, True)


def test_undo_restores_the_registry_and_asks_again(review, repo):
    before = "# Ours.\nversion: 1\n"
    terminal = review({**TEXT, PATH: before})
    terminal.read()
    terminal.press("1")
    assert "1 of 2" in terminal.press("u") and repo.read(PATH) == before
    assert "Nothing was decided" in terminal.press("q")


def test_an_arrow_key_decides_nothing(review, repo):
    terminal = review(TEXT)
    terminal.read()
    os.write(terminal.outer, b"\x1b[D")  # Its last letter is the key for "distinct".
    while terminal.process.poll() is None and not select.select([terminal.outer], [], [], 0.3)[0]:
        os.write(terminal.outer, b"q")
    assert "Nothing was decided" in terminal.read()


def test_one_key_settles_the_variety(review, repo):
    us = "The behavior is new. We optimize the color at the center.\n"
    terminal = review({"a.md": us, "b.md": "Its colour is grey.\n"})
    assert "[1] US spelling  [2] UK spelling  [s] skip" in terminal.read()
    assert "+Its color is gray.\n" in terminal.press("1")
    assert repo.read(".univocal.toml") == '[drift]\nspelling = "us"\n'


def test_a_decision_that_cannot_be_saved_is_asked_again(review, repo):
    terminal = review(TEXT)
    terminal.read()
    repo.write({PATH: "version: [\n"})
    screen = terminal.press("1")
    assert PATH in screen and "2 of 2" not in screen and repo.read(PATH) == "version: [\n"


def test_no_character_of_a_file_steers_the_terminal(review):
    terminal = review({**only("plan.md"), "run.md": "A sub-task \x1b[2J ends. The sub-task.\n"})
    assert "\x1b" not in terminal.read() + terminal.press("1")


def test_without_a_terminal(repo):
    run = repo.write(TEXT).run("review")
    assert (run.code, run.out) == (2, "") and "review needs a terminal" in run.err


def test_a_hook_imports_neither_review_nor_export(repo):
    script = (
        "import sys; from univocal.cli import hooks; hooks.drift(['run.md']); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=repo.stage(TEXT).path, capture_output=True, text=True)
    loaded = {name.rpartition(".")[2] for name in done.stdout.split()}
    assert "vocabulary_drift" in loaded
    assert not loaded & {
        "review",
        "recording",
        "click",
        "tty",
        "export",
        "vale_rule",
        "agent_terms",
    }

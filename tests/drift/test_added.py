"""The hook speaks when a change adds a use, and only then."""

import pytest

from univocal.cli import hooks

HABIT = "".join(f"Open ZorbNet on day {number}.\n\n" for number in range(5))
OLD = "We tried Zorbnet last year.\n"


def hook(repo, *paths):
    return repo.run(*paths, entry=hooks.drift).out


@pytest.fixture
def drifted(repo):
    return repo.commit({"a.md": HABIT, "b.md": OLD})


def test_the_first_slip(repo):
    repo.commit({"a.md": HABIT}).stage({"b.md": "Zorbnet is quick.\n"})
    assert 'b.md:1:1: "Zorbnet" (1) and "ZorbNet" (5)' in hook(repo, "b.md")


@pytest.mark.parametrize("text", [f"# B\n\n{OLD}", "Nobody here likes Zorbnet any more.\n"])
def test_an_edit_that_adds_no_use(drifted, text):
    assert hook(drifted.stage({"b.md": text}), "b.md") == ""
    assert len(drifted.findings("drift", "b.md")) == 1


def test_a_moved_file_adds_no_use(drifted):
    drifted.git("mv", "b.md", "c.md")
    assert hook(drifted, "c.md") == ""


def test_the_added_use_comes_first(drifted):
    drifted.commit({"c.md": HABIT.replace("day", "night")})
    assert "b.md:3:5:" in hook(drifted.stage({"b.md": f"{OLD}\nNow Zorbnet is back.\n"}), "b.md")


def test_a_run_on_all_files_shows_old_candidates(drifted):
    assert "Zorbnet" in hook(drifted, "a.md", "b.md")

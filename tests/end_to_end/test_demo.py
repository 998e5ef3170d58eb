"""The demo passes on what it sees, and on nothing else."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from support.repo import Repo


@pytest.fixture
def examples(tmp_path, pytestconfig):
    return Repo(shutil.copytree(pytestconfig.rootpath / "examples", tmp_path / "copy"), git=False)


def demo(examples):
    univocal = shutil.which("univocal", path=sysconfig.get_path("scripts"))
    command = [sys.executable, examples.path / "demo.py", univocal]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def test_it_shows_all_three_and_leaves_nothing_behind(examples, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    done = demo(examples)
    assert done.returncode == 0, done.stdout + done.stderr
    for heading in (
        "advisory[vocabulary-drift]",
        "warning[duplicate-entry]",
        "critical[contra",
        "no script serve",
    ):
        assert heading in done.stdout
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("emptied", "missed"),
    [
        ("README.md", "The README"),
        ("docs/maintenance.md", "Advice"),
        ("styles/config/vocabularies/lockers/accept.txt", "A warning"),
        ("specs/001-pickup/plan.md", "A block"),
    ],
)
def test_it_fails_when_one_is_missing(examples, emptied, missed):
    done = demo(examples.write({f"parcel-lockers/{emptied}": ""}))
    assert done.returncode == 1
    assert f"did not see what it should: {missed}" in done.stderr


def test_the_readme_shows_its_real_output(examples, pytestconfig):
    readme = (pytestconfig.rootpath / "README.md").read_text(encoding="utf-8")
    [shown] = re.findall(r"```console\n(.*?)```", readme, re.S)
    assert shown in demo(examples).stdout

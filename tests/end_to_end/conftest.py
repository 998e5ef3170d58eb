import contextlib
import os
import shutil

import pytest

from end_to_end.hooked import Hooked
from end_to_end.samples import CLEAN
from support.repo import Repo


@pytest.fixture
def run_folder(tmp_path_factory):
    """One folder for the whole test run, which xdist's workers share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture
def snapshot(run_folder, tmp_path, pytestconfig):
    """A repository whose one commit is this working tree, so uncommitted edits are tested too."""
    shared = run_folder / "univocal-snapshot"
    if not shared.exists():
        source, copy = Repo(pytestconfig.rootpath, git=False), Repo(tmp_path / "snapshot")
        for name in source.git("ls-files", "-z", "-co", "--exclude-standard").split("\0"):
            if (source.path / name).is_file():
                (copy.path / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source.path / name, copy.path / name)
        copy.commit({})
        # Another worker may have been faster.
        with contextlib.suppress(OSError):
            copy.path.rename(shared)
    return Repo(shared, git=False)


@pytest.fixture
def unborn(repo, snapshot, run_folder, monkeypatch):
    """A repository with the three hooks installed, and no commit yet."""
    # pre-commit locks this store, so the workers build the hooks' environment once between them.
    monkeypatch.setenv("PRE_COMMIT_HOME", str(run_folder / "pre-commit"))
    monkeypatch.delenv("SKIP", raising=False)
    hooked = Hooked(repo.path, snapshot)
    hooked.configure()
    installed = hooked.pre_commit("install", "--install-hooks")
    assert installed.code == 0, installed.text
    return hooked


@pytest.fixture
def project(unborn):
    """A repository with the three hooks installed, whose one commit has nothing to report."""
    return unborn.commit(CLEAN)

import os

import pytest
from hypothesis import settings

from support.action import use  # noqa: F401
from support.repo import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_INHERITED = (
    "GIT_",
    "GH_",
    "GITHUB_",
    "UNIVOCAL_",
    "VALE_",
    "PRE_COMMIT",
    "NO_COLOR",
    "FORCE_COLOR",
)


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """No test sees the developer's git config, tokens or cache, and none can reach GitHub."""
    for name in list(os.environ):
        if name.startswith(_INHERITED):
            monkeypatch.delenv(name)
    monkeypatch.setenv("UNIVOCAL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", "http://127.0.0.1:0")
    monkeypatch.setenv("GH_CONFIG_DIR", str(tmp_path / "gh"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def repo(tmp_path):
    """An empty git repository."""
    return Repo(tmp_path / "repo")

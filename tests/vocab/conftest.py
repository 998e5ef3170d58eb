import pytest

from support.github import GitHub, vale_config

ACCEPT = "styles/config/vocabularies/local/accept.txt"


@pytest.fixture
def github(monkeypatch):
    with GitHub() as server:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", server.url)
        yield server.release("v1.0.0", {"devices": "Zigbee\n", "technical": "[Ww]ebhooks?\n"})


@pytest.fixture
def pinned(repo, github):
    """A repository with one duplicate and one candidate."""
    return repo.commit({".vale.ini": vale_config(), ACCEPT: "webhook\nzorbl\n"})

import pytest

from univocal.project import shelf
from univocal.project.cache import Cache
from univocal.project.shelf import Shelf


@pytest.fixture
def derived(tmp_path):
    """Runs over these contents, and returns those that were not on the shelf."""

    def run(*contents, files=10):
        missed, opened = [], Shelf(Cache(tmp_path), "test")
        for content in contents:
            assert opened.get(content, lambda c=content: missed.append(c) or c.upper()) == (
                content.upper()
            )
        opened.save(files)
        return missed

    return run


def test_each_content_is_derived_once(derived):
    assert derived(b"a", b"b", b"a") == [b"a", b"b"]
    assert derived(b"a", b"c") == [b"c"]
    assert derived(b"b", b"c") == []


def test_old_contents_make_way(derived):
    contents = [b"%d" % number for number in range(200)]
    derived(*contents[:100])
    derived(*contents[100:])
    assert derived(*contents) == contents[:100]


def test_another_installation_derives_again(derived, monkeypatch):
    derived(b"a")
    monkeypatch.setattr(shelf, "installation", lambda: "other")
    assert derived(b"a") == [b"a"]

import pytest

from support.github import VOCABULARIES, vale_config

ACCEPT = "styles/config/vocabularies/local/accept.txt"
UPSTREAM = f"vendor/{VOCABULARIES}/technical/accept.txt"


@pytest.fixture
def pinned(repo):
    return repo.stage(
        {
            ".vale.ini": vale_config().replace("local", "technical, local"),
            ".univocal.toml": "[vocab]\nlocal-copy = 'vendor'\n",
            UPSTREAM: "[Ww]ebhooks?\nZigbee\nMQTT\n",
        }
    )


def test_only_safe_duplicates_go(pinned):
    pinned.stage({ACCEPT: "\ufeff# Ours\r\nwebhook\r\nzorbl\nzigbee\r\n  MQTT\nMQTT"})
    assert "-webhook\r\n" in pinned.run("fix", "--diff").out
    said = pinned.run("fix").out
    assert pinned.read(ACCEPT) == "\ufeff# Ours\r\nzorbl\nzigbee\r\n"
    assert f'{ACCEPT}:4:1: skipped "zigbee": its case differs' in said
    assert "Removed 3 duplicate entries in 1 file; 1 skipped." in said


def test_an_entry_that_a_removal_makes_safe_goes_in_the_same_run(pinned):
    pinned.stage({UPSTREAM: "(?i)nix\n", ACCEPT: "zorbl\n[Nn]ix\n[nN]IX\nNix\nnix\n"})
    pinned.run("fix")
    assert "Nothing changed" in pinned.run("fix").out


def test_a_named_file_leaves_the_vocabulary(pinned):
    pinned.stage({ACCEPT: "webhook\n", "a.md": "A webhook.\n"}).run("fix", "a.md")
    assert pinned.read(ACCEPT) == "webhook\n"


def test_terms_are_fixed_when_vocab_cannot_run(pinned):
    pinned.stage({".univocal.toml": "[vocab]\nlocal-copy = 'gone'\n", "a.md": "A task.\n"})
    pinned.run("prefer", "item", "task")
    run = pinned.run("fix")
    assert (run.code, "vocab: NOT CHECKED" in run.out, pinned.read("a.md")) == (
        0,
        True,
        "An item.\n",
    )

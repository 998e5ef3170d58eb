import pytest

from support.github import VOCABULARIES, vale_config
from support.repo import Repo
from univocal.checks.rules import all_rules

TECHNICAL = f"{VOCABULARIES}/technical/accept.txt"


def use(repo, folder):
    return repo.stage({".univocal.toml": f"[vocab]\nlocal-copy = '{folder}'"})


def test_a_copy_in_the_repository_is_no_local_vocabulary(pinned, github):
    use(pinned, "vendor").stage({f"vendor/{TECHNICAL}": "zorbl\nquux\n"})
    summary = pinned.json("vocab")["checks"]["vocab"]["summary"]
    assert (summary["local_files"], summary["duplicates"], summary["latest"]) == (1, 1, None)
    assert github.asked() == []


def test_a_clone_is_read_at_the_pinned_tag(pinned, tmp_path):
    clone = Repo(tmp_path / "clone")
    for tag, entries in [("v1.0.0", "webhook"), ("v1.9.0", "a"), ("v1.10.0", "zorbl")]:
        clone.commit({TECHNICAL: entries}).git("tag", tag)
    found = {f["rule"]: f["data"] for f in use(pinned, clone.path).findings("vocab")}
    assert found["duplicate-entry"]["entry"] == "webhook"
    assert found["outdated-pin"] == {"pinned": "v1.0.0", "latest": "v1.10.0"}
    pinned.write({".vale.ini": vale_config("v2.0.0")})
    assert "has no release v2.0.0" in pinned.json("vocab")["checks"]["vocab"]["message"]


@pytest.mark.parametrize(
    "rule",
    [rule for rule in all_rules().values() if rule.check == "vocab"],
    ids=lambda rule: rule.id,
)
def test_each_rules_example_and_its_mend(repo, rule):
    assert [f["rule"] for f in repo.stage(rule.example).findings("vocab")] == [rule.id]
    mended = repo.stage(rule.mended).json("vocab")
    assert (mended["checks"]["vocab"]["status"], mended["findings"]) == ("ran", [])

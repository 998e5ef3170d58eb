import pytest

from support.kb import kb_files
from univocal.cli import hooks

TODAY = ["--today", "2030-03-01"]
CODE = {"src/moor.py": "def tie_up():\n    pass\n", ".gitignore": "src/built.py\n"}


@pytest.mark.parametrize(
    ("opening", "stale"),
    [
        ("---\nlast-updated: 2030-01-30\n---", False),
        ("---\nlast-updated: 2030-01-29\n---", True),
        ("---\nlast_updated: '29 January 2030'\n---", True),
        ("---\nlast-updated: 2030-02-30\n---", True),
        ("# Tides\n\n- **last-updated**: 2029-01-01", True),
        ("# Tides\n\n**Last updated:** Feb 27, 2030", False),
    ],
)
def test_dates_over_the_limit_or_unreadable(audit, opening, stale):
    assert len(audit("stale-date", {"kb/tides.md": f"{opening}\n"}, TODAY)) == stale


def stale_messages(repo):
    return [f["message"] for f in repo.findings("check", *TODAY) if f["rule"] == "stale-date"]


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("See `src/dock.py`.", [("warning", "`src/dock.py`")]),
        ("`cast_off()` frees a ship.", [("info", "`cast_off()`")]),
        ("`moor.py` holds `cast_off`.", [("info", "`cast_off`")]),
        ("`tie_up()` is in `port/src/moor.py:3`.", []),
        ("The log shows `cast_off`.", []),
        ("There is no `cast_off()`.", []),
        ("See `src/<name>.py`, `src/*.py`, `src/built.py` and `other/dock.py`.", []),
        ("- `cast_off()` (planned)", []),
    ],
)
def test_references_against_the_code(audit, text, dead):
    assert audit("dead-reference", CODE, architecture=text) == dead


def test_a_feature_may_name_what_is_not_built_unless_pedantic(audit):
    files = CODE | {"specs/dock.md": "# Dock\n\nDocking is in `src/dock.py`.\n"}
    assert audit("dead-reference", files) == []
    assert audit("dead-reference", files, ["--pedantic"]) == [("warning", "`src/dock.py`")]


def test_git_knows_where_a_file_went(repo):
    repo.commit(kb_files(CODE, architecture="See `moor.py`."))
    repo.commit({"src/moor.py": None, "lib/berth.py": CODE["src/moor.py"]})
    [finding] = repo.findings("check", "--checks", "audit")
    assert (finding["message"], finding["recommendation"]) == (
        "moor.py no longer exists",
        "Did you mean lib/berth.py?",
    )


def test_paths_in_other_repositories_can_be_declared(audit):
    files = CODE | {".univocal.toml": '[audit]\nexternal-paths = ["src/dock.py"]'}
    assert audit("dead-reference", files, architecture="See `src/dock.py`.") == []


def test_a_commit_of_code_blocks_when_the_rule_is_raised(repo):
    repo.commit(kb_files(CODE, architecture="Run `make moor`."))
    repo.commit({"Makefile": "moor:\n\ttrue\n"}).stage({"Makefile": "berth:\n\ttrue\n"})
    assert repo.run(entry=hooks.audit).code == 0
    repo.commit(
        {"Makefile": "moor:\n", ".univocal.toml": '[audit.severity]\ndead-reference = "critical"\n'}
    )
    run = repo.stage({"Makefile": "berth:\n"}).run(entry=hooks.audit)
    assert (run.code, "there is no make target moor" in run.out) == (1, True)


def test_the_hook_reads_settings_behind_a_symlink(repo):
    (repo.path / ".univocal.toml").symlink_to("rules.conf")
    repo.commit(kb_files({"rules.conf": ""})).stage({"rules.conf": "kb = ["})
    assert repo.run(entry=hooks.audit).code == 2

"""A hook blocks the commit that makes another file block, and no other."""

import json

import pytest

from support.kb import GLOSSARY, kb_files
from univocal.cli import hooks
from univocal.engine.accepting.baseline import PATH as BASELINE

TERM = "Each ship must hold a **mooring permit**."
DEFINITION = "A mooring permit is a leave to moor."
OLD_FAULT = {"specs/pump.md": "# Pump\n\nThe pump must be reliable.\n"}
LENIENT = '[audit.severity]\nvague-requirement = "warning"\n'


def blocks(repo, *staged):
    run = repo.run("--format", "json", *staged, entry=hooks.audit)
    found = [f["data"] for f in json.loads(run.out)["findings"] if f["severity"] == "critical"]
    assert run.code == bool(found)
    return found


@pytest.mark.parametrize(
    ("before", "edit", "expected"),
    [
        (
            kb_files(
                OLD_FAULT,
                glossary=f"{GLOSSARY}\n**Promptly**: Within 2 seconds.",
                spec="The gate must open promptly.",
            ),
            {"kb/glossary.md": f"# Glossary\n\n{GLOSSARY}"},
            {"phrase": "promptly"},
        ),
        (
            kb_files(OLD_FAULT, spec=TERM, notes=DEFINITION),
            {"kb/notes.md": "# Notes\n"},
            {"term": "mooring permit"},
        ),
        (
            kb_files(OLD_FAULT | {"specs/permit.md": "# Mooring permit\n"}, spec=TERM),
            {"specs/permit.md": None},
            {"term": "mooring permit"},
        ),
        (
            OLD_FAULT | {"specs/ships.md": TERM},
            {"specs/glossary.md": f"# Glossary\n\n{GLOSSARY}"},
            {"term": "mooring permit"},
        ),
    ],
    ids=["entry removed", "definition removed", "page deleted", "first glossary"],
)
def test_the_new_block_is_shown_and_the_old_one_is_not(repo, before, edit, expected):
    repo.commit(before).stage(edit)
    assert blocks(repo, *(path for path, text in edit.items() if text)) == [expected]


def test_a_hook_blames_the_change_whichever_of_its_files_it_is_given(repo):
    repo.commit(kb_files(spec=TERM, notes=DEFINITION, tides="Tides turn."))
    repo.stage({"kb/notes.md": "# Notes\n", "kb/tides.md": "# Tides\n"})
    assert blocks(repo, "kb/tides.md") == blocks(repo) == [{"term": "mooring permit"}]
    assert repo.run("audit", "--no-report", "kb/tides.md").code == 0


def test_all_of_a_first_commit_is_new(repo):
    repo.stage(kb_files(OLD_FAULT, notes="Tides turn."))
    assert blocks(repo, "kb/notes.md") == [{"phrase": "reliable"}]


@pytest.mark.parametrize(
    "edit",
    [{".univocal.toml": ""}, {".univocal.toml": None}],
    ids=["edited", "deleted"],
)
def test_settings_that_make_old_text_block_are_blamed(repo, edit):
    lenient = {".univocal.toml": LENIENT}
    assert blocks(repo.commit(OLD_FAULT | lenient).stage(edit)) == [{"phrase": "reliable"}]


def test_settings_that_change_no_verdict_are_not_blamed(repo):
    assert blocks(repo.commit(OLD_FAULT).stage({".univocal.toml": 'exclude = ["x/"]\n'})) == []


def test_deleting_the_baseline_blocks_what_it_accepted(repo):
    repo.commit(OLD_FAULT).run("baseline")
    repo.commit({}).stage({BASELINE: None})
    assert blocks(repo) == [{"phrase": "reliable"}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [(("mv", "kb", "wiki"), 'kb = "wiki"'), (("rm", "-r", "kb"), "this change deletes it")],
)
def test_taking_the_kb_away_says_that_the_gate_is_off(repo, change, cause):
    repo.commit(kb_files(spec="The gate opens.")).git(*change)
    run = repo.run(entry=hooks.audit)
    assert run.code == 0
    assert "its gate is off" in run.out
    assert cause in run.out


def test_a_range_on_another_branch_is_read_from_its_commits(repo, monkeypatch):
    repo.commit(kb_files(OLD_FAULT, spec=TERM, notes=DEFINITION)).git("switch", "-qc", "side")
    repo.commit({"kb/notes.md": None}).git("switch", "-q", "main")
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "side")
    assert blocks(repo) == [{"term": "mooring permit"}]


@pytest.fixture(params=["staged", "range"])
def verdict(request, repo, monkeypatch):
    """What the staged change makes block, at its commit or at the push of that commit."""

    def judge():
        if request.param == "range":
            repo.git("commit", "-qm", "edit")
            monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~")
            monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
        return blocks(repo)

    return judge


def test_turning_the_gate_on_blocks_what_it_let_through(repo, verdict):
    repo.commit(OLD_FAULT | {".univocal.toml": 'fail-on = "never"\n'}).stage({".univocal.toml": ""})
    assert verdict() == [{"phrase": "reliable"}]


@pytest.mark.parametrize("own", [".univocal.toml", BASELINE])
def test_a_file_that_git_stops_tracking_no_longer_applies(repo, verdict, own):
    repo.commit(OLD_FAULT)
    repo.run("baseline") if own == BASELINE else repo.write({own: LENIENT})
    repo.commit({own: repo.read(own)}).git("rm", "--cached", own)
    assert verdict() == [{"phrase": "reliable"}]


def test_an_edit_behind_symlinked_settings_is_blamed(repo, verdict):
    (repo.path / ".univocal.toml").symlink_to("etc/lint.toml")
    repo.write(OLD_FAULT | {"etc/lint.toml": LENIENT}).commit({}).stage({"etc/lint.toml": ""})
    assert verdict() == [{"phrase": "reliable"}]


def test_an_edit_behind_a_symlinked_baseline_is_blamed(repo, verdict):
    repo.commit(OLD_FAULT).run("baseline")
    repo.write({"etc/known.json": repo.read(BASELINE), BASELINE: None})
    (repo.path / BASELINE).symlink_to("../etc/known.json")
    repo.commit({}).stage({"etc/known.json": '{"version": 1, "findings": []}'})
    assert verdict() == [{"phrase": "reliable"}]


def test_settings_that_lead_to_nothing_are_an_error(repo):
    (repo.path / ".univocal.toml").symlink_to("gone.toml")
    run = repo.stage({}).run(entry=hooks.audit)
    assert run.code == 2
    assert ".univocal.toml: cannot be read" in run.err


def test_removing_the_symlink_to_the_kb_does_not_blame_the_settings(repo):
    repo.commit(kb_files(spec="The gate opens.")).git("mv", "kb", "wiki")
    (repo.path / "kb").symlink_to("wiki")
    repo.commit({}).git("rm", "kb")
    assert "its gate is off: this change removes the symlink" in repo.run(entry=hooks.audit).out


def test_a_registry_that_the_change_damages_is_named(repo):
    repo.commit(kb_files(spec="The gate opens.")).stage({".univocal/registry.yaml": "version: ["})
    run = repo.run(entry=hooks.audit)
    assert run.code == 0
    assert "registry.yaml:1: not read" in run.out

"""What the hooks judge, show and leave alone, through real `git commit`."""

import pytest

from end_to_end.hooked import CHECKS, Hooked
from end_to_end.samples import (
    ACCEPT,
    CLEAN,
    CRITICAL,
    DRIFT,
    DUPLICATE,
    OFFLINE,
    SPEC,
    UNREADABLE,
    WARNING,
)

HARMLESS = {"kb/spec.md": SPEC + "\nThe pump delivers 40 litres a minute.\n"}
README = {"README.md": "# Orchard\n\nWe grow plums.\n"}


def assert_silent(attempt):
    assert attempt.code == 0, attempt.text
    assert [attempt.hook(check).said for check in CHECKS] == [""] * 3


def assert_blocked(attempt, rule="vague-requirement"):
    assert attempt.hook("audit").code == 1, attempt.text
    assert f"critical[{rule}]" in attempt.hook("audit").said
    assert attempt.hook("audit").said.splitlines()[-1].startswith("Commit blocked")


def files_on_disk(project):
    files = (path for path in project.path.rglob("*") if ".git" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in files}


def test_hooks_with_nothing_to_say_are_silent(project):
    for attempt in (project.stage(HARMLESS).try_commit(), project.all_files()):
        assert [attempt.hook(check) for check in CHECKS] == [(0, "")] * 3


def test_an_unstaged_fix_does_not_excuse_the_staged_content(project):
    assert_blocked(project.stage(CRITICAL).write(HARMLESS).try_commit())
    assert project.read("kb/spec.md") == HARMLESS["kb/spec.md"]


def test_an_unstaged_fault_does_not_block(project):
    assert_silent(project.stage(HARMLESS).write(CRITICAL).try_commit())
    assert project.read("kb/spec.md") == CRITICAL["kb/spec.md"]


def test_a_staged_file_is_compared_with_the_files_that_are_not(project):
    attempt = project.stage({"kb/notes.md": SPEC.replace("20", "45")}).try_commit()
    assert_blocked(attempt, "contradiction")
    assert "kb/spec.md:3" in attempt.text
    assert "kb/notes.md:3" in attempt.text


def test_drift_is_measured_against_the_committed_files(project):
    newcomer = {"docs/tools.md": DRIFT["docs/tools.md"]}
    project.commit({name: text for name, text in DRIFT.items() if name not in newcomer})
    attempt = project.stage(newcomer).try_commit()
    assert attempt.code == 0
    assert "wheelbarrow" in attempt.hook("drift").said


def test_a_commit_shows_its_own_findings_and_all_files_shows_every_one(project):
    attempt = project.commit(CRITICAL | DRIFT).stage(WARNING).try_commit()
    assert attempt.code == 0, attempt.text
    assert "warning[broken-link]" in attempt.text
    assert "vague-requirement" not in attempt.text
    assert attempt.hook("drift") == (0, "")

    everything = project.all_files()
    assert_blocked(everything)
    assert "warning[broken-link]" in everything.text
    assert "advisory[vocabulary-drift]" in everything.text


def test_untracked_scratch_files_never_block(project):
    project.write({"kb/scratch.md": SPEC.replace("20", "45"), "kb/dump.md": UNREADABLE})
    assert_silent(project.stage(HARMLESS).try_commit())


@pytest.mark.parametrize(
    ("edit", "runs"),
    [
        ({".vale.ini": CLEAN[".vale.ini"] + "MinAlertLevel = error\n"}, True),
        ({ACCEPT: "OpenAPI\n"}, True),
        (README, True),
        ({"pump.py": "RATE = 2\n"}, False),
    ],
    ids=["Vale config", "accept.txt", "Markdown", "code"],
)
def test_what_starts_vocab(project, edit, runs):
    attempt = project.commit(DUPLICATE).stage(edit).try_commit()
    assert attempt.hook("vocab").code == (0 if runs else None), attempt.text


def test_a_new_pin_shows_the_duplicates_in_files_that_are_not_staged(project):
    bumped = {".vale.ini": CLEAN[".vale.ini"].replace("v0.1.17", "v0.1.18")}
    attempt = project.commit(DUPLICATE).stage(bumped).try_commit()
    assert "warning[duplicate-entry]" in attempt.hook("vocab").said


def test_deleting_only_the_glossary_is_blocked(project):
    assert_blocked(project.stage({"kb/glossary.md": None}).try_commit(), "missing-glossary")


@pytest.mark.parametrize(
    "edit",
    [README, {"pump.py": "RATE = 2\n"}, {"pump.py": None}],
    ids=["Markdown", "code", "deletion"],
)
def test_a_commit_outside_a_faulty_kb_passes(project, edit):
    project.commit(CRITICAL | {"kb/glossary.md": None, "kb/notes.md": UNREADABLE})
    attempt = project.stage(edit).try_commit()
    assert (attempt.code, attempt.hook("audit").code) == (0, 0), attempt.text
    assert "critical[" not in attempt.text


@pytest.mark.parametrize("edit", [DUPLICATE, OFFLINE], ids=["local copy", "offline"])
def test_the_work_tree_stays_as_it_was(project, edit):
    project.stage(CRITICAL | WARNING | DRIFT | edit)
    before = files_on_disk(project), project.git("ls-files", "--stage")
    assert_blocked(project.try_commit())
    assert_blocked(project.all_files())
    assert (files_on_disk(project), project.git("ls-files", "--stage")) == before


def test_a_linked_worktree_is_judged_by_its_own_index(project, tmp_path):
    project.git("worktree", "add", "--quiet", str(tmp_path / "linked"))
    linked = Hooked(tmp_path / "linked", project.snapshot)
    project.stage({"kb/glossary.md": None})

    attempt = linked.stage(CRITICAL | DRIFT | DUPLICATE).try_commit()
    assert_blocked(attempt)
    assert "missing-glossary" not in attempt.text
    assert "advisory[vocabulary-drift]" in attempt.text
    assert "warning[duplicate-entry]" in attempt.text
    assert linked.stage(HARMLESS).try_commit().code == 0


def test_commit_all_judges_what_it_is_about_to_stage(project):
    assert_blocked(project.write(CRITICAL).try_commit("-a"))
    project.write(HARMLESS | {"kb/glossary.md": None})
    assert_blocked(project.try_commit("-a"), "missing-glossary")
    assert_silent(project.write(CLEAN | HARMLESS).try_commit("-a"))


def test_committing_one_path_leaves_the_other_staged_files_out(project):
    assert_silent(project.stage(CRITICAL | README).try_commit("README.md"))


def test_the_first_commit(unborn):
    attempt = unborn.stage(CLEAN | CRITICAL | DRIFT | DUPLICATE).try_commit()
    assert_blocked(attempt)
    assert "advisory[vocabulary-drift]" in attempt.text
    assert "warning[duplicate-entry]" in attempt.text
    assert unborn.stage(HARMLESS).try_commit().code == 0


def test_a_file_named_with_a_leading_dash(project):
    renamed = {name.replace("docs/", "-"): text for name, text in DRIFT.items()}
    for attempt in (project.stage(renamed).try_commit(), project.all_files()):
        assert [attempt.hook(check).code for check in CHECKS] == [0] * 3, attempt.text
        assert "-tools.md:3" in attempt.hook("drift").said

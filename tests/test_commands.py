"""What every command shares: the corpus, narrowing, flags and failures."""

import json
import os
import subprocess
import sys

import pytest

from support.kb import CONFLICT, kb_files
from support.repo import Repo


def rules(repo, *arguments):
    return sorted(f["rule"] for f in repo.findings(*arguments) if f["severity"] != "info")


def test_json_follows_the_contract(repo):
    result = repo.write(CONFLICT).json("check")
    finding = result["findings"][0]
    assert (result["schema"], result["exit_code"], result["notices"]) == (1, 1, [])
    assert {name: check["status"] for name, check in result["checks"].items()} == {
        "drift": "ran",
        "vocab": "skipped",
        "audit": "ran",
    }
    assert list(finding) == [
        *("check", "rule", "severity", "message", "why", "recommendation"),
        *("fingerprint", "locations", "data"),
    ]
    assert finding["locations"] == [
        {"path": "kb/architecture.md", "line": 3, "column": 30, "text": "36 hours"},
        {"path": "kb/spec.md", "line": 3, "column": 32, "text": "2 days"},
    ]


def test_files_narrow_the_report_but_not_the_analysis(repo):
    repo.write(CONFLICT | {"notes.md": "Notes.\n"})
    assert rules(repo, "check", "kb/spec.md") == ["contradiction"]
    assert rules(repo, "check", "kb") == ["contradiction"]
    assert rules(repo, "check", "notes.md", "kb/glossary.md") == []
    assert repo.run("check", "notes.md").code == 0


def test_ignored_and_excluded_files_are_not_in_the_corpus(repo):
    repo.write(CONFLICT | {".gitignore": "architecture.md\n"})
    assert rules(repo, "check") == ["broken-link"]
    repo.write({".gitignore": None, ".univocal.toml": 'exclude = ["architecture.md"]'})
    assert rules(repo, "check") == []


def test_outside_git_the_folder_is_walked(tmp_path):
    folder = Repo(tmp_path / "plain", git=False).write(CONFLICT)
    assert rules(folder, "check") == ["contradiction"]
    assert rules(folder, "check", "kb/spec.md") == ["contradiction"]


def test_the_root_is_the_top_level_of_the_first_path_or_the_flag(repo, tmp_path):
    repo.write({f"site/{name}": text for name, text in CONFLICT.items()})

    def conflict(*arguments):
        [found] = (f for f in repo.findings("check", *arguments) if f["severity"] != "info")
        return found["rule"], found["severity"], found["locations"][1]["path"]

    assert conflict() == ("contradiction", "critical", "site/kb/spec.md")
    assert conflict("--root", "site") == ("contradiction", "critical", "kb/spec.md")
    other = Repo(tmp_path / "other").write(CONFLICT)
    assert conflict(str(other.path / "kb/spec.md")) == ("contradiction", "critical", "kb/spec.md")


def test_an_unreadable_file_is_named_and_the_run_goes_on(repo):
    result = repo.write(kb_files() | {"notes.md": b"\0"}).json("check")
    assert result["exit_code"] == 0
    assert [(n["path"], n["message"][:11]) for n in result["notices"]] == [
        ("notes.md", "not checked")
    ]


def test_an_unreadable_kb_file_is_no_pass(repo):
    repo.write(CONFLICT | {"kb/glossary.md": b"\0"})
    result = repo.json("audit", "--fail-on", "never")
    assert (result["exit_code"], result["checks"]["audit"]["status"]) == (2, "error")
    assert "kb/glossary.md" in result["checks"]["audit"]["message"]
    assert rules(repo, "check") == ["contradiction"]
    assert "NOT CHECKED" in repo.read("kb/reports/ambiguity-report.md")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "nowhere.md"], "nowhere.md: no such file"),
        (["check", "--checks", "adit"], "did you mean 'audit'?"),
        (["check", "--format", "jsonl"], "for drift alone"),
        (["check", "--root", "nowhere"], "no such folder"),
        (["audit", "--today", "tomorrow"], "is not a date"),
        (["audit", "--kb", "notes"], "'notes' does not exist"),
        (["audit", "--kb", ".."], "outside the project"),
        (["check", "--output", "kb"], "kb: cannot be written"),
        ([], "required"),
    ],
)
def test_wrong_usage_exits_2_with_the_cause(repo, arguments, cause):
    run = repo.write(kb_files()).run(*arguments)
    assert run.code == 2
    assert cause in run.out + run.err


def test_output_goes_to_the_file_and_the_verdict_to_standard_error(repo):
    run = repo.write(CONFLICT).run("check", "--format", "json", "--output", "out/result.json")
    assert (run.code, run.out) == (1, "")
    assert "Failed" in run.err
    assert json.loads(repo.read("out/result.json"))["exit_code"] == 1


def test_check_writes_nothing_unless_asked(repo):
    repo.commit(CONFLICT).run("check")
    assert repo.git("status", "--porcelain") == ""
    repo.run("check", "--write-report")
    assert repo.git("status", "--porcelain") == "?? kb/reports/\n"


def test_a_fingerprint_survives_moved_lines_and_a_new_copy(repo):
    vague = "The crane must lift quickly."
    [before] = repo.write(kb_files(spec=vague)).findings("check")
    repo.write(
        kb_files(spec=f"Cranes are red.\n\n{vague.replace(' must', chr(10) + 'must')}\n\n{vague}")
    )
    [after] = repo.findings("check")
    assert (after["fingerprint"], len(after["locations"])) == (before["fingerprint"], 2)


def test_the_same_bytes_come_out_whatever_the_hash_seed_or_locale(repo):
    spec = "Each Tide Table must list a **slack window** quickly. A Tide Table has no QRS. Café."
    repo.write(CONFLICT | kb_files(properties=spec))
    outputs = {
        subprocess.run(
            [sys.executable, "-m", "univocal", "check", "--format", "json"],
            cwd=repo.path,
            env=os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": locale},
            capture_output=True,
        ).stdout
        for seed, locale in (("1", "C"), ("2", "C.UTF-8"), ("3", "POSIX"))
    }
    assert len(outputs) == 1
    assert b"undefined-term" in outputs.pop()


@pytest.mark.parametrize("command", ["check", "drift", "vocab", "audit"])
def test_each_check_runs_with_no_arguments(repo, command):
    run = repo.commit({"a.md": "# Tides\n"}).run(command)
    assert (run.code, run.err) == (0, "")


@pytest.mark.parametrize("named", ["drafts/", "drafts/a.md"])
def test_a_named_path_that_is_not_read_is_no_silent_pass(repo, named):
    repo.commit({"README.md": "# A\n", ".univocal.toml": 'exclude = ["drafts/"]\n'})
    repo.write({"drafts/a.md": "# Draft\n"})
    (notice,) = repo.json("check", named, "README.md")["notices"]
    assert (notice["path"], notice["message"]) == (named, "not checked: the settings exclude it")
    run = repo.write({".gitignore": "drafts/\n"}).run("check", named)
    assert (run.code, "git ignores it" in run.err) == (2, True)

"""action.yml under act. It needs act on PATH, so only .ci/run names this file."""

import json
import re

import pytest

from end_to_end.act import run_job
from end_to_end.samples import CLEAN, CRITICAL, DRIFT, DUPLICATE, OFFLINE, SPEC, WARNING
from support.github import GitHub

FAULTY = "sites/north orchard"
ODD_NAMES = ("kb/field notes.md", "-tools.md", "kb/it's; new & old.md")
LOOKS_LIKE_COMMANDS = "::warning::The pump ##[warning] should be fast.\n"
PROJECTS = {
    FAULTY: CLEAN | CRITICAL | WARNING | DUPLICATE,
    "odd": CLEAN
    | CRITICAL
    | {name.replace("docs/", "-"): text for name, text in DRIFT.items()}
    | {
        "kb/index.md": CLEAN["kb/index.md"]
        + "- [Field](<field notes.md>)\n- [Odd](<it's; new & old.md>)\n",
        "kb/field notes.md": "# Field\n\nSee the [plan](plan.md).\n",
        "kb/it's; new & old.md": "# Odd\n\nSee the [chart](chart.md).\n",
    },
    "quoting": CLEAN
    | {"kb/spec.md": f"{SPEC}\n{LOOKS_LIKE_COMMANDS}"}
    | {name.replace("docs/", "::warning::"): text for name, text in DRIFT.items()},
    "lenient": CLEAN | CRITICAL | {".univocal.toml": 'fail-on = "never"\n'},
    "offline": CLEAN | OFFLINE,
    "misconfigured": CLEAN | {".univocal.toml": "strcit = true\n"},
}
USES = {
    "blocking": {"working-directory": FAULTY},
    "on_warning": {"working-directory": FAULTY, "checks": "drift, vocab", "fail-on": "warning"},
    "paths": {"working-directory": "odd", "paths": "\n  ".join(ODD_NAMES) + "\r\n\n"},
    "glob": {"working-directory": "odd", "paths": "kb/*.md"},
    "quoting": {"working-directory": "quoting"},
    "lenient": {"working-directory": "lenient", "checks": "audit"},
    "offline": {"working-directory": "offline"},
    "strict": {"working-directory": "offline", "strict": True},
    "misconfigured": {"working-directory": "misconfigured"},
    "wrong_strict": {"strict": "yes"},
    "wrong_folder": {"working-directory": "nowhere"},
}
NOTHING = {"critical": "0", "warning": "0", "advisory": "0", "info": "0", "report": "", "sarif": ""}

HISTORY_USES = {
    "whole": {"checks": "audit", "sarif-file": "out/it's new.sarif"},
    "since": {"since": "HEAD~1", "sarif-file": "since.sarif"},
    "shallow": {"working-directory": "shallow", "since": "origin/base", "sarif-file": "old.sarif"},
    "unfetched": {"working-directory": "shallow", "since": "HEAD~1"},
    "flag": {"since": "--no-baseline"},
    "nested": {"working-directory": "site", "checks": "audit", "sarif-file": "site.sarif"},
    "unwritable": {"since": "HEAD", "sarif-file": "kb"},
    "two_lines": {"sarif-file": "a.sarif\nb.sarif"},
}
# Both branches are there, but not the commit that joins them.
SHALLOW_CLONE = 'git clone --quiet --depth 1 --no-single-branch "file://$PWD" shallow'

_job = {}
_history_job = {}


@pytest.fixture
def job(repo, snapshot, tmp_path):
    """Every use in one job. Not module-scoped, since act must get the isolated environment."""
    if not _job:
        for folder, files in PROJECTS.items():
            repo.write({f"{folder}/{name}": text for name, text in files.items()})
        _job.update(run_job(repo, snapshot, tmp_path, USES))
    return _job


@pytest.fixture
def history_job(repo, snapshot, tmp_path):
    """A project with an old critical finding, whose last commit adds a warning."""
    if not _history_job:
        nested = {"site/specs/hose.md": CRITICAL["kb/spec.md"]}
        repo.commit(CLEAN | CRITICAL | nested | {".gitignore": "shallow/\n", "old.sarif": "{}"})
        repo.git("branch", "base")
        repo.write(WARNING)
        _history_job.update(run_job(repo, snapshot, tmp_path, HISTORY_USES, prepare=SHALLOW_CLONE))
    return _history_job


def sarif_results(use):
    """The rule and file of each result."""
    return [
        (result["ruleId"], result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
        for result in json.loads(use.sarif)["runs"][0]["results"]
    ]


def annotations(use):
    """The level, file and title of each command; any other kind of command fails the test."""
    pattern = r"::(error|warning|notice) (?:file=([^,]*),[^:]*)?title=univocal ?([\w-]*)::.+"
    found = [re.fullmatch(pattern, command) for command in use.commands]
    assert all(found), use.commands
    return [match.groups() for match in found]


def test_it_passes_with_no_inputs_and_shows_advice_and_warnings(repo, snapshot, tmp_path):
    # Python must not import this in place of the real package.
    repo.write(CLEAN | DRIFT | DUPLICATE | {"univocal.py": "raise SystemExit(3)\n"})
    use = run_job(repo, snapshot, tmp_path, {"plain": {}})["plain"]
    assert use.outcome == "success", use.printed
    report = "kb/reports/ambiguity-report.md"
    assert use.outputs == NOTHING | {"warning": "1", "advisory": "1", "report": report}
    assert annotations(use) == [
        ("warning", *DUPLICATE, "duplicate-entry"),
        ("notice", "docs/tools.md", "vocabulary-drift"),
    ]
    assert "**Passed: 1 warning and 1 advisory" in use.summary
    assert "status: 0 critical" in use.report


def test_a_critical_finding_fails_the_step_and_still_sets_everything(job):
    use = job["blocking"]
    assert use.outcome == "failure"
    report = f"{FAULTY}/kb/reports/ambiguity-report.md"
    assert use.outputs == NOTHING | {"critical": "1", "warning": "2", "report": report}
    assert annotations(use)[0] == ("error", f"{FAULTY}/kb/spec.md", "vague-requirement")
    assert ",line=5," in use.commands[0]
    assert [level for level, _, _ in annotations(use)] == ["error", "warning", "warning"]
    assert "**Failed: 1 critical finding" in use.summary
    assert "| critical | vague-requirement | `kb/spec.md:5` |" in use.summary
    assert "status: 1 critical" in use.report


def test_checks_and_fail_on(job):
    assert job["on_warning"].outcome == "failure"
    assert job["on_warning"].outputs == NOTHING | {"warning": "1"}


def test_an_empty_fail_on_lets_the_settings_decide(job):
    assert (job["lenient"].outcome, job["lenient"].outputs["critical"]) == ("success", "1")


def test_paths_narrow_the_findings_whatever_their_names(job):
    assert job["paths"].outcome == "success", job["paths"].printed
    shown = {file for _, file, _ in annotations(job["paths"])}
    assert shown == {f"odd/{name}" for name in ODD_NAMES}


def test_a_path_is_never_a_glob(job):
    assert job["glob"].outcome == "failure"
    assert "kb/*.md: no such file or folder" in job["glob"].printed


def test_quoted_markdown_never_becomes_a_command(job):
    use = job["quoting"]
    assert [rule for _, _, rule in annotations(use)] == ["vague-requirement", "vocabulary-drift"]
    assert "warning::The pump" in use.printed
    assert "warning::tools.md" in use.printed
    # GitHub's runner obeys more than act does: `::` after spaces, and `##[` anywhere.
    assert not re.search(r"(?m)^\s*::", use.printed)
    assert "##[" not in use.printed + "".join(use.commands)


@pytest.mark.parametrize(
    ("name", "outcome", "level"),
    [("offline", "success", "warning"), ("strict", "failure", "error")],
)
def test_a_check_that_cannot_run(job, name, outcome, level):
    assert job[name].outcome == outcome
    assert annotations(job[name]) == [(level, None, "vocab")]
    assert "`vocab` NOT CHECKED" in job[name].summary


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("misconfigured", "unknown key 'strcit'"),
        ("wrong_strict", "strict must be true or false"),
        ("wrong_folder", "working-directory names no folder"),
    ],
)
def test_an_early_failure_says_why_and_sets_the_outputs(job, name, cause):
    assert (job[name].outcome, job[name].outputs) == ("failure", NOTHING)
    assert cause in job[name].printed + "".join(job[name].commands)


def test_the_token_input_alone_decides_what_the_api_is_sent(repo, snapshot, tmp_path, monkeypatch):
    tokens = {"v0.1.1": {}, "v0.1.2": {"token": "chosen"}, "v0.1.3": {"token": ""}}
    uses = {}
    with GitHub() as github:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", github.url)
        # A release for each use, since a cached one is not asked for again.
        for number, (tag, token) in enumerate(tokens.items()):
            github.release(tag, {"technical": "PostgreSQL\n"})
            files = DUPLICATE | {".vale.ini": CLEAN[".vale.ini"].replace("v0.1.17", tag)}
            repo.write({f"{tag}/{name}": text for name, text in files.items()})
            uses[f"use{number}"] = {"working-directory": tag, "checks": "vocab"} | token
        done = run_job(repo, snapshot, tmp_path, uses)
    assert [use.outputs["warning"] for use in done.values()] == ["1"] * 3
    sent = [
        {
            request.headers.get("Authorization")
            for request in github.requests
            if tag in request.target
        }
        for tag in tokens
    ]
    assert sent == [{"Bearer dummy"}, {"Bearer chosen"}, {None}]


def test_since_counts_only_what_is_new(history_job):
    use = history_job["since"]
    assert use.outcome == "success", use.printed
    assert (use.outputs["critical"], use.outputs["warning"]) == ("0", "1")
    assert sarif_results(use) == [("broken-link", "kb/notes.md")]


@pytest.mark.parametrize("name", ["shallow", "unfetched"])
def test_since_explains_a_shallow_checkout(history_job, name):
    use = history_job[name]
    assert (use.outcome, use.outputs) == ("failure", NOTHING)
    (command,) = use.commands
    assert command.startswith("::error")
    assert "fetch-depth" in command


def test_since_is_never_read_as_a_flag(history_job):
    assert (history_job["flag"].outcome, history_job["flag"].outputs) == ("failure", NOTHING)


def test_the_sarif_output_is_set_when_findings_fail_the_step(history_job):
    use = history_job["whole"]
    assert (use.outcome, use.outputs["sarif"]) == ("failure", "out/it's new.sarif")
    assert sarif_results(use) == [
        ("vague-requirement", "kb/spec.md"),
        ("broken-link", "kb/notes.md"),
    ]


def test_sarif_paths_start_at_the_workspace(history_job):
    assert history_job["nested"].outputs["sarif"] == "site.sarif"
    assert sarif_results(history_job["nested"]) == [("vague-requirement", "site/specs/hose.md")]


@pytest.mark.parametrize(
    ("name", "cause"), [("unwritable", "can be written"), ("two_lines", "must be one line")]
)
def test_a_wrong_sarif_file_fails_the_step(history_job, name, cause):
    use = history_job[name]
    assert (use.outcome, use.outputs["sarif"]) == ("failure", "")
    assert cause in use.commands[-1]

"""A change that accepts a block says so."""

import json

import pytest

from support.repo import Repo
from univocal.cli import hooks

SPEC, BASELINE, SETTINGS = "specs/gate.md", ".univocal/baseline.json", ".univocal.toml"
FINE = "# Gate\n\nThe gate MUST log arrivals.\n"
CLASH = f"{FINE}\nThe gate MUST NOT log arrivals.\n"
WAIVED = f"{FINE}\n<!-- univocal-ignore contradiction: later -->\nThe gate MUST NOT log arrivals.\n"


@pytest.fixture(params=["hook", "since"])
def review(request, repo):
    def run():
        repo.git("add", "-A")
        if request.param == "since":
            return repo.run("audit", "--no-report", "--since", "HEAD")
        staged = repo.git("diff", "--cached", "--name-only").split()
        return repo.run(*(name for name in staged if name.endswith(".md")), entry=hooks.audit)

    return run


def with_baseline(repo, files):
    repo.write(files).run("baseline")
    return repo.commit(files | {BASELINE: repo.read(BASELINE)})


def test_a_baselined_block_is_listed_with_its_text(repo, review):
    with_baseline(repo, {SPEC: FINE}).write({SPEC: CLASH}).run("baseline")
    run = review()
    assert run.code == 0
    assert "this change baselines a block: [contradiction]" in run.out
    assert "MUST NOT log arrivals" in run.out
    assert "This change accepts blocks" in run.out


def test_a_first_baseline_is_one_line(repo, review):
    repo.commit({SPEC: CLASH, "specs/quay.md": CLASH.replace("gate", "quay")}).run("baseline")
    run = review()
    assert "first baseline accepts 2 blocks" in run.out
    assert "arrivals" not in run.out


@pytest.mark.parametrize("before", [FINE, CLASH])
def test_a_waived_block_is_listed(repo, review, before):
    repo.commit({SPEC: before}).write({SPEC: WAIVED})
    assert "this change waives a block: [contradiction]" in review().out


@pytest.mark.parametrize(
    "settings",
    [
        'exclude = ["specs/"]',
        'fail-on = "never"',
        'audit.layouts = ["kiro"]',
        'audit.severity.contradiction = "warning"',
        'per-path-ignores."specs/" = ["audit"]',
    ],
)
def test_an_excluded_block_is_listed(repo, review, settings):
    repo.commit({SPEC: FINE}).write({SPEC: CLASH, SETTINGS: settings})
    run = review()
    assert run.code == 0
    assert "this change excludes a block: [contradiction]" in run.out


def test_what_was_accepted_before_is_not_listed_again(repo, review):
    with_baseline(repo, {SPEC: CLASH, "specs/quay.md": WAIVED.replace("gate", "quay")})
    for name in (SPEC, "specs/quay.md"):
        repo.write({name: repo.read(name) + "\nIt is blue.\n"})
    repo.write({SETTINGS: "strict = true\n"})
    assert "block" not in review().out.replace("Not blocking", "")


def test_untracked_settings_do_not_weaken_a_hook_in_silence(repo):
    repo.commit({SPEC: FINE}).stage({SPEC: CLASH}).write({SETTINGS: 'exclude = ["specs/"]'})
    assert "which git does not track, excludes a block" in repo.run(SPEC, entry=hooks.audit).out


def test_a_mended_block_does_not_come_back_unnoticed(repo, review):
    with_baseline(repo, {SPEC: CLASH}).commit({SPEC: FINE})
    assert "baseline --prune" in repo.run("audit", "--no-report").out
    repo.write({SPEC: CLASH})
    assert "brings back" in review().out


def test_three_statements_in_conflict_stay_baselined_when_a_file_is_renamed(repo):
    files = {
        f"specs/{n}.md": f"# Gate\n\nThe gate timeout is {s} seconds.\n"
        for n, s in zip("abc", "123", strict=True)
    }
    with_baseline(repo, files).git("mv", "specs/a.md", "specs/z.md")
    assert repo.run("audit", "--no-report").code == 0
    assert repo.write({"specs/d.md": "The gate timeout is 4 seconds.\n"}).run("audit").code == 1


def test_a_hook_in_a_package_reads_the_index_and_its_own_settings(repo, monkeypatch):
    repo.commit({f"pkg/{SETTINGS}": 'audit.spec = ["rules.md"]', "pkg/rules.md": FINE})
    repo.stage({"pkg/rules.md": CLASH})
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    run = Repo(repo.path / "pkg", git=False).run("rules.md", "--format", "json", entry=hooks.audit)
    assert [f["rule"] for f in json.loads(run.out)["findings"]] == ["contradiction"]

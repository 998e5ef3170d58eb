"""Files that a release wrote or accepted keep their meaning.

Rules may be added, and findings demoted or dropped. So no test asks for one finding in particular,
but each asks that enough of its findings are still there for it to prove something.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from support.repo import Repo


def frozen(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


HARBOUR, BARE, PATTERNS = frozen("harbour"), frozen("bare"), frozen("patterns")
CANAL = frozen("canal")
SETTINGS, REGISTRY = ".univocal.toml", ".univocal/registry.yaml"
TODAY = ("--today", "2026-01-01")
each_project = pytest.mark.parametrize(
    "project", [HARBOUR, BARE, CANAL], ids=["harbour", "bare", "canal"]
)


@pytest.fixture(autouse=True)
def commit_date(isolated_environment, monkeypatch):
    """Staleness depends on when a file was committed."""
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_DATE", "2025-11-01T12:00:00Z")


@pytest.fixture
def harbour(repo):
    return repo.commit(HARBOUR["files"])


def check(repo, *flags):
    result = repo.json("check", "--all", *TODAY, *flags)
    assert result["exit_code"] != 2, result["checks"]
    return result["findings"]


def is_same(old, finding):
    """By rule and place, which lets a message change and a span grow or shrink."""
    at = finding["locations"][0]
    return old["rule"] == finding["rule"] and any(
        (path, line) == (at["path"], at["line"])
        and column <= at["column"] + len(at["text"])
        and at["column"] <= column + len(text)
        for path, line, column, text in old["places"]
    )


def is_regrouped(old, finding):
    members = {text.lower() for *_, text in old["places"]}
    return len(members) != len({at["text"].lower() for at in finding["locations"]})


def remaining(released, findings):
    return [old for old in released if any(is_same(old, finding) for finding in findings)]


def assert_most_remain(released, findings):
    assert 2 * len(remaining(released, findings)) >= len(released) > 0


def test_every_check_runs(harbour):
    checks = harbour.json("check", *TODAY)["checks"]
    assert [checks[name]["status"] for name in ("drift", "vocab", "audit")] == ["ran"] * 3


@each_project
@pytest.mark.parametrize("pruned", [False, True], ids=["as-written", "pruned"])
def test_what_was_baselined_does_not_count(repo, project, pruned):
    repo.commit(project["files"])
    if pruned:
        assert repo.run("baseline", "--prune", *TODAY).code == 0
    assert_most_remain(project["baselined"], check(repo, "--no-baseline"))
    assert remaining(project["baselined"], check(repo)) == []


def test_the_baseline_serves_every_check(harbour):
    checks = harbour.json("check", "--all", *TODAY)["checks"]
    assert all(checks[name]["summary"]["baselined"] for name in ("drift", "vocab", "audit"))


def test_the_baseline_accepts_nothing_new(harbour):
    harbour.write({"docs/new.md": "The dredger blocks a dock.\n"})
    assert "docs/new.md" in {at["path"] for f in check(harbour) for at in f["locations"]}


@each_project
def test_findings_keep_their_fingerprints(repo, project):
    findings = check(repo.commit(project["files"]), "--no-baseline")
    kept = []
    for old in project["baselined"]:
        # A group that gained or lost a member is another finding.
        same = [f for f in findings if is_same(old, f) and not is_regrouped(old, f)]
        if same:
            assert old["fingerprint"] in {f["fingerprint"] for f in same}, old
            kept += same
    assert_most_remain(project["baselined"], kept)


def test_what_was_waived_does_not_count(harbour):
    assert remaining(HARBOUR["waived"], check(harbour, "--no-baseline")) == []
    # As long as the word it replaces, so nothing moves.
    files = HARBOUR["files"].items()
    harbour.write({n: text.replace("univocal-ignore", "disabled-waiver") for n, text in files})
    assert_most_remain(HARBOUR["waived"], check(harbour, "--no-baseline"))


def test_what_the_settings_silenced_does_not_count(harbour):
    assert remaining(HARBOUR["silenced"], check(harbour, "--no-baseline")) == []
    silencers = r"""(?m)^(exclude|external-paths|known-terms|["']).*\n"""
    harbour.write({SETTINGS: re.sub(silencers, "", harbour.read(SETTINGS))})
    assert_most_remain(HARBOUR["silenced"], check(harbour, "--no-baseline"))


def marked_lines(findings):
    markers = (f for f in findings if f["rule"] == "unresolved-marker" and f["severity"] != "info")
    return [at["line"] for f in markers for at in f["locations"]]


@pytest.mark.parametrize("pruned", [False, True], ids=["as-written", "pruned"])
def test_a_placeholder_baselined_as_style_does_not_count(harbour, pruned):
    if pruned:
        assert harbour.run("baseline", "--prune", *TODAY).code == 0
    assert marked_lines(check(harbour, "--no-baseline")) == [23]
    assert marked_lines(check(harbour)) == []
    old, text = "The mooring fee is TBD.", harbour.read("handbook/rules.md")
    harbour.write({"handbook/rules.md": text.replace(old, f"{old}\n\nThe towing fee is TBD.")})
    assert marked_lines(check(harbour)) == [25]


@pytest.mark.parametrize(
    ("waiver", "settings"),
    [
        ("<!-- univocal-ignore style: not agreed yet -->", ""),
        ("<!-- univocal-ignore-file style: a draft -->", ""),
        ("", 'per-path-ignores."specs/" = ["style"]'),
        ("", 'audit.severity.style = "off"'),
        ("", 'audit.severity.style = "info"'),
    ],
)
def test_a_placeholder_accepted_as_style_fails_no_run(repo, waiver, settings):
    spec = "# Fees\n\n{}\nThe fee must be TBD.\n"
    assert repo.write({"specs/a.md": spec.format("")}).run("check", "--fail-on", "warning").code
    repo.write({"specs/a.md": spec.format(waiver), SETTINGS: settings})
    result = repo.json("check", "--fail-on", "warning")
    assert (result["exit_code"], result["notices"]) == (0, [])


def test_settings_add_files_phrases_and_severities(harbour):
    findings = check(harbour, "--no-baseline")
    severities = {(f["locations"][0]["path"], f["rule"], f["severity"]) for f in findings}
    assert ("notes/2025/may/visit.md", "broken-link", "critical") in severities
    assert "shipshape" in {f["locations"][0]["text"] for f in findings}


@pytest.mark.parametrize("name", ["pyproject.toml", SETTINGS])
def test_the_pyproject_form_means_the_same_in_either_file(harbour, name):
    expected = check(harbour, "--no-baseline")
    harbour.commit({SETTINGS: None} | {name: HARBOUR["pyproject"]})
    assert check(harbour, "--no-baseline") == expected != []


def test_preferred_terms_are_still_applied(harbour):
    assert harbour.run("fix").code == 0
    assert "Each ship waits for a berth.\n\nTwo berths are closed." in harbour.read("docs/plan.md")
    assert "firmware in C++ today" in harbour.read("docs/plan.md")
    for name in ("docs/run.md", "docs/imported/old.md", "docs/plan.de.md", "vendor/guide.md"):
        assert harbour.read(name) == HARBOUR["files"][name]


def test_distinct_terms_stay_apart(harbour):
    assert remaining(HARBOUR["distinct"], check(harbour, "--no-baseline")) == []
    assert harbour.run("prefer", "homepage", "web site", "website").code == 2
    harbour.write({REGISTRY: None})
    assert harbour.run("prefer", "homepage", "web site", "website").code == 0


@pytest.mark.parametrize("form", ["exclude = [{}]", 'per-path-ignores.{} = ["drift"]'])
@pytest.mark.parametrize("pattern", PATTERNS["matched"])
def test_a_pattern_matches_the_same_files(tmp_path, form, pattern):
    files = dict.fromkeys(PATTERNS["files"], "Each ship waits for a dock.\n")
    own = {REGISTRY: HARBOUR["files"][REGISTRY], SETTINGS: form.format(json.dumps(pattern))}
    repo = Repo(tmp_path / "repo").write(files | own)
    reported = {at["path"] for f in repo.findings("drift", "--all") for at in f["locations"]}
    assert files.keys() - reported == set(PATTERNS["matched"][pattern])


def test_the_second_releases_settings_waivers_and_decisions_apply(repo):
    assert repo.commit(CANAL["files"]).run("check", *TODAY).code == 0
    findings = check(repo, "--no-baseline")
    assert ("dangling-id", "critical") in {(f["rule"], f["severity"]) for f in findings}
    places = [at for f in findings for at in f["locations"]]
    assert not {"GEMINI.md", "drafts/AGENTS.md"} & {at["path"] for at in places}
    assert "quickly" not in {at["text"] for at in places}
    repo.run("fix")
    assert "Each narrowboat waits" in repo.read(".kiro/specs/lock/design.md")

"""stale-reference: a figure, an address or a twin line that changed in one place only."""

import io
import json

import pytest

from univocal.cli.hooks import drift
from univocal.editor.session import Session
from univocal.facts.stale import leftovers
from univocal.repo.cache import Cache
from univocal.repo.git import find_repository

SPEC, DESIGN = ".kiro/specs/scan/requirements.md", ".kiro/specs/scan/design.md"
RULE = "# Scan\n\n1. THE scanner SHALL keep a cached result for {} hours.\n"


def in_hook(repo):
    found = json.loads(repo.run("--format", "json", entry=drift).out)["findings"]
    return [f for f in found if f["rule"] == "stale-reference"]


def shortened(repo, others):
    repo.commit({SPEC: RULE.format(24), **others})
    return repo.stage({SPEC: RULE.format(12)})


def test_one_edit_is_one_finding_with_the_likeliest_line_first(repo):
    design = "# Design\n\nThe cache lasts 24h.\n\nThe scanner keeps a cached result 24 hours.\n"
    (found,) = in_hook(shortened(repo, {DESIGN: design}))
    told = f'this change makes "24 hours" "12 hours" in {SPEC}; 2 lines still say 24'
    assert (found["message"], found["data"]["kind"]) == (told, "value")
    assert [at["line"] for at in found["locations"]] == [5, 3]


@pytest.mark.parametrize(
    "text", ["| Cache | 24 hours |", "```yaml\ncache_ttl: 24\n```", "A 24-hour cache is deleted."]
)
def test_the_wording_is_free_inside_a_feature(repo, text):
    assert len(in_hook(shortened(repo, {DESIGN: f"# Design\n\n{text}\n"}))) == 1


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (DESIGN, "Support answers in 24 hours."),
        (DESIGN, "The cache holds 24 entries."),
        (DESIGN, "A cached result previously lasted 24 hours."),
        (".kiro/specs/mail/design.md", "Keep a cached result for 24 hours."),
        ("CHANGELOG.md", "Keep a cached result for 24 hours."),
    ],
)
def test_another_subject_feature_or_time_is_left_alone(repo, path, text):
    assert in_hook(shortened(repo, {path: f"# Page\n\n{text}\n"})) == []


def test_only_an_unsafe_fix_carries_the_value(repo):
    shortened(repo, {DESIGN: "# Design\n\nThe cache lasts 24h.\n"})
    repo.run("fix")
    assert len(in_hook(repo)) == 1
    repo.run("fix", "--unsafe")
    assert "+The cache lasts 12h." in repo.git("diff")


def test_an_address_that_one_page_replaces(repo):
    page = "# Port\n\nGet it from https://port.example/{}/setup.\n"
    repo.commit({"README.md": page.format("old"), "docs/use.md": page.format("old")})
    (found,) = in_hook(repo.stage({"README.md": page.format("new")}))
    assert (found["data"]["kind"], found["locations"][0]["path"]) == ("url", "docs/use.md")


@pytest.mark.parametrize(("twin", "kinds"), [("CLAUDE.md", ["twin"]), ("v2/AGENTS.md", [])])
def test_a_twin_follows_unless_it_is_of_another_version(repo, twin, kinds):
    page = "# Rules\n\nYou {} run the linter before each commit.\n"
    repo.commit({"AGENTS.md": page.format("must"), twin: page.format("must")})
    found = in_hook(repo.stage({"AGENTS.md": page.format("may")}))
    assert [finding["data"]["kind"] for finding in found] == kinds


def test_text_that_is_not_saved_counts(repo):
    repo.commit({SPEC: RULE.format(24), DESIGN: "# Design\n\nThe cache lasts 24h.\n"})
    session = Session(repo.path, find_repository(str(repo.path)), Cache(None), "utf-16")
    session.open(SPEC, "file:///spec.md", RULE.format(12))
    project = session.places.project
    assert [left.mended for left in leftovers(project, project.markdown)] == ["12"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("```yaml\nberth_size: 40\n```", "```yaml\nberth_size: 50\n```"),
        ("See https://port.example/berth/list.", "See https://docs.example/port/berths."),
    ],
)
def test_a_sample_setting_and_a_link_to_another_site_are_choices(repo, old, new):
    repo.commit({"README.md": f"# Port\n\n{old}\n", "docs/use.md": f"# Use\n\n{old}\n"})
    assert in_hook(repo.stage({"README.md": f"# Port\n\n{new}\n"})) == []


def test_a_branch_is_judged_as_one_change(repo):
    shortened(repo, {DESIGN: "# Design\n\nThe cache lasts 24h.\n"}).commit({})
    assert "still says 24" in repo.run("drift", "--since", "HEAD~").out


def test_an_agent_hears_of_the_forgotten_line(repo, monkeypatch):
    shortened(repo, {DESIGN: "# Design\n\nThe cache lasts 24h.\n"})
    event = {"hook_event_name": "PostToolUse", "cwd": str(repo.path)}
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(event).encode())))
    assert f"{DESIGN}:3" in repo.run("agent-hook").out


def test_an_unsafe_fix_carries_an_address(repo):
    page = "# Tides\n\nSee the [tables](https://tides.test/{}) first.\n"
    repo.commit({"a.md": page.format("tables"), "b.md": "Read https://tides.test/tables daily.\n"})
    repo.stage({"a.md": page.format("timetables")}).run("fix", "--unsafe")
    assert (repo.path / "b.md").read_text() == "Read https://tides.test/timetables daily.\n"


def test_two_ordinary_pages_may_part(repo):
    page = "You {} run the linter before each commit.\n"
    repo.commit({"a.md": page.format("must"), "b.md": page.format("must")})
    assert in_hook(repo.stage({"a.md": page.format("may")})) == []


@pytest.mark.parametrize(
    ("line", "other", "alarms"),
    [
        ("The harbour has {} berths.", "All 40 berths of the harbour are lit.", 1),
        ("A gate code expires in {} minutes.", "A door code expires in 40 minutes.", 0),
    ],
)
def test_ordinary_pages_share_only_their_counts(repo, line, other, alarms):
    repo.commit({"a.md": line.format(40), "b.md": other})
    assert len(in_hook(repo.stage({"a.md": line.format(42)}))) == alarms

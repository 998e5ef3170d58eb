import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.kb import CONFLICT, kb_files
from univocal.cli import hooks

PATH = ".univocal/baseline.json"
VAGUE = "The gate must open quickly after dawn."
TERM = "Each ship must hold a **mooring permit**."
DRIFT = {
    "docs/plan.md": "Each subagent takes a task. A subagent reports. The subagent stops.\n",
    "docs/run.md": "Start a sub-agent for the task, and wait until the sub-agent stops.\n",
}


def baselined(repo, files):
    repo.commit(files)
    assert repo.run("baseline").code == 0
    assert repo.findings("check", "--all") == []
    return repo


def places(repo, *arguments):
    return [
        (f["rule"], f["severity"], f["locations"][0]["path"], f["locations"][0]["line"])
        for f in repo.findings("check", *arguments)
        if f["rule"] != "index-mismatch" and f["severity"] != "info"
    ]


def test_commands_leave_baselined_findings_out_and_say_how_many(repo):
    baselined(repo, CONFLICT | DRIFT)
    run = repo.run("check")
    assert run.code == 0
    assert "Findings left out: 2 baselined." in run.out
    checks = repo.json("check")["checks"]
    assert (checks["audit"]["summary"]["baselined"], checks["drift"]["summary"]["baselined"]) == (
        1,
        1,
    )
    assert repo.run("check", "--no-baseline").code == 1


def test_a_hook_has_nothing_to_say_of_baselined_findings(repo):
    baselined(repo, CONFLICT).commit({PATH: repo.read(PATH)})
    assert repo.run("kb/spec.md", entry=hooks.audit) == (0, "", "")


def test_the_file_is_sorted_with_an_entry_a_line_and_is_the_same_each_time(repo):
    text = baselined(repo, CONFLICT | DRIFT).read(PATH)
    stored = json.loads(text)
    assert stored["version"] == 1
    assert [json.loads(line.rstrip(",")) for line in text.splitlines()[3:-2]] == stored["findings"]
    paths = [entry["paths"] for entry in stored["findings"]]
    assert paths == sorted(paths)
    repo.run("baseline", "--no-cache")
    assert repo.read(PATH) == text


def test_version_1_stays_readable(repo):
    entry = {
        "paths": ["kb/spec.md"],
        "rule": "vague-requirement",
        "about": f"quickly: {VAGUE}",
        "severity": "critical",
        "near": ["0000"],
    }
    repo.write(kb_files(spec=VAGUE) | {PATH: json.dumps({"version": 1, "findings": [entry]})})
    assert places(repo) == []


def test_it_survives_moved_lines_rewraps_and_renames_at_once(repo):
    baselined(repo, kb_files(spec=f"{VAGUE}\n\n{TERM}") | DRIFT)
    rewrapped = f"{TERM}\n\nTides turn.\n\n{VAGUE}".replace(" must ", "\nmust ")
    repo.write({"kb/spec.md": None, "kb/gate-spec.md": f"# Spec\n\n{rewrapped}\n"})
    repo.write({"kb/index.md": repo.read("kb/index.md").replace("spec.md", "gate-spec.md")})
    repo.write({"docs/run.md": None, "guide/start.md": "\n\n" + DRIFT["docs/run.md"]})
    assert repo.findings("check", "--all") == []


@pytest.mark.parametrize("sentence", [VAGUE, TERM])
def test_a_sentence_may_move_to_another_file(repo, sentence):
    baselined(repo, kb_files({"specs/gate.md": "# Gate\n"}, spec=sentence))
    repo.write({"kb/spec.md": "# Spec\n", "specs/gate.md": f"# Gate\n\n{sentence}\n"})
    assert places(repo) == []


def test_a_warning_that_moves_into_a_spec_is_new(repo):
    baselined(repo, kb_files(notes=VAGUE, spec="Tides turn."))
    repo.write({"kb/notes.md": "# Notes\n", "kb/spec.md": f"# Spec\n\n{VAGUE}\n"})
    assert places(repo) == [("vague-requirement", "critical", "kb/spec.md", 3)]


@pytest.mark.parametrize("path", ["kb/a-spec.md", "specs/z.md"])
def test_a_copy_in_another_file_is_new(repo, path):
    baselined(repo, kb_files(spec=VAGUE)).write({path: f"# More\n\n{VAGUE}\n"})
    assert places(repo) == [("vague-requirement", "critical", path, 3)]


def test_of_two_copies_in_one_file_the_new_one_is_shown(repo):
    baselined(repo, kb_files(notes="Read [the tables](gone.md) first."))
    repo.write(
        {"kb/notes.md": "# Notes\n\nSee [this](gone.md).\n\nRead [the tables](gone.md) first.\n"}
    )
    assert places(repo) == [("broken-link", "warning", "kb/notes.md", 3)]


def test_a_new_use_of_a_baselined_term_blocks_only_where_it_would_alone(repo):
    baselined(repo, kb_files(spec=TERM, notes="Tides turn."))
    repo.write({"kb/notes.md": "# Notes\n\nThe office must sell the **mooring permit**.\n"})
    assert places(repo) == [("undefined-term", "warning", "kb/notes.md", 3)]
    repo.write({"specs/fees.md": "# Fees\n\nThe clerk must stamp a **mooring permit**.\n"})
    assert places(repo) == [("undefined-term", "critical", "specs/fees.md", 3)]


def test_a_group_shows_its_new_member_alone(repo):
    pages = {"kb/dock.md": "# Dry dock\n", "kb/tides.md": "# Tide table\n"}
    baselined(repo, kb_files(pages, spec="We rent the dry dock."))
    repo.write({"kb/spec.md": "# Spec\n\nWe rent the dry dock.\n\nWe print the tide table.\n"})
    [finding] = repo.findings("check")
    assert finding["message"] == '1 concept used with no link: "Tide table"'
    assert [at["text"] for at in finding["locations"]] == ["tide table"]


def test_a_mended_member_makes_no_room_for_a_new_one_elsewhere(repo):
    pages = {"kb/dock.md": "# Dry dock\n"}
    baselined(repo, kb_files(pages, spec="We rent the dry dock.", properties="Tides turn."))
    repo.write({"kb/spec.md": "# Spec\n", "kb/properties.md": "# Rules\n\nA dry dock leaks.\n"})
    assert places(repo) == [("missing-cross-reference", "warning", "kb/properties.md", 3)]


def test_drift_points_at_the_new_use(repo):
    baselined(repo, DRIFT | {"docs/more.md": "One subagent, then another subagent.\n"})
    repo.write({"docs/run.md": DRIFT["docs/run.md"] + "\nNo sub-agent sleeps.\n"})
    assert places(repo) == [("vocabulary-drift", "advisory", "docs/run.md", 3)]


def test_applying_a_decision_leaves_the_findings_baselined(repo):
    baselined(repo, CONFLICT | {"specs/gate.md": "# Gate\n\nA permit must be issued quickly.\n"})
    repo.run("prefer", "authorisation", "permit")
    assert "Replaced 3 uses" in repo.run("fix").out
    assert places(repo) == []


def test_prune_drops_the_mended_and_never_adds(repo):
    baselined(repo, kb_files(spec=f"{VAGUE}\n\n{TERM}"))
    repo.write({"kb/spec.md": f"# Spec\n\n{TERM}\n\nThe pump must be reliable.\n"})
    assert "Dropped 1 " in repo.run("baseline", "--prune").out
    assert [entry["rule"] for entry in json.loads(repo.read(PATH))["findings"]] == [
        "undefined-term"
    ]
    assert places(repo) == [("vague-requirement", "critical", "kb/spec.md", 5)]


def test_prune_needs_a_baseline(repo):
    assert repo.write(CONFLICT).run("baseline", "--prune").code == 2
    assert not (repo.path / PATH).exists()


def test_entries_stay_when_their_check_or_file_was_not_looked_at(repo):
    before = baselined(repo, CONFLICT | DRIFT).read(PATH)
    repo.run("baseline", "--prune", "--checks", "drift")
    repo.write({"docs/run.md": b"\0"}).run("baseline", "--prune")
    assert repo.read(PATH) == before
    run = repo.write({"kb/spec.md": b"\0"}).run("baseline")
    assert (run.code, repo.read(PATH)) == (2, before)
    assert "kb/spec.md" in run.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ('{"version": 1, "findings": [', "damaged"),
        ('{\n<<<<<<< HEAD\n"version": 1', "merge conflict"),
        ("[]", "no version"),
        ('{"version": 1}', "no list of findings"),
        ('{"version": 1, "findings": [{"rule": "style"}]}', "entry 1"),
        ('{"version": 2, "findings": []}', "version 2"),
    ],
)
@pytest.mark.parametrize("command", [["check"], ["baseline"], ["baseline", "--prune"]])
def test_a_damaged_or_newer_baseline_is_an_error_and_is_left_alone(repo, content, cause, command):
    run = repo.write(CONFLICT | {PATH: content}).run(*command)
    assert (run.code, repo.read(PATH)) == (2, content)
    assert PATH in run.err and cause in run.err


def test_an_entry_repeated_by_a_merge_counts_once(repo):
    stored = json.loads(baselined(repo, kb_files(spec=VAGUE)).read(PATH))
    stored["findings"] *= 2
    repo.write({PATH: json.dumps(stored), "specs/z.md": f"# More\n\n{VAGUE}\n"})
    assert places(repo) == [("vague-requirement", "critical", "specs/z.md", 3)]


def test_the_written_report_lists_and_marks_what_is_accepted(repo):
    baselined(repo, kb_files(spec=VAGUE))
    waiver = "<!-- univocal-ignore undefined-term: the port's own word -->"
    repo.write({"kb/spec.md": f"# Spec\n\n{VAGUE}\n\n{waiver}\n{TERM}\n"})
    assert repo.run("audit").code == 0
    headings = [h for h in repo.read("kb/reports/ambiguity-report.md").splitlines() if "[C" in h]
    assert headings[0].endswith("(baselined)")
    assert headings[1].endswith("(waived: the port's own word)")


FILLER = st.lists(
    st.sampled_from(["Tides turn.", "## Weather", "- Gulls nest here.", "```\nx\n```"])
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    above=FILLER,
    below=FILLER,
    wrap=st.sampled_from(["must", "a", "after"]),
    name=st.sampled_from("az"),
)
def test_unrelated_edits_never_change_a_fingerprint(repo, above, below, wrap, name):
    def fingerprints():
        return sorted((f["rule"], f["fingerprint"]) for f in repo.findings("check", "--all"))

    body = f"{VAGUE}\n\n{TERM}\n\nA berth lease expires after 2 days. See [fees](gone.md)."
    other = {"specs/m.md": "# Leases\n\nBerth leases expire after 36 hours.\n"}
    repo.write(kb_files(other) | DRIFT | {f"specs/{name}.md": f"# Spec\n\n{body}\n"})
    expected = fingerprints()
    edited = "\n\n".join(["# Spec", *above, body.replace(f" {wrap} ", f"\n{wrap} "), *below])
    repo.write({f"specs/{name}.md": None, "specs/n.md": edited})
    actual = fingerprints()
    repo.write({"specs/n.md": None})
    assert actual == expected
    assert len({rule for rule, _ in expected}) >= 5


def test_a_merge_conflict_is_resolved_as_the_error_says(repo):
    baselined(repo, kb_files(spec=VAGUE)).commit({PATH: repo.read(PATH)})
    for name in ("x", "y"):
        repo.git("checkout", "-q", "-b", name, "main")
        repo.write({f"specs/{name}.md": f"# More\n\nThe {name} pump must be reliable.\n"})
        repo.run("baseline")
        repo.git("add", "-A")
        repo.git("commit", "-qm", name)
    with pytest.raises(AssertionError, match="CONFLICT"):
        repo.git("merge", "x")
    assert "keep both sides" in repo.run("check").err
    lines = repo.read(PATH).splitlines(keepends=True)
    repo.write({PATH: "".join(line for line in lines if line[0] not in "<=>")})
    assert repo.run("baseline", "--prune").code == 0
    assert json.loads(repo.read(PATH))["version"] == 1
    assert places(repo) == []


def test_a_hook_says_when_the_baseline_is_not_in_git(repo):
    repo.stage(kb_files(spec=VAGUE)).run("baseline")
    run = repo.run("kb/spec.md", entry=hooks.audit)
    assert run.code == 0
    assert "git does not track the baseline" in run.out


def test_the_baseline_is_not_searched_as_code(repo):
    files = kb_files(spec="Mooring calls `moor_ship()`.") | {"src/port.py": "def sail(): ...\n"}
    before = repo.commit(files).findings("audit", "--no-report")
    assert "dead-reference" in [finding["rule"] for finding in before]
    repo.run("baseline")
    assert repo.findings("audit", "--no-report", "--no-baseline") == before

"""What can fail a run, what is shown, and what the run says of it."""

import tomllib

import pytest

from support.kb import CONFLICT, kb_files
from univocal.cli import hooks

CLASH = "# Gate\n\nThe gate MUST log arrivals.\n\nThe gate MUST NOT log arrivals.\n"
KIRO = ".kiro/specs/gate/requirements.md"
SETTINGS = ".univocal.toml"
GATED = {SETTINGS: '[audit]\nlayouts = ["kiro"]\n'}
LAYOUTS = {
    "adr": "doc/adr/0001-gate.md",
    "agents": "CLAUDE.md",
    "bmad": "_bmad-output/planning-artifacts/prd.md",
    "kiro": KIRO,
    "memory-bank": "memory-bank/projectbrief.md",
    "openspec": "openspec/specs/gate/spec.md",
    "spec-kit": ".specify/memory/constitution.md",
}


@pytest.mark.parametrize(("layout", "path"), LAYOUTS.items())
def test_a_layout_is_audited_at_once_and_gates_after_init(repo, layout, path):
    before = repo.commit({path: CLASH}).run("audit")
    assert before.code == 0
    assert "contradiction" in before.out
    assert (before.out + before.err).count(f'audit.layouts = ["{layout}"]') == 1

    assert "No settings are needed" not in repo.run("init").out
    assert tomllib.loads(repo.read(SETTINGS))["audit"]["layouts"] == [layout]
    after = repo.run("audit")
    assert after.code == 1
    assert "audit.layouts" not in after.out + after.err


def test_one_line_covers_every_layout_and_its_setting_works(repo):
    run = repo.write(dict.fromkeys(LAYOUTS.values(), CLASH)).run("audit")
    [line] = [line for line in (run.out + run.err).splitlines() if "audit.layouts = " in line]
    findings = repo.write({SETTINGS: line[line.index("audit.layouts = ") :]}).findings("audit")
    blocked = {f["locations"][0]["path"] for f in findings if f["severity"] == "critical"}
    assert blocked == set(LAYOUTS.values())


@pytest.mark.parametrize("flags", [(), ("--pedantic",), ("--fail-on", "warning"), ("--strict",)])
@pytest.mark.parametrize(
    "content",
    [
        CLASH,
        "# Gate\n\nThe gate MUST open quickly. See [the lock](lock.md). The fee is TBD.\n",
        b"# Gate\n\n\xff\xfe\x00\x00\x81",
        "---\nstatus: [\n---\n# Gate\n\n```\nopen\n",
    ],
    ids=["clash", "vague", "binary", "malformed"],
)
def test_a_newly_read_file_fails_no_run(repo, content, flags):
    assert repo.write({KIRO: content}).run("audit", *flags).code == 0


def test_a_raised_severity_does_not_open_the_gate(repo):
    settings = '[audit.severity]\nunresolved-marker = "critical"\n'
    repo.write({SETTINGS: settings, KIRO: "# Gate\n\nThe fee is TBD.\n"})
    assert repo.run("audit").code == 0


@pytest.mark.parametrize(("settings", "code"), [({}, 0), (GATED, 2)])
def test_an_unreadable_file_is_named_and_fails_only_a_gating_layout(repo, settings, code):
    run = repo.write(settings | {KIRO: b"# Gate\n\x00\x00\x81"}).run("audit")
    assert run.code == code
    assert KIRO in run.out + run.err


@pytest.mark.parametrize(
    "files", [CONFLICT, {"specs/gate.md": CLASH}, {"specs/001-gate/spec.md": CLASH}]
)
def test_what_always_gated_still_does_before_and_after_init(repo, files):
    repo.commit(files | {"CLAUDE.md": "# Notes\n\nUse tabs.\n"})
    before = repo.run("audit", "--no-report").code
    repo.run("init")
    assert (before, repo.run("audit", "--no-report").code) == (1, 1)


@pytest.mark.parametrize("other", ["specs/001-gate/plan.md", ".specify/memory/constitution.md"])
def test_a_conflict_with_a_newly_read_file_fails_no_run(repo, other):
    files = {
        "specs/001-gate/spec.md": "# Gate\n\nThe gate MUST log arrivals.\n",
        other: "# Rules\n\nThe gate MUST NOT log arrivals.\n",
    }
    result = repo.write(files).json("audit", "--no-report")
    assert [f["severity"] for f in result["findings"]] == ["warning"]
    assert result["exit_code"] == 0


def test_a_nested_kb_is_newly_read(repo):
    repo.commit({f"port/{name}": text for name, text in CONFLICT.items()})
    before = repo.run("audit").code
    repo.run("init")
    assert (before, repo.run("audit").code) == (0, 1)


def test_a_layout_that_is_not_listed_fails_no_run(repo):
    repo.write(GATED | {KIRO: "# Gate\n\nThe gate MUST lock.\n", "CLAUDE.md": CLASH})
    assert repo.run("audit").code == 0


def test_a_misspelt_layout_is_an_error(repo):
    run = repo.write({SETTINGS: '[audit]\nlayouts = ["kirro"]\n', KIRO: CLASH}).run("audit")
    assert run.code == 2
    assert "'kiro'" in run.out + run.err


@pytest.mark.parametrize(("settings", "code"), [({}, 0), (GATED, 1)])
def test_a_hook_shows_the_conflict_and_blocks_once_gated(repo, settings, code):
    repo.commit(settings | {"README.md": "# Port\n"}).stage({KIRO: CLASH})
    run = repo.run(KIRO, entry=hooks.audit)
    assert run.code == code
    assert "contradiction" in run.out
    assert ("audit.layouts = " in run.out + run.err) == (not settings)


@pytest.mark.parametrize("settings", [{}, GATED])
def test_a_hook_leaves_a_commit_to_another_feature_alone(repo, settings):
    other = ".kiro/specs/quay/requirements.md"
    repo.commit(settings | {KIRO: CLASH}).stage({other: "# Quay\n\nThe crane MUST stop.\n"})
    assert repo.run(other, entry=hooks.audit).code == 0


def test_a_hook_says_nothing_of_the_gate_on_a_commit_of_code(repo):
    repo.commit({"CLAUDE.md": "# Notes\n\nUse tabs.\n"}).stage({"gate.py": "pass\n"})
    assert repo.run(entry=hooks.audit) == (0, "", "")


def test_a_hook_blocks_the_steering_that_contradicts_a_feature(repo):
    steering = ".kiro/steering/product.md"
    repo.commit(GATED | {KIRO: "# Gate\n\nThe gate MUST log arrivals.\n"})
    repo.stage({steering: "# Product\n\nThe gate MUST NOT log arrivals.\n"})
    assert repo.run(steering, entry=hooks.audit).code == 1


@pytest.mark.parametrize("text", [CLASH, "# Gate\n\nThe gate MUST open quickly.\n"])
@pytest.mark.parametrize("form", ["text", "report", "github", "sarif"])
def test_a_block_says_why(repo, text, form):
    [finding] = repo.write(GATED | {KIRO: text}).findings("audit")
    assert finding["why"] in " ".join(repo.run("audit", "--format", form).out.split())


def test_a_warning_has_no_reason_to_block(repo):
    [finding] = repo.write({KIRO: CLASH}).findings("audit")
    assert (finding["severity"], finding["why"]) == ("warning", None)


@pytest.mark.parametrize(
    ("rule", "bodies"),
    [
        ("vague-requirement", {"architecture": "The old crane was fast and user-friendly."}),
        ("missing-cross-reference", {"spec": "Each ship must have a berth."}),
    ],
)
def test_only_all_and_the_report_show_a_hint(repo, rule, bodies):
    repo.write(kb_files(**bodies))
    assert rule not in repo.run("audit", "--no-report").out
    assert rule in repo.run("audit", "--no-report", "--all").out
    assert repo.run("audit", "--no-report", "--fail-on", "warning").code == 0
    [hint] = (f for f in repo.findings("audit", "--write-report", "--all") if f["rule"] == rule)
    assert hint["locations"][0]["text"] in repo.read("kb/reports/ambiguity-report.md").lower()


@pytest.mark.parametrize(
    ("bodies", "severity"),
    [
        ({"spec": "## Goals\n\nThe gate is user-friendly."}, "critical"),
        ({"architecture": "The crane is user-friendly."}, "warning"),
    ],
)
def test_pedantic_gives_the_literal_severities(audit, bodies, severity):
    assert severity not in dict(audit("vague-requirement", **bodies))
    assert severity in dict(audit("vague-requirement", flags=["--pedantic"], **bodies))

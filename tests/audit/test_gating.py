"""What can fail a run, what is shown, and what the run says of it."""

import pytest

from support.kb import CONFLICT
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


@pytest.mark.parametrize("path", LAYOUTS.values())
def test_a_layout_gates_with_no_settings_and_init_writes_none(repo, path):
    assert repo.commit({path: CLASH}).run("audit").code == 1
    assert "No settings are needed" in repo.run("init").out


def test_an_unreadable_file_is_named_and_fails(repo):
    run = repo.write({KIRO: "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"}).run(
        "audit"
    )
    assert run.code == 2
    assert KIRO in run.out + run.err


SWALLOWED = "# Gate\n\n<!-- make\n\n## Rules\n\nThe gate MUST log all arrivals.\n"


def test_swallowed_text_does_not_pass(repo):
    run = repo.write({KIRO: SWALLOWED}).run("audit")
    assert run.code == 2
    assert f"{KIRO}:3" in run.out


@pytest.mark.parametrize(
    ("edited", "code"),
    [
        (".kiro/specs/gate/design.md", 2),
        (".kiro/steering/tech.md", 2),
        (".kiro/specs/quay/design.md", 0),
        ("CLAUDE.md", 0),
    ],
)
def test_swallowed_text_stops_only_a_commit_that_it_could_contradict(repo, edited, code):
    repo.commit({KIRO: SWALLOWED}).stage({edited: "# Notes\n\nThe gate is blue.\n"})
    assert repo.run(edited, entry=hooks.audit).code == code


@pytest.mark.parametrize("other", ["specs/001-gate/plan.md", ".specify/memory/constitution.md"])
def test_a_conflict_within_a_feature_blocks(repo, other):
    files = {
        "specs/001-gate/spec.md": "# Gate\n\nThe gate MUST log arrivals.\n",
        other: "# Rules\n\nThe gate MUST NOT log arrivals.\n",
    }
    assert repo.write(files).run("audit", "--no-report").code == 1


def test_a_nested_kb_gates(repo):
    assert repo.commit({f"port/{n}": text for n, text in CONFLICT.items()}).run("audit").code == 1


@pytest.mark.parametrize("others", [{}, {KIRO: "# Gate\n\nThe gate MUST lock.\n"}])
def test_a_hook_names_a_changed_file_that_the_list_leaves_out(repo, others):
    repo.commit(GATED | others).stage({"CLAUDE.md": CLASH})
    run = repo.run("CLAUDE.md", entry=hooks.audit)
    assert run.code == 0
    assert "CLAUDE.md:1: not checked: audit.layouts does not name agents" in run.out


def test_a_layout_that_is_not_listed_fails_no_run(repo):
    repo.write(GATED | {KIRO: "# Gate\n\nThe gate MUST lock.\n", "CLAUDE.md": CLASH})
    assert repo.run("audit").code == 0


def test_a_misspelt_layout_is_an_error(repo):
    run = repo.write({SETTINGS: '[audit]\nlayouts = ["kirro"]\n', KIRO: CLASH}).run("audit")
    assert run.code == 2
    assert "'kiro'" in run.out + run.err


@pytest.mark.parametrize("settings", [{}, GATED])
def test_a_hook_blocks_the_conflict(repo, settings):
    repo.commit(settings | {"README.md": "# Port\n"}).stage({KIRO: CLASH})
    run = repo.run(KIRO, entry=hooks.audit)
    assert (run.code, "contradiction" in run.out) == (1, True)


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
    [finding] = repo.write({KIRO: "# Gate\n\nSee [the lock](lock.md).\n"}).findings("audit")
    assert (finding["severity"], finding["why"]) == ("warning", None)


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

"""Which files of each layout are read, and which of them must agree."""

import pytest

from support.kb import kb_files

SETTINGS = (
    '[audit]\nlayouts = ["adr", "agents", "bmad", "kb", "kiro", "memory-bank", "openspec", '
    '"spec-kit"]\n'
)
YES, NO = "The harbour gate MUST log ship arrivals.", "The harbour gate MUST NOT log ship arrivals."
VAGUE = "The gate MUST open quickly."
FEATURE, KIRO = "specs/001-gate/", ".kiro/specs/gate/"
CURRENT = "openspec/specs/gate/spec.md"
BLOCK, WARNING = [("contradiction", "critical")], [("contradiction", "warning")]


def page(body):
    return f"# Harbour\n\n{body}\n"


def requirement(text, name="Arrival log", operation=""):
    return f"## {operation} Requirements\n\n### Requirement: {name}\n\n{text}\n"


def delta(change):
    return f"openspec/changes/{change}/specs/gate/spec.md"


def record(status, decision, more=""):
    return f"# Gate log\n\n## Status\n\n{status}\n\n{more}\n\n## Decision\n\n{decision}\n"


@pytest.fixture
def found(repo):
    """Each block and warning as (rule, severity), with every layout gating."""

    def run(files):
        repo.write({".univocal.toml": SETTINGS} | files)
        findings = repo.findings("audit", "--no-report")
        return [(f["rule"], f["severity"]) for f in findings if f["severity"] != "info"]

    return run


@pytest.mark.parametrize("home", ["", "services/port/"])
@pytest.mark.parametrize(
    "path",
    [
        f"{FEATURE}spec.md",
        "specs/20300101-120000-gate/spec.md",
        ".specify/memory/constitution.md",
        f"{KIRO}requirements.md",
        ".kiro/steering/tech.md",
        CURRENT,
        "openspec/project.md",
        "_bmad-output/planning-artifacts/prds/prd-port-2030-01-01/prd.md",
        "_bmad-output/planning-artifacts/architecture/architecture-port/ARCHITECTURE-SPINE.md",
        "_bmad-output/specs/spec-gate/SPEC.md",
        "docs/prd/requirements.md",
        "docs/decisions/0001-gate.md",
        "doc/adr/0001-gate.md",
        "memory-bank/projectbrief.md",
        "CLAUDE.md",
        "AGENTS.md",
        ".github/copilot-instructions.md",
        ".cursor/rules/gate.mdc",
        ".clinerules/gate.md",
    ],
)
def test_each_layout_is_read_at_any_depth(found, home, path):
    assert found({home + path: page(f"{YES}\n\n{NO}")}) == BLOCK


def test_a_kb_is_read_at_any_depth(found):
    files = kb_files(spec=YES, architecture=NO)
    assert found({f"services/port/{name}": text for name, text in files.items()}) == BLOCK


def test_adr_dir_names_the_folder_of_records(found):
    files = {".adr-dir": "notes/log\n", "notes/log/0001-gate.md": page(f"{YES}\n\n{NO}")}
    assert found(files) == BLOCK


@pytest.mark.parametrize(
    "path",
    [
        ".claude/skills/gate/SKILL.md",
        ".claude/commands/speckit.plan.md",
        ".cursor/rules/bmad/dev.mdc",
        ".specify/templates/spec-template.md",
        f"{FEATURE}checklists/requirements.md",
        "openspec/changes/archive/2030-01-01-gate/specs/gate/spec.md",
        "openspec/AGENTS.md",
        "_bmad/bmm/agents/dev.md",
        "_bmad-output/specs/spec-gate/.memlog.md",
        "docs/decisions/0000-template.md",
        "docs/decisions/adr-template.md",
        "memory-bank/progress.md",
        "node_modules/crane/AGENTS.md",
    ],
)
def test_prompts_templates_logs_and_checklists_claim_nothing(found, path):
    signs = (f"{FEATURE}spec.md", CURRENT, "memory-bank/projectbrief.md")
    files = dict.fromkeys(signs, page(YES)) | {path: page(f"{YES}\n\n{NO}\n\n{VAGUE}")}
    assert found(files) == []


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (f"{FEATURE}spec.md", f"{FEATURE}plan.md", BLOCK),
        (f"{FEATURE}spec.md", f"{FEATURE}data-model.md", BLOCK),
        (f"{FEATURE}spec.md", f"{FEATURE}tasks.md", BLOCK),
        (f"{FEATURE}spec.md", ".specify/memory/constitution.md", BLOCK),
        (f"{KIRO}requirements.md", f"{KIRO}design.md", BLOCK),
        (f"{KIRO}requirements.md", ".kiro/steering/product.md", BLOCK),
        ("memory-bank/projectbrief.md", "memory-bank/techContext.md", BLOCK),
        ("CLAUDE.md", "AGENTS.md", BLOCK),
        ("specs/gate.md", "specs/quay.md", BLOCK),
        (f"{FEATURE}spec.md", "specs/002-quay/spec.md", WARNING),
        (f"{KIRO}requirements.md", ".kiro/specs/quay/requirements.md", WARNING),
        (CURRENT, "openspec/specs/quay/spec.md", WARNING),
        (f"north/{FEATURE}spec.md", f"south/{FEATURE}spec.md", []),
        ("north/CLAUDE.md", "south/CLAUDE.md", []),
        ("north/.specify/memory/constitution.md", f"south/{FEATURE}spec.md", []),
    ],
)
def test_what_must_agree(found, one, other, expected):
    assert found({one: page(YES), other: page(NO)}) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The page MUST load within 2 seconds.", "The page MUST load within 5 seconds."),
        ("The system MUST retry 3 times.", "The system MUST retry 5 times."),
    ],
)
def test_two_features_that_share_nothing_do_not_conflict(found, one, other):
    files = {
        f"{FEATURE}spec.md": f"# Feature Specification: Gate\n\n- **FR-001**: {one}\n",
        "specs/002-invoices/spec.md": f"# Feature Specification: Bills\n\n- **FR-001**: {other}\n",
    }
    assert found(files) == []


@pytest.mark.parametrize(
    ("paths", "heading", "blocks"),
    [
        (("specs/gate.md", "specs/quay.md"), "Entities", True),
        ((f"{FEATURE}spec.md", "specs/002-quay/spec.md"), "Key Entities", False),
    ],
)
def test_only_flat_specs_must_share_their_entities(found, paths, heading, blocks):
    meanings = ("A place where one ship moors.", "A bed in a cabin for a sailor.")
    pages = (page(f"## {heading}\n\n- **Berth**: {meaning}") for meaning in meanings)
    findings = found(dict(zip(paths, pages, strict=True)))
    assert (("entity-conflict", "critical") in findings) == blocks


@pytest.mark.parametrize(
    ("path", "glossary"),
    [
        (f"{KIRO}requirements.md", "## Glossary\n\n- **Gate_Keeper**: The lock's controller."),
        ("_bmad-output/prd.md", "## 3. Glossary\n\n- **Gate_Keeper** — The lock's controller."),
        (f"{FEATURE}spec.md", "## Glossary\n\n- **Gate_Keeper**: The lock's controller."),
    ],
)
def test_a_spec_with_a_glossary_section_stays_a_spec(found, path, glossary):
    body = "1. THE Gate_Keeper SHALL ring\n2. THE Gate_Keeper SHALL respond quickly"
    files = {path: page(f"{glossary}\n\n## Requirements\n\n{body}")}
    assert found(files) == [("vague-requirement", "critical")]


def test_a_glossary_section_defines_the_terms_of_its_feature_only(repo):
    def spec(term):
        uses = "1. THE Gate_Keeper SHALL ring\n2. THE Gate_Keeper SHALL lock the gate"
        return page(f"## Glossary\n\n- **{term}**: A controller.\n\n## Requirements\n\n{uses}")

    other = ".kiro/specs/quay/requirements.md"
    repo.write({f"{KIRO}requirements.md": spec("Gate_Keeper"), other: spec("Quay_Master")})
    findings = (f for f in repo.findings("audit", "--pedantic") if f["rule"] == "undefined-term")
    assert {at["path"] for f in findings for at in f["locations"]} == {other}


@pytest.mark.parametrize(
    "path", [f"{FEATURE}spec.md", f"{KIRO}requirements.md", CURRENT, "doc/adr/0001-gate.md"]
)
def test_only_a_kb_needs_a_glossary_an_index_or_fresh_dates(repo, path):
    repo.write({path: "---\nlast-updated: 2001-01-01\ndate: 2001-01-01\n---\n" + page(YES)})
    result = repo.json("audit", "--all", "--pedantic")
    assert (result["checks"]["audit"]["status"], result["findings"]) == ("ran", [])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (requirement(NO, operation="MODIFIED"), []),
        (requirement(NO, "Quiet gate", "ADDED"), WARNING),
        (
            requirement("**Reason**: Privacy.", operation="REMOVED")
            + requirement(NO, "Quiet gate", "ADDED"),
            [],
        ),
        (
            "## RENAMED Requirements\n\n- FROM: `### Requirement: Arrival log`\n"
            "- TO: `### Requirement: Quiet gate`\n\n" + requirement(NO, "Quiet gate", "MODIFIED"),
            [],
        ),
        (requirement(VAGUE, operation="REMOVED"), []),
        (requirement(VAGUE, "Opening", "ADDED"), [("vague-requirement", "critical")]),
    ],
    ids=["modified", "added", "replaced", "renamed", "removed", "vague"],
)
def test_a_delta_meets_the_specs_as_they_would_be_after_it(found, change, expected):
    assert found({CURRENT: page(requirement(YES)), delta("quiet"): change}) == expected


def test_open_changes_meet_each_other(found):
    files = {
        delta("loud"): requirement(YES, operation="ADDED"),
        delta("quiet"): requirement(NO, "Quiet gate", "ADDED"),
    }
    assert found(files) == WARNING


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        (record("Accepted", NO), BLOCK),
        (record("Accepted\n\nSupercedes [0. Start](0002-gate.md)", NO), BLOCK),
        (record("Proposed", NO), WARNING),
        (record("Superceded by [2. Gate log](0002-gate.md)", NO), []),
        (record("Deprecated", NO), []),
        (page(f"| Field | Value |\n|---|---|\n| Status | Superseded |\n\n{NO}"), []),
        (record("❌ **Rejected**", NO), []),
        ("---\nstatus: superseded by ADR-0002\n---\n" + page(NO), []),
        (page(f"* Status: superseded\n\n{NO}"), []),
        ("---\nstatus: accepted\nsuperseded_by:\n---\n" + page(NO), BLOCK),
        ("---\nstatus: accepted\ndeprecated: false\n---\n" + page(NO), BLOCK),
        (page(f"**Status**: Accepted\n\n**Superseded by**: none\n\n{NO}"), BLOCK),
        (record("Accepted", YES, f"## Context\n\n{NO}"), []),
        (record("Accepted", YES, f"## Considered Options\n\n- {NO}"), []),
        (record("Accepted", YES, f"## Pros and Cons of the Options\n\n### Silence\n\n{NO}"), []),
        (record("Accepted", YES, f"## Alternatives considered\n\n{NO}"), []),
    ],
)
def test_a_record_claims_only_its_current_decision(found, old, expected):
    files = {"doc/adr/0001-gate.md": old, "doc/adr/0002-gate.md": record("Accepted", YES)}
    assert found(files) == expected


@pytest.mark.parametrize(
    "name", ["archive", "archived-parcels", "deprecated-cranes", "history", "draft-orders"]
)
@pytest.mark.parametrize("path", ["specs/001-{}/spec.md", "openspec/specs/{}/spec.md"])
def test_a_features_name_is_no_status(found, path, name):
    text = f"# Feature Specification: {name}\n\n**Status**: Draft\n\n{YES}\n\n{NO}\n"
    assert found({path.format(name): text}) == BLOCK


@pytest.mark.parametrize(
    "path", [f"{FEATURE}plan.md", f"{FEATURE}tasks.md", f"{KIRO}design.md", f"{KIRO}tasks.md"]
)
def test_a_plan_may_name_files_that_do_not_exist_yet(found, path):
    files = {"src/quay.py": "", path: page("The lock lives in `src/gate.py`.")}
    assert found(files) == []


def test_a_bugfix_contradicts_the_defect_by_design(found):
    text = (
        "### Current Behavior (Defect)\n\n1.1 WHEN a ship arrives THEN the gate does not lock\n\n"
        "### Expected Behavior (Correct)\n\n2.1 WHEN a ship arrives THEN the gate SHALL lock"
    )
    assert found({f"{KIRO}bugfix.md": page(text)}) == []


def test_lists_of_states_must_agree_within_a_feature(found):
    files = {
        f"{FEATURE}spec.md": page("The parcel status is one of `packed`, `sent` or `lost`."),
        f"{FEATURE}data-model.md": page("The parcel status is one of `packed`, `sent` or `held`."),
    }
    assert [rule for rule, _ in found(files)] == ["contradiction"]


@pytest.mark.parametrize(
    "condition",
    ["WHEN a ship arrives THEN the", "IF the tide is low THEN the", "WHEN a ship arrives THE"],
)
@pytest.mark.parametrize(
    "demands",
    [("log arrivals", "NOT log arrivals"), ("open within 2 seconds", "open after 5 seconds")],
)
def test_a_condition_needs_no_comma(found, condition, demands):
    criteria = "\n".join(f"{n}. {condition} gate SHALL {d}" for n, d in enumerate(demands, 1))
    text = f"### Requirement 1\n\n#### Acceptance Criteria\n\n{criteria}"
    assert found({f"{KIRO}requirements.md": page(text)}) == BLOCK


def steering(folder, text):
    return f'---\ninclusion: fileMatch\nfileMatchPattern: "{folder}/**"\n---\n' + page(text)


@pytest.mark.parametrize(
    "files",
    [
        # Steering files for different folders; Cursor's rules are already kept apart.
        {
            ".kiro/steering/a.md": steering("north", YES),
            ".kiro/steering/b.md": steering("south", NO),
        },
        # Only the newer record says that it supersedes (or amends) the older.
        {
            "doc/adr/0001-gate.md": record("Accepted", YES),
            "doc/adr/0002-gate.md": record("Accepted\n\nSupersedes [ADR-0001](0001-gate.md)", NO),
        },
        {
            "doc/adr/0001-gate.md": record("Accepted\n\nAmended by [2](0002-gate.md)", YES),
            "doc/adr/0002-gate.md": record("Accepted\n\nAmends [1](0001-gate.md)", NO),
        },
        # The plan of a superseded feature still counts as current.
        {
            f"{FEATURE}spec.md": page("**Status**: Superseded"),
            f"{FEATURE}plan.md": page(NO),
            ".specify/memory/constitution.md": page(YES),
        },
    ],
)
def test_what_does_not_hold_at_once_does_not_block(found, files):
    assert BLOCK[0] not in found(files)


@pytest.mark.parametrize(
    ("spec", "plan", "expected"),
    [
        ("It SHALL show the state (booked, moored, gone).", "State: booked/moored/lost", WARNING),
        ("It SHALL show the state (booked, moored, gone).", "State: Gone | Moored | Booked", []),
        ("It SHALL show the state (booked, moored, gone).", "State, e.g. booked, moored, lost", []),
    ],
)
def test_a_plan_lists_the_states_of_its_spec(found, spec, plan, expected):
    files = {
        f"{FEATURE}spec.md": page(f"- **FR-1**: {spec}"),
        f"{FEATURE}plan.md": page(f"- {plan}"),
    }
    assert found(files) == expected


def test_a_delta_conflicts_with_its_spec_on_the_system(found):
    files = {
        CURRENT: requirement("The system MUST log passwords."),
        delta("quiet"): requirement("The system MUST NOT log passwords.", "Secrets", "ADDED"),
    }
    assert found(files) == WARNING


def test_a_layout_that_the_settings_leave_out_is_named(repo):
    repo.write(
        {".univocal.toml": '[audit]\nlayouts = ["kb"]\n', f"{KIRO}requirements.md": page(YES)}
    )
    assert "not audited: kiro" in repo.run("audit", "--no-report").out


def test_steps_of_the_work_do_not_conflict(found):
    steps = "1. If calm, enable for 50% of ships\n2. If calm, enable for 100% of ships"
    assert found({f"{FEATURE}spec.md": page(YES), f"{FEATURE}tasks.md": page(steps)}) == []


@pytest.mark.parametrize(
    ("body", "warnings"),
    [
        ("See [the chart](chart.md), and [it](chart.md) again.", 1),
        ("See [the code](src/gate.py).", 1),
        ("See [the code](../src/gate.py).", 1),
        ("## Change Log\n\nWrote [the chart](chart.md).", 0),
    ],
)
def test_a_plan_warns_of_each_link_that_a_reader_would_miss(found, body, warnings):
    files = {f"{FEATURE}spec.md": page(YES), f"{FEATURE}plan.md": page(body), "src/gate.py": ""}
    assert found(files) == [("broken-link", "warning")] * warnings


def test_instructions_may_link_from_the_root(found):
    files = {".cursor/rules/gate.mdc": page("See [the chart](.charts/a.txt)."), ".charts/a.txt": ""}
    assert found(files) == []


def test_a_storys_notes_demand_nothing(found):
    story = page(f"## Acceptance Criteria\n\n1. {VAGUE}\n\n## Constraints\n\n- {VAGUE}")
    assert found({"docs/stories/1.1.story.md": story}) == [("vague-requirement", "critical")]

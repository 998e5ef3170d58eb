"""Ids that are taken twice, cited in vain or never cited, and markers left open."""

import pytest

SPEC, PLAN, TASKS = (f"specs/001-gate/{name}.md" for name in ("spec", "plan", "tasks"))
KIRO, KIRO_DESIGN, KIRO_TASKS = (
    f".kiro/specs/gate/{name}.md" for name in ("requirements", "design", "tasks")
)
CURRENT, DELTA = "openspec/specs/gate/spec.md", "openspec/changes/bell/specs/gate/spec.md"
PRD, EPICS = "_bmad-output/planning-artifacts/prd.md", "_bmad-output/planning-artifacts/epics.md"
FRS = "## Requirements\n\n" + "".join(
    f"- **FR-00{n}**: The gate MUST {verb}.\n" for n, verb in enumerate(("lock", "ring", "log"), 1)
)
CRITERIA = (
    "### Requirement 1: Gate\n\n#### Acceptance Criteria\n\n"
    "1. THE gate SHALL lock\n2. THE gate SHALL ring\n\n"
    "### Requirement 2: Crane\n\n#### Acceptance Criteria\n\n1. THE crane SHALL lift\n"
)
LOCK = "### Requirement: Lock\n\nThe gate SHALL lock.\n\n"
STORY = "### User Story 1 - Dock (Priority: P1)\n\nA ship docks.\n\n"
BASE = {SPEC: STORY + FRS, KIRO: CRITERIA, CURRENT: f"## Requirements\n\n{LOCK}"}


def task(citation):
    return f"- [ ] 1. Build the gate\n  - _Requirements: {citation}_\n"


@pytest.fixture
def found(repo):
    """The findings of one rule, when these bodies join three sound specs."""

    def run(rule, bodies):
        repo.write({path: f"# Harbour\n\n{body}\n" for path, body in (BASE | bodies).items()})
        result = repo.json("audit", "--no-report", "--all")
        assert result["exit_code"] == 0
        return [finding for finding in result["findings"] if finding["rule"] == rule]

    return run


@pytest.mark.parametrize(
    ("bodies", "name"),
    [
        ({SPEC: f"{FRS}- **FR-002**: The crane MUST lift."}, "FR-002"),
        ({SPEC: f"{FRS}\n### Crane\n\n- **FR-002**: The crane MUST lift."}, "FR-002"),
        ({SPEC: f"{FRS}- **FR-2**: The crane MUST lift."}, "FR-2"),
        ({SPEC: "- **SC-001**: Ships dock.\n- **SC-001**: Cranes lift."}, "SC-001"),
        ({SPEC: STORY + STORY.replace("Dock", "Leave")}, "1"),
        ({TASKS: "## Phase 1\n\n- [ ] T001 Dig\n\n## Phase 2\n\n- [x] T001 [P] Fill"}, "T001"),
        ({KIRO: CRITERIA + "\n### Requirement 2: Quay\n\nShips moor."}, "Requirement 2"),
        ({CURRENT: f"## Requirements\n\n{LOCK}{LOCK}"}, "Lock"),
        ({DELTA: f"## MODIFIED Requirements\n\n{LOCK}## REMOVED Requirements\n\n{LOCK}"}, "Lock"),
        ({PRD: "#### FR-1: Lock\n\nIt locks.\n\n#### FR-1: Ring\n\nIt rings."}, "FR-1"),
        ({"doc/adr/0001-gate.md": "Lock.", "doc/adr/0001-quay.md": "Moor."}, "1"),
    ],
)
def test_an_id_is_taken_twice(found, bodies, name):
    [finding] = found("duplicate-id", bodies)
    assert name in finding["data"]["id"]
    assert (finding["severity"], len(finding["locations"])) == ("warning", 2)


@pytest.mark.parametrize(
    "bodies",
    [
        {"specs/002-quay/spec.md": STORY + FRS},
        {PLAN: FRS},
        {SPEC: f"{FRS}- **FR-002a**: The bell MUST be brass."},
        {SPEC: f"{FRS}\n## Traceability\n\n- **FR-001**: the lock test"},
        {SPEC: f"{FRS}\n| Id | Test |\n|---|---|\n| FR-001 | lock |\n| FR-001 | unlock |"},
        {SPEC: f"{FRS}\n- FR-001 is checked by hand."},
        {TASKS: "- [ ] T001 Dig\n- [ ] T002 Fill\n\n## Dependencies\n\n- T001 blocks T002"},
        {KIRO: CRITERIA.replace("2. THE", "1. THE")},
        {"doc/adr/gate/0001-lock.md": "Lock.", "doc/adr/quay/0001-moor.md": "Moor."},
        {"doc/adr/0001-gate.md": "Lock.", "doc/adr/0001-gate.de.md": "Tor."},
    ],
)
def test_an_id_may_be_repeated_or_start_again(found, bodies):
    assert found("duplicate-id", bodies) == []


@pytest.mark.parametrize(
    ("bodies", "name"),
    [
        ({PLAN: "The bell meets FR-009."}, "FR-009"),
        ({PLAN: "The bell meets FR-009.", "specs/002-quay/spec.md": "- **FR-009**: Go."}, "FR-009"),
        ({TASKS: "- [ ] T001 [P] [US4] Dig"}, "US4"),
        ({KIRO_TASKS: task("1.1, 1.3")}, "1.3"),
        ({KIRO_TASKS: task("3.1")}, "3.1"),
        ({KIRO_DESIGN: "**Validates: Requirements 1.1, 2.2**"}, "2.2"),
        ({DELTA: "## MODIFIED Requirements\n\n### Requirement: Bell\n\nIt SHALL ring."}, "Bell"),
        ({DELTA: "## REMOVED Requirements\n\n- `### Requirement: Bell`"}, "Bell"),
        (
            {
                DELTA: "## RENAMED Requirements\n\n- FROM: `### Requirement: Bell`\n"
                "- TO: `### Requirement: Horn`"
            },
            "Bell",
        ),
        ({TASKS: "- [ ] T001 Show deleted parcels (FR-009)"}, "FR-009"),
        ({PLAN: "The bell meets FR-002 and FR-009."}, "FR-009"),
    ],
)
def test_a_citation_names_nothing(found, bodies, name):
    [finding] = found("dangling-id", bodies)
    assert name in finding["message"]
    assert finding["severity"] == "warning"


@pytest.mark.parametrize(
    "bodies",
    [
        {PLAN: "The bell meets FR-001, §FR-2 and FR-001–FR-003."},
        {PLAN: "Dates follow ISO-8601, hashes SHA-256, and the fix is in PORT-77."},
        {PLAN: "FR-009 was removed."},
        {PLAN: "The bell meets FR-009 of 002-quay."},
        {PLAN: "```\nFR-009\n```"},
        {TASKS: "- [ ] T001 [US1] Dig\n- [ ] T002 Fill\n- [ ] T003 Pave (depends on T001)"},
        {KIRO_TASKS: task("1.1, 1.2, 2.1") + "- [ ] 7.4 Paint with version 3.9"},
        {KIRO: CRITERIA.replace("2. THE", "1. THE"), KIRO_TASKS: task("1.2")},
        {DELTA: f"## MODIFIED Requirements\n\n{LOCK}"},
        {
            DELTA: "## RENAMED Requirements\n\n- FROM: ### Requirement: Lock\n"
            "- TO: ### Requirement: Bolt\n\n## MODIFIED Requirements\n\n### Requirement: Bolt"
        },
        {PRD: "#### FR-1: Lock\n\nIt locks.", EPICS: "This epic covers FR1."},
    ],
)
def test_a_citation_is_sound_or_not_meant_here(found, bodies):
    assert found("dangling-id", bodies) == []


@pytest.mark.parametrize(
    ("bodies", "left"),
    [
        ({KIRO_TASKS: task("1.1, 2.1")}, ["criterion 1.2"]),
        (
            {KIRO_TASKS: task("2.1") + "- [ ] 1.1 Dig\n- [ ] 1.2 Fill"},
            ["criterion 1.1 and criterion 1.2"],
        ),
        ({TASKS: "- [ ] T001 Lock (FR-001)\n- [ ] T002 Ring (FR-002)"}, ["FR-003"]),
        ({KIRO_TASKS: task("1.1-1.2, 2.1")}, []),
        ({KIRO_TASKS: task("1, 2")}, []),
        ({KIRO_TASKS: "- [ ] 1. Build the gate"}, []),
        ({TASKS: "- [ ] T001 [US1] Lock (FR-001)\n- [ ] T002 [US1] Ring"}, []),
        ({TASKS: "- [ ] T001 Build (FR-001 to FR-003)"}, []),
    ],
)
def test_coverage_counts_only_where_tasks_cite_requirements(found, bodies, left):
    messages = [finding["message"] for finding in found("uncovered-requirement", bodies)]
    assert messages == [f"no task cites {names}" for names in left]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (SPEC, "- **FR-001**: The gate MUST lock after [NEEDS CLARIFICATION: how long?]"),
        (SPEC, "**Created**: [DATE]"),
        (SPEC, "## [FEATURE NAME]"),
        (SPEC, "| Fee | Amount |\n|---|---|\n| Mooring | TBD |"),
        (PLAN, "**Storage**: NEEDS CLARIFICATION"),
        (".specify/memory/constitution.md", "**Ratified**: TODO(RATIFICATION_DATE): unknown"),
        (".specify/memory/constitution.md", "### [PRINCIPLE_1_NAME]"),
        (CURRENT, "## Purpose\n\nTBD - created by archiving change bell."),
    ],
)
def test_a_marker_is_left_open(found, path, body):
    [finding] = found("unresolved-marker", {path: body})
    assert (finding["severity"], finding["locations"][0]["path"]) == ("warning", path)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (SPEC, "- [x] No [NEEDS CLARIFICATION] markers remain"),
        (SPEC, "The board MUST show `TBD` for an unknown berth."),
        (SPEC, 'The board MUST show "TBD" for an unknown berth.'),
        (SPEC, "<!-- [NEEDS CLARIFICATION: how long?] -->"),
        (SPEC, "```\nTODO: lock\n```"),
        (SPEC, "A parcel is TODO, DOING or DONE."),
        (SPEC, "See [DATE](https://example.org/date)."),
        (SPEC, "## Open Questions\n\n- The fee is TBD."),
        (PLAN, "All NEEDS CLARIFICATION items are resolved."),
        ("specs/001-gate/checklists/requirements.md", "- [ ] Is the fee still TBD?"),
        (".specify/templates/spec-template.md", "**Created**: [DATE]"),
    ],
)
def test_a_marker_is_only_quoted_or_in_its_place(found, path, body):
    assert found("unresolved-marker", {path: body}) == []


def test_a_blank_in_a_requirement_is_a_marker(found):
    assert found("unresolved-marker", {SPEC: "- **FR-1**: It MUST lock within [X] seconds."})


def test_an_id_taken_many_times_is_one_finding(found):
    [finding] = found("duplicate-id", {TASKS: "- [ ] T001 Dig\n- [ ] T001 Fill\n- [ ] T001 Pave"})
    assert len(finding["locations"]) == 3


@pytest.mark.parametrize("line", ["[X] T004 - Pave", "- [skipped] T004 Pave", "- [x] T004 `pave`"])
def test_an_id_that_opens_a_line_exists(found, line):
    tasks = f"- [ ] T001 Dig\n- [ ] T002 Fill\n- [ ] T003 Roll after T004\n\n{line}"
    assert found("dangling-id", {TASKS: tasks}) == []


def test_the_numbering_of_tasks_may_start_again(found):
    part = "- [ ] 1. Dig\n  - [ ] 1.1 Mark\n- [ ] 2. Fill\n"
    assert found("duplicate-id", {KIRO_TASKS: f"## North\n\n{part}\n## South\n\n{part}"}) == []


def test_criteria_run_on_under_a_bold_line(found):
    story = (
        "## Acceptance Criteria\n\n1. It locks\n\n**Bell**\n2. It rings\n3. It stops\n\n"
        "## Tasks\n\n- [ ] Build (AC: 1, 3, 4)"
    )
    [finding] = found("dangling-id", {"docs/stories/1.1.story.md": story})
    assert finding["data"]["id"] == "AC 4"


def test_a_spec_that_kept_its_deltas_heading_has_the_requirement(found):
    text = f"## MODIFIED Requirements\n\n{LOCK}"
    assert found("dangling-id", {CURRENT: text, DELTA: text}) == []


def test_a_storys_criterion_goes_by_its_number(found):
    story = "## Acceptance Criteria\n\n1. It locks\n2. It rings\n2. A bell stops"
    [finding] = found("duplicate-id", {"docs/stories/1.1.story.md": story})
    assert finding["data"]["id"] == "AC 2"
    assert finding["fingerprint"] == "2fba5f6efee27f2a"  # As 0.1.0 stored it.

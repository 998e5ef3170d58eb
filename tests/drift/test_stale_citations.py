"""stale-reference: a spec's numbers shift, or the spec becomes a record."""

import json

import pytest

from univocal.cli.hooks import drift

SPEC, TASKS = ".kiro/specs/gate/requirements.md", ".kiro/specs/gate/tasks.md"
LOCK, LOG, RING = "THE gate SHALL lock at dusk", "THE log SHALL keep each pass", "A bell SHALL ring"
OLD, NEW = "specs/001-gate/spec.md", "specs/002-door/spec.md"
RETIRED = "# Gate\n\n**Status**: Superseded by [the door](../002-door/spec.md)\n"


def told(repo):
    found = json.loads(repo.run("--format", "json", entry=drift).out)["findings"]
    return [
        (f["data"]["name"], f["data"]["now"], [(at["path"], at["line"]) for at in f["locations"]])
        for f in found
        if f["rule"] == "stale-reference"
    ]


def criteria(*texts):
    items = "".join(f"{number}. {text}\n" for number, text in enumerate(texts, 1))
    return f"# Gate\n\n### Requirement 2\n\n#### Acceptance Criteria\n\n{items}"


def tasks(first, second, box=" "):
    return (
        f"- [{box}] 1. Lock\n  - _Requirements: {first}_\n"
        f"- [ ] 2. Log\n  - _Requirements: 1.1, {second}_\n"
    )


@pytest.fixture
def kiro(repo):
    files = {SPEC: criteria(LOCK, LOG), TASKS: tasks("2.1", "2.2")}
    repo.commit(files | {path.replace("gate", "door"): text for path, text in files.items()})
    return repo


def test_an_insertion_shifts_the_citations_of_its_feature(kiro):
    kiro.stage({SPEC: criteria(LOCK, RING, LOG), TASKS: tasks("2.1", "2.2", "x")})
    assert told(kiro) == [("2.2", "2.3", [(TASKS, 4)])]
    assert "renumbers criterion 2.2 to 2.3" in kiro.run(entry=drift).out


def test_a_removed_criterion_hands_its_number_on(kiro):
    kiro.stage({SPEC: criteria(LOG)})
    assert told(kiro) == [("2.1", None, [(TASKS, 2)]), ("2.2", "2.1", [(TASKS, 4)])]


def test_mended_citations_are_quiet(kiro):
    assert not told(kiro.stage({SPEC: criteria(RING, LOCK, LOG), TASKS: tasks("2.2", "2.3")}))


@pytest.mark.parametrize("texts", [(LOCK, LOG, RING), (RING, LOG)])
def test_appending_and_rewording_shift_nothing(kiro, texts):
    assert not told(kiro.stage({SPEC: criteria(*texts)}))


def test_a_renumbered_id(repo):
    plan = "specs/001-gate/plan.md"
    repo.commit({OLD: f"- **FR-001**: {LOCK}\n", plan: "Meets FR-001.\n\nAs 002-door FR-001.\n"})
    repo.stage({OLD: f"- **FR-001**: {RING}\n- **FR-002**: {LOCK}\n"})
    assert told(repo) == [("FR-001", "FR-002", [(plan, 1)])]


def test_a_superseded_spec(repo):
    readme = f"Follow [it]({OLD}).\n\nSee `specs/001-gate/`.\n\nThe door supersedes `{OLD}`.\n"
    index = "- [Gate](001-gate/spec.md)\n"
    repo.commit({OLD: "# Gate\n", NEW: "# Door\n", "README.md": readme, "specs/README.md": index})
    assert told(repo.stage({OLD: RETIRED})) == [(OLD, NEW, [("README.md", 1), ("README.md", 3)])]
    repo.commit({OLD: RETIRED})
    assert not told(repo.stage({OLD: f"{RETIRED}\nMore.\n"}))

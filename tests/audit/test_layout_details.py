"""What a layout's own settings, a status or a label changes about a comparison."""

import pytest

SHORT, LONG = "The mooring timeout must be 30 seconds.", "The mooring timeout must be 60 seconds."
SPEC = f"# Gate\n\n## Requirements\n\n### Requirement: Mooring\n\n{LONG}\n"


@pytest.fixture
def found(repo):
    def run(files, rule="contradiction"):
        settings = {".univocal.toml": '[audit]\nlayouts = ["kiro", "openspec", "spec-kit"]\n'}
        findings = repo.write(settings | files).findings("audit", "--no-report")
        return [f for f in findings if f["rule"] == rule]

    return run


def severities(findings):
    return [finding["severity"] for finding in findings]


@pytest.mark.parametrize(
    ("config", "line"),
    [
        (f"# café\ncontext: |\n    Ships moor.\n\n    - {SHORT}\nrules: {{}}\n", 5),
        (f"\ufeffschema: x\r\ncontext: >-\r\n  {SHORT}\r\n", 3),
        (f"context: {SHORT}\n", 1),
        (f'schema: x\ncontext: "Ships moor.\\n\\n{SHORT}"\n', 2),
    ],
)
def test_the_context_of_openspec_binds_its_specs(found, config, line):
    [finding] = found({"openspec/config.yaml": config, "openspec/specs/gate/spec.md": SPEC})
    [place] = [own for own in finding["locations"] if own["path"] == "openspec/config.yaml"]
    assert (finding["severity"], place["line"], place["text"]) == ("critical", line, "30 seconds")


def test_the_rest_of_the_config_claims_nothing(found):
    config = f"# {SHORT}\ncontext: Ships moor.\nrules:\n  specs:\n  - {SHORT}\n"
    assert found({"openspec/config.yaml": config, "openspec/specs/gate/spec.md": SPEC}) == []


@pytest.mark.parametrize(
    ("text", "more", "count"),
    [
        (SHORT, "", 1),
        (LONG, "", 0),
        (SHORT, "## RENAMED Requirements\n\n- FROM: Requirement: Mooring", 0),
    ],
)
def test_a_delta_adds_a_name_that_is_taken(found, text, more, count):
    delta = f"## ADDED Requirements\n\n### Requirement: mooring\n\n{text}\n\n{more}\n"
    files = {"openspec/specs/gate/spec.md": SPEC, "openspec/changes/a/specs/gate/spec.md": delta}
    assert len(found(files, "duplicate-id")) == count


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("always", "always", ["critical"]),
        ("always", "manual", ["warning"]),
        ("manual", "auto", []),
        ("fileMatch\nfileMatchPattern: a/**", "fileMatch\nfileMatchPattern: b/**", []),
        ("fileMatch\nfileMatchPattern: a/**", "fileMatch\nfileMatchPattern: a/**", ["critical"]),
    ],
)
def test_steering_files_meet_when_both_are_loaded(found, one, other, expected):
    files = {
        f".kiro/steering/{name}.md": f"---\ninclusion: {mode}\n---\n# Rules\n\n{text}\n"
        for name, mode, text in (("a", one, SHORT), ("b", other, LONG))
    }
    assert severities(found(files)) == expected


@pytest.mark.parametrize("feature", ["work/gate", "work/earlier"])
def test_a_spec_kit_feature_outside_specs(found, feature):
    files = {
        ".specify/feature.json": '{"feature_directory": "work/gate"}',
        f"{feature}/spec.md": f"# Gate\n\n{SHORT}\n",
        f"{feature}/plan.md": f"# Gate\n\n{LONG}\n",
    }
    assert severities(found(files)) == ["critical"]


@pytest.mark.parametrize(
    ("status", "count"),
    [
        ("**Superseded by**: none", 1),
        ("Superseded by: —", 1),
        ("Status: superseded by N/A", 1),
        ("Deprecated: no", 1),
        ("Deprecated: no longer used", 0),
        ("Superseded by: no-wait-mooring.md", 0),
    ],
)
def test_only_a_status_that_holds_retires_a_file(audit, status, count):
    files = {"kb/spec.md": f"# Spec\n\n{status}\n\n{SHORT}\n\n{LONG}\n"}
    assert len(audit("contradiction", files)) == count


@pytest.mark.parametrize("form", ["> {}", "> Ships moor.\n>\n> {}", "<div>{}</div>", "{}"])
@pytest.mark.parametrize(("second", "blocks"), [("south", False), ("north", True)])
def test_a_label_names_the_subject_below_it(audit, form, second, blocks):
    one, other = form.format(SHORT), form.format(LONG)
    spec = f"On the north quay:\n\n{one}\n\nOn the {second} quay:\n\n{other}"
    assert any(own == "critical" for own, _ in audit("contradiction", spec=spec)) == blocks


def test_the_last_of_many_claims_is_compared(audit):
    spec = "".join(
        f"## On quay {n}\n\nThe mooring timeout is {n} seconds.\n\n" for n in range(2, 99)
    )
    spec += "## On quay 98\n\nThe mooring timeout is 500 seconds."
    assert ("critical", "500 seconds") in audit("contradiction", spec=spec)


def test_too_many_claims_to_compare_are_no_pass(repo):
    spec = "\n\n".join(f"A permit expires after {days} days." for days in range(2, 1004))
    result = repo.write({"specs/gate.md": spec}).run("audit", "--no-report")
    assert result.code == 2
    assert "specs/gate.md:2001: over 1,000" in result.out + result.err


def test_a_blank_in_a_requirement_is_unresolved(audit):
    spec = "The gate must open within ___ seconds.\n\nSigned: ______"
    assert audit("unresolved-marker", spec=spec) == [("warning", "___")]

"""Loading, the index, links and cross-references."""

import pytest

from support.kb import kb_files

VAGUE = "Cranes must lift quickly.\n"


def found(repo, *flags):
    findings = repo.findings("audit", "--no-report", *flags)
    return [(f["severity"], f["rule"], f["locations"][0]["path"]) for f in findings]


def test_roles_are_found_by_name_at_any_depth_through_sub_indexes(repo):
    repo.write({
        "kb/index.md": "[Product](product/) and [notes](notes/)\n",
        "kb/product/index.md": "| [a](spec.md) | `Glossary.md` |\n|-|-|\n",
        "kb/product/spec.md": VAGUE,
        "kb/product/Glossary.md": "**Berth**: A place.\n",
        "kb/product/extra.md": "Extra.\n",
        "kb/notes/one.md": "One.\n",
        "kb/reports/old.md": "[gone](gone.md)\n",
    })  # fmt: skip
    assert found(repo) == [
        ("critical", "vague-requirement", "kb/product/spec.md"),
        ("warning", "index-mismatch", "kb/product/index.md"),
    ]


def test_a_kb_needs_an_index_and_a_glossary(repo):
    assert found(repo.write({"kb/a.md": "A.\n", "kb/b.md": "B.\n"})) == [
        ("critical", "missing-glossary", "kb/a.md"),
        ("warning", "index-mismatch", "kb/a.md"),
    ]


def test_the_index_may_point_at_a_glossary_outside(repo):
    repo.write({"kb/index.md": "[Terms](../GLOSSARY.md)\n", "GLOSSARY.md": "**Berth**: A place.\n"})
    assert found(repo) == []


def test_specs_alone_need_neither(repo):
    assert found(repo.write({"specs/a.md": VAGUE})) == [
        ("critical", "vague-requirement", "specs/a.md")
    ]


def test_a_kb_of_only_reports_is_none(repo):
    result = repo.write({"kb/reports/a.md": VAGUE}).json("audit")
    assert result["checks"]["audit"]["status"] == "skipped"
    assert not (repo.path / "kb/reports/ambiguity-report.md").exists()


def test_settings_replace_roles_and_add_files(repo):
    settings = '[audit]\nspec = ["docs/rules.md"]\ninclude = ["notes.md"]'
    repo.write(
        kb_files(
            {".univocal.toml": settings, "docs/rules.md": VAGUE, "notes.md": f"Old {VAGUE}"},
            spec=f"New {VAGUE}",
        )
    )
    assert found(repo) == [
        ("critical", "vague-requirement", "docs/rules.md"),
        ("warning", "vague-requirement", "kb/spec.md"),
        ("warning", "vague-requirement", "notes.md"),
    ]


def test_a_historical_spec_never_blocks(repo):
    repo.write({"specs/a.md": f"---\nstatus: superseded\n---\n{VAGUE}"})
    assert found(repo, "--pedantic") == [("warning", "vague-requirement", "specs/a.md")]


@pytest.mark.parametrize(
    ("level", "expected"),
    [("info", ["info"] * 2), ("critical", ["critical", "warning"]), ("off", [])],
)
def test_a_rules_severity_can_be_set(audit, level, expected):
    settings = {".univocal.toml": f'[audit.severity]\nvague-requirement = "{level}"'}
    spec = f"{VAGUE}\nGates must close properly. Ships may anchor."
    findings = audit("vague-requirement", settings, spec=spec)
    assert [severity for severity, _ in findings] == expected


@pytest.mark.parametrize(
    ("link", "broken"),
    [
        ("spec.md#fees--dues", False),
        ("spec.md#fees--dues-1", False),
        ("spec.md#fees--dues-2", True),
        ("spec.md#own", False),
        ("spec.md#L3", False),
        ("glossary.md#berth", False),
        ("/kb/spec.md", False),
        ("Spec.md", True),
        ("../my%20chart.png?raw=1", False),
        ("../src/", False),
        ("../lib/", True),
        ("../../issues/1", False),
        ("reports/ambiguity-report.md", False),
        ("https://port.example/gone.md", False),
        ("#nowhere", True),
    ],
)
def test_links_resolve_as_on_github(audit, link, broken):
    spec = '## Fees & `dues`\n\n## Fees & dues\n\n<a id="own"></a>'
    files = {"my chart.png": b"\0", "src/a.py": ""}
    findings = audit("broken-link", files, spec=spec, architecture=f"See [it]({link}).")
    assert findings == ([("warning", f"[it]({link})")] if broken else [])


def test_a_deleted_target_causes_its_broken_links(repo):
    repo.commit(kb_files({"chart.png": ""}, spec="![chart](../chart.png)")).stage(
        {"chart.png": None}
    )
    assert [f["rule"] for f in repo.findings("check", "chart.png")] == ["broken-link"]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("Ships pass the draught checks, then reach a berth.", ["draught checks"]),
        ("Ships reach a [berth](glossary.md) after [this](draught-check.md) draught check.", []),
        ("Ships reach a berth (see the glossary).", []),
        ("Ships reach a `berth`.", []),
    ],
)
def test_cross_references_are_one_finding_a_file(audit, spec, expected):
    files = {"kb/draught-check.md": "# Draught check\n\nCompares a hull with the tide.\n"}
    assert audit("missing-cross-reference", files, spec=spec) == [("warning", t) for t in expected]

"""Scopes, roles and records are decided once, for all checks."""

import pytest

from support.kb import kb_files

AUDIT = ("audit", "--no-report", "--all")
SHORT, LONG = "A mooring permit expires after 2 days.\n", "A mooring permit expires after 9 days.\n"


def blocks(repo, files):
    return [f["rule"] for f in repo.write(files).findings(*AUDIT) if f["severity"] == "critical"]


@pytest.mark.parametrize("name", ["terms", "definitions", "domain-glossary"])
def test_drift_and_the_audit_take_the_same_file_for_the_glossary(repo, name):
    files = {
        "kb/index.md": "# Index\n",
        f"kb/{name}.md": "# Words\n\n**Sub-task**: A part of a job. A sub-task has one owner.\n",
        "kb/notes.md": "One subtask, the next subtask, and the last subtask.\n",
    }
    assert blocks(repo, files) == []
    [candidate] = repo.findings("drift")
    assert candidate["data"]["suggested_canonical"] == "sub-task"


def test_a_file_can_be_both_spec_and_glossary(repo):
    files = {
        ".univocal.toml": '[audit]\nglossary = ["kb/spec.md"]\n',
        "kb/spec.md": "# Spec\n\n**Berth**: A place.\n\nThe gate must open quickly.\n",
    }
    assert blocks(repo, files) == ["vague-requirement"]


def test_a_glossary_section_defines_terms_for_its_own_scope_alone(repo):
    use = "The clerk must stamp each Tide Pass. A Tide Pass must name one ship.\n"
    files = kb_files() | {
        "specs/gate/spec.md": f"# Gate\n\n{use}\n## Glossary\n\n- Tide Pass: leave to sail\n",
        "specs/quay/spec.md": f"# Quay\n\n{use}",
    }
    findings = [f for f in repo.write(files).findings(*AUDIT) if f["rule"] == "undefined-term"]
    assert [finding["locations"][0]["path"] for finding in findings] == ["specs/quay/spec.md"]


def test_a_feature_answers_to_its_parent_and_not_to_another_feature(repo):
    assert blocks(repo, {"specs/a/spec.md": SHORT, "specs/b/spec.md": LONG}) == []
    assert blocks(repo, kb_files(spec=SHORT)) == ["contradiction"]


@pytest.mark.parametrize(
    ("path", "opening", "is_record"),
    [
        ("kb/release-notes.md", "", True),
        ("kb/news.md", "", True),
        ("kb/Changes.md", "", True),
        ("specs/archive/old/spec.md", "", True),
        (
            "kb/old.md",
            "## Status\n\nAccepted\n\nSuperceded by [the new one](spec.md)\n\n## Rule\n\n",
            True,
        ),
        ("kb/old.md", "---\nsuperseded-by: new.md\n---\n", True),
        ("kb/old.md", "---\nsuperseded-by: none yet\n---\n", False),
        ("kb/old.md", "---\nstatus: active (replaces the deprecated one)\n---\n", False),
        ("specs/archive/spec.md", "", False),
        ("specs/history.md", "", False),
    ],
)
def test_what_counts_as_a_record(repo, path, opening, is_record):
    files = kb_files(spec=SHORT) | {path: opening + LONG}
    assert blocks(repo, files) == ([] if is_record else ["contradiction"])

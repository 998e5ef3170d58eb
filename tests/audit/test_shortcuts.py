"""The cache, and the rules left out for a file outside the KB, never change what is shown."""

import pytest

from support.kb import kb_files
from univocal.checks.rules import all_rules
from univocal.core.catalogue import CHECKS

AUDIT = ("check", "--checks", "audit", "--all")


def cold_and_warm(repo, *arguments):
    """The findings, once it is shown that the cache makes no difference to them."""
    expected = repo.json(*AUDIT, "--no-cache", *arguments)
    assert repo.json(*AUDIT, *arguments) == expected
    assert repo.json(*AUDIT, *arguments) == expected
    return expected["findings"]


@pytest.mark.parametrize(
    "rule",
    [rule for rule in all_rules().values() if rule.id in CHECKS["audit"].rules],
    ids=lambda rule: rule.id,
)
def test_a_warm_run_sees_each_edit(repo, rule):
    assert rule.id in {f["rule"] for f in cold_and_warm(repo.write(rule.example))}
    assert rule.id not in {f["rule"] for f in cold_and_warm(repo.write(rule.mended))}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"kb/tides.md": "# Tide table\n\nA list.\n"}, "missing-cross-reference"),
        ({"kb/notes.md": "# Notes\n\nThe tide table must not be printed.\n"}, "contradiction"),
        ({".univocal.toml": '[audit]\nvague-phrases = ["printed"]\n'}, "vague-requirement"),
    ],
)
def test_a_warm_run_sees_what_changed_around_an_unchanged_page(repo, change, rule):
    repo.write(kb_files(spec="The tide table must be printed.", notes="None."))
    assert rule not in {f["rule"] for f in cold_and_warm(repo)}
    assert rule in {f["rule"] for f in cold_and_warm(repo.write(change), "kb/spec.md")}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"README.md": "# Harbour\n\n## Prices\n"}, "broken-link"),
        ({"src/moor.py": None}, "dead-reference"),
        ({"docs/glossary.md": "# Glossary\n\n**Berth**: A place.\n"}, "undefined-term"),
    ],
)
def test_a_file_outside_the_kb_shows_the_findings_that_it_causes(repo, change, rule):
    repo.commit(
        {
            "README.md": "# Harbour\n\n## Fees\n",
            "src/moor.py": "",
            "src/berth.py": "",
            "docs/glossary.md": "# Glossary\n\n**Berth**: A place.\n\n**Tide gate**: A door.\n",
            "kb/index.md": "# Index\n\n[Terms](../docs/glossary.md), [spec](spec.md)\n",
            "kb/spec.md": "# Spec\n\nThe tide gate must open quickly.\n\n"
            "See the [fees](../README.md#fees) and `src/moor.py`.\n",
        }
    )
    findings = cold_and_warm(repo.stage(change), *change)
    assert [f["rule"] for f in findings] == [rule]
    assert repo.findings(*AUDIT, "--write-report", *change) == findings


def test_only_the_scopes_that_a_file_can_affect_are_read(repo, monkeypatch):
    from univocal.checks.audit import check

    read, run_rules = [], check.run_rules

    def recording(rules, subject):
        read.extend(subject.scope.paths if hasattr(subject, "scope") else ())
        return run_rules(rules, subject)

    def read_for(path):
        read.clear()
        repo.run("check", "--checks", "audit", path)
        return read

    monkeypatch.setattr(check, "run_rules", recording)
    gate, quay = (f".kiro/specs/{name}/requirements.md" for name in ("gate", "quay"))
    repo.write({gate: "# Gate\n", quay: "[Fees](/FEES.md#fees)\n", "FEES.md": "", "README.md": ""})
    assert read_for("README.md") == []
    assert read_for(gate) == [gate]

"""An internal error in one rule, or on one file, spares the other results."""

import pickle

import pytest

from end_to_end.samples import DRIFT
from support.kb import CONFLICT
from univocal.checks import rules
from univocal.cli.arguments import parse_command
from univocal.cli.opening import open_project
from univocal.core import errors
from univocal.engine.run import run_checks
from univocal.markdown import parse

AUDIT = ("audit", "--no-report")
BAD = {"kb/notes.md": "# Notes\n\nThe kraken must wake. See [it](gone.md).\n"}


@pytest.fixture(autouse=True)
def expected_bugs(monkeypatch):
    """Every other test fails on the usual words."""
    monkeypatch.setattr(errors, "_REPORT_IT", "our bug")


@pytest.fixture
def crashing(repo, monkeypatch):
    monkeypatch.setattr(rules.load("broken-link"), "check", lambda _: [][0])
    return repo.commit(CONFLICT | BAD)


def test_it_names_the_rule_and_leaves_the_other_results(crashing):
    result = crashing.json(*AUDIT)
    assert result["exit_code"] == 2
    assert "broken-link could not run" in result["checks"]["audit"]["message"]
    assert "contradiction" in {f["rule"] for f in result["findings"]}


def test_turning_the_rule_off_lifts_it(crashing):
    crashing.write({".univocal.toml": 'audit.severity.broken-link = "off"'})
    assert crashing.run(*AUDIT).code == 1


def test_no_baseline_is_written_from_it(crashing):
    assert crashing.run("baseline").code == 2
    assert not (crashing.path / ".univocal").exists()


def test_a_crash_in_the_parser_costs_one_file(repo, monkeypatch):
    working = parse.parse
    monkeypatch.setattr(parse, "parse", lambda text: [][0] if b"kraken" in text else working(text))
    result = repo.write(CONFLICT | BAD).json(*AUDIT)
    assert "kb/notes.md" in result["checks"]["audit"]["message"]
    assert "contradiction" in {finding["rule"] for finding in result["findings"]}


def test_findings_are_plain_data(repo):
    repo.write(CONFLICT | DRIFT | {"kb/dues.md": "Pay the Harbour Due. A Harbour Due is late.\n"})
    project = open_project(parse_command(["check", "--root", str(repo.path)]))
    findings = run_checks(project, ["drift", "audit"]).findings
    assert sum(bool(finding.members) for finding in findings) >= 2
    assert pickle.loads(pickle.dumps(findings)) == findings

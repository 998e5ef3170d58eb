"""An internal error in one rule, or on one file, spares the other results."""

import pytest

from support.kb import CONFLICT
from univocal.checks import rules
from univocal.core import errors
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

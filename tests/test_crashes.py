"""An internal error in one rule, on one page, stays there."""

import json
import pickle

import pytest

from end_to_end.samples import DRIFT
from support.kb import CONFLICT
from univocal.checks.audit.rules.contradiction.claims import compare
from univocal.cli import hooks
from univocal.cli.arguments import parse_command
from univocal.cli.opening import open_project
from univocal.core import errors
from univocal.corpus import reading
from univocal.documents import parse
from univocal.engine.run import run_checks

AUDIT = ("audit", "--no-report")
BAD = {"kb/notes.md": "# Notes\n\nAll is well.\n\nThe kraken must wake. See [it](gone.md).\n"}


def crash_on_kraken(monkeypatch, module, name, text_of):
    working = getattr(module, name)

    def broken(subject):
        if "kraken" in text_of(subject):
            raise IndexError("planted")
        return working(subject)

    monkeypatch.setattr(module, name, broken)
    # Every other test fails on these words.
    monkeypatch.setattr(errors, "_REPORT_IT", "our bug")


@pytest.fixture
def crashing(repo, monkeypatch):
    crash_on_kraken(monkeypatch, compare, "read_claims", lambda statement: statement.text)
    return repo.commit(CONFLICT | BAD)


def test_it_names_file_line_and_rule_and_leaves_the_other_results(crashing):
    result = crashing.json(*AUDIT)
    assert result["exit_code"] == 2
    assert "contradiction could not check kb/notes.md:5" in result["checks"]["audit"]["message"]
    assert {"contradiction", "broken-link"} <= {f["rule"] for f in result["findings"]}


def test_it_fails_only_a_run_that_covers_the_file(crashing):
    assert crashing.run("kb/glossary.md", entry=hooks.audit).code == 0
    assert crashing.run("kb/spec.md", entry=hooks.audit).code == 1
    assert crashing.run("kb/notes.md", entry=hooks.audit).code == 2


@pytest.mark.parametrize(
    "way_round",
    [
        {".univocal.toml": '[per-path-ignores]\n"kb/notes.md" = ["contradiction"]\n'},
        {
            "kb/notes.md": "<!-- univocal-ignore-file contradiction: a bug -->\n"
            + BAD["kb/notes.md"]
        },
    ],
)
def test_ignoring_the_rule_there_lifts_it(crashing, way_round):
    result = crashing.write(way_round).json(*AUDIT)
    assert (result["exit_code"], result["checks"]["audit"]["status"]) == (1, "ran")


def test_a_baseline_is_still_written_and_keeps_what_went_unchecked(repo, monkeypatch):
    repo.commit(CONFLICT | {"kb/notes.md": "A kraken has 8 arms.\n\nA kraken has 10 arms.\n"})
    repo.run("baseline")
    recorded = repo.read(".univocal/baseline.json")
    assert "kraken" in recorded
    crash_on_kraken(monkeypatch, compare, "read_claims", lambda statement: statement.text)
    run = repo.run("baseline", "--no-cache")
    assert (run.code, "kb/notes.md" in run.err) == (0, True)
    assert json.loads(repo.read(".univocal/baseline.json")) == json.loads(recorded)


def test_drift_goes_on_without_the_file(repo, monkeypatch):
    crash_on_kraken(monkeypatch, reading, "tally", lambda document: document.source)
    result = repo.write(DRIFT | BAD).json("drift")
    assert "could not check kb/notes.md" in result["checks"]["drift"]["message"]
    assert (result["exit_code"], len(result["findings"])) == (0, 1)


def test_a_crash_in_the_parser_costs_one_file(repo, monkeypatch):
    crash_on_kraken(monkeypatch, parse, "parse", bytes.decode)
    result = repo.write(CONFLICT | BAD).json(*AUDIT)
    assert "kb/notes.md" in result["checks"]["audit"]["message"]
    assert "contradiction" in {finding["rule"] for finding in result["findings"]}


def test_findings_are_plain_data(repo):
    repo.write(CONFLICT | DRIFT | {"kb/dues.md": "Pay the Harbour Due. A Harbour Due is late.\n"})
    project = open_project(parse_command(["check", "--root", str(repo.path)]))
    findings = run_checks(project, ["drift", "audit"]).findings
    assert sum(bool(finding.members) for finding in findings) >= 2
    assert pickle.loads(pickle.dumps(findings)) == findings

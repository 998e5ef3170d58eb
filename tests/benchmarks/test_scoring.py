"""What earns a point, on made-up output in place of univocal's."""

import json
import re
from subprocess import CompletedProcess

import pytest

from benchmarks.accuracy import drift, labels, runner
from benchmarks.accuracy.__main__ import JOBS
from benchmarks.accuracy.clones import Clones
from benchmarks.accuracy.pairs import names
from benchmarks.harness import BenchmarkError
from benchmarks.timing import Usage, compare

FILES = {"a.md": b"One parcel.\r\nTwo parcels.\r\n"}
PLACE = {"path": "a.md", "line": 2, "column": 5, "text": "parcels"}


def finding(*terms, confidence="high", severity="info", locations=(PLACE,)):
    data = {"terms": terms, "confidence": confidence}
    return {"rule": "drift", "severity": severity, "locations": locations, "data": data}


@pytest.fixture
def answering(monkeypatch, tmp_path):
    """A runner whose every run gives these findings."""

    def answering(findings, code=0):
        output = json.dumps({"findings": findings}).encode()
        done = CompletedProcess(["univocal", "drift"], code, output, b"it broke")
        monkeypatch.setattr(runner, "_run", lambda *_: done)
        monkeypatch.setattr(Clones, "markdown", lambda *_: FILES)
        return runner.Runner(Clones(tmp_path))

    return answering


def drift_figures(run):
    corpus = {
        "repo": "acme/docs",
        "commit": "1" * 40,
        "pairs": [
            {"terms": ["mail box", "mailbox"], "kind": "compound"},
            {"terms": ["bundle", "parcel"], "kind": "synonym"},
        ],
        "traps": [{"terms": ["sender", "receiver"], "why": "opposites"}],
    }
    return list(drift.score({"corpus": [corpus]}, run).values())


@pytest.mark.parametrize(
    ("rank", "figures"), [(20, [0, 1, 0.5, 0]), (21, [0, 1, 0, 0]), (101, [0, 0, 0, 0])]
)
def test_a_pair_counts_by_its_rank(answering, rank, figures):
    findings = [finding("a", "b")] * (rank - 1) + [finding("bundle", "parcel")]
    assert drift_figures(answering(findings)) == figures


@pytest.mark.parametrize(("confidence", "traps"), [("medium", 0.5), ("low", 0)])
def test_a_trap_counts_unless_its_confidence_is_low(answering, confidence, traps):
    trap = finding("sender", "receiver", confidence=confidence)
    assert drift_figures(answering([finding("mailbox", "mail box"), trap])) == [1, 0, 0.5, traps]


@pytest.mark.parametrize(
    ("found", "pair", "expected"),
    [
        (["Boxes", "entries"], {"terms": ["box", "entry"]}, True),
        (["box", "crate"], {"terms": ["box", "entry"]}, False),
        (["box", "entry", "a", "b", "c", "d"], {"terms": ["box", "entry"]}, False),
        (["box", "crate"], {"terms": ["box", "boxes"], "exact": True}, False),
        (["id", "key"], {"terms": ["id", "ID"], "kind": "case"}, False),
        (["analysed", "analyzing"], {"terms": ["analyse", "analyze"], "kind": "spelling"}, True),
    ],
)
def test_when_a_finding_names_a_pair(found, pair, expected):
    assert names(finding(*found), pair) is expected


@pytest.mark.parametrize("change", [{"line": 1}, {"column": 4}, {"path": "b.md"}, {"text": ""}])
def test_text_that_is_not_at_its_position_is_counted(answering, change):
    run = answering([finding(locations=[PLACE, PLACE | change])])
    run.drift(FILES)
    assert run.misplaced == [PLACE | change]


@pytest.mark.parametrize(
    ("findings", "code", "message"),
    [
        ([], 2, "exit 2: it broke"),
        ([], 1, "exit-code policy"),
        ([finding(severity="critical")], 0, "exit-code policy"),
        ([finding(locations=[])], 0, "has no location"),
    ],
)
def test_output_that_breaks_the_contract_gives_no_figures(answering, findings, code, message):
    with pytest.raises(BenchmarkError, match=message):
        answering(findings, code).drift(FILES)


def test_every_job_has_targets_and_pins_whole_commit_ids():
    assert labels.load("targets").keys() == JOBS.keys()
    commits = [corpus["commit"] for job in JOBS for corpus in labels.load(job).get("corpus", [])]
    assert commits
    assert all(re.fullmatch("[0-9a-f]{40}", commit) for commit in commits)


@pytest.mark.parametrize(
    ("ours", "met"),
    [(Usage(1, 9, 75), True), (Usage(1.1, 1, 75), False), (Usage(1, 1, float("nan")), False)],
)
def test_a_timing_must_meet_every_target(ours, met):
    rows = {"ours": ours, "theirs": Usage(4, 4, 100)}
    assert compare("title", rows, cpu=0.25, memory=0.75) is met

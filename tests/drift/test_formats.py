import json
import shlex

from univocal.core.findings import CheckResult, Outcome
from univocal.output import drift_jsonl, drift_report

FILES = {
    "a.md": "When the plan is ready, each Sub-task (with `id`) goes to one of the workers.\n",
    "b.md": "A Sub-task ends.\n\nOne subtask, two subtasks, and the last subtask.\n",
}
RULER = "─" * 66
REPORT = f"""\
Vocabulary Drift Report (registry-free advisory)

Artifacts scanned: 2
Drift candidates: 1 (high: 0, medium: 0, low: 1)

{RULER}

CANDIDATE 1 — confidence: low
  Disposition: ambiguous
  Terms:
    "Sub-task" — 2 occurrences across 2 files
    "subtask" — 3 occurrences across 1 file
  Likely identity: "Sub-task" and "subtask" may be one compound, joined in different ways, but \
one form may be a name.
  Evidence:
    a.md:1: "the plan is ready, each Sub-task (with id) goes to one"
    b.md:1: "A Sub-task ends."
    b.md:3: "One subtask, two subtasks, and the last subtask."
  Suggested canonical: subtask
  Action options:
    a) Declare canonical in registry.yaml and mark the other as deprecated
         univocal prefer subtask sub-task
    b) Document the distinction if the terms are actually different concepts
         univocal distinct subtask sub-task
    c) Refine an existing canonical's deprecated:[] list to include this synonym

{RULER}

Summary
  Most-drifted concept: "subtask" (2 uses of another term)
  Files with the most drift: a.md (1) and b.md (1)
  Next step: start with candidate 1. Write "subtask" for "Sub-task", or say in the text how they \
differ.
"""


def test_the_report(repo):
    assert repo.write(FILES).run("drift", "--format", "report").out == REPORT


def test_a_clean_report_of_enough_files(repo):
    repo.write({f"{number}.md": "Fine.\n" for number in range(5)})
    out = repo.run("drift", "--format", "report").out
    assert "Drift candidates: 0 (high: 0, medium: 0, low: 0)" in out
    assert "Most-drifted concept: none" in out


def test_a_check_that_did_not_run():
    failed = CheckResult("error", message="why")
    assert drift_report.render(failed).endswith("\nNOT CHECKED: why\n")
    assert drift_report.render(CheckResult("skipped", message="why")).endswith("\nSkipped: why\n")
    assert drift_jsonl.render(Outcome({"drift": failed}, {}, (), "critical", False, "")) == ""


def test_jsonl(repo):
    assert json.loads(repo.write(FILES).run("drift", "--format", "jsonl").out) == {
        "disposition": "ambiguous",
        "confidence": "low",
        "terms": ["sub-task", "subtask"],
        "term_freq": {"sub-task": 2, "subtask": 3},
        "term_files": {"sub-task": ["a.md", "b.md"], "subtask": ["b.md"]},
        "files_affected": 2,
        "suggested_canonical": "subtask",
        "evidence": '"Sub-task" and "subtask" may be one compound, joined in different ways, '
        "but one form may be a name.",
        "rule_id": "VOCAB-ambiguous",
    }


def test_jsonl_keeps_case_when_it_is_the_difference_and_lists_five_files(repo):
    repo.write({f"{number}.md": f"On GitLab {number}, not on Gitlab.\n" for number in range(7)})
    record = json.loads(repo.run("drift", "--format", "jsonl").out)
    assert record["terms"] == ["GitLab", "Gitlab"]
    assert record["term_files"]["Gitlab"] == ["0.md", "1.md", "2.md", "3.md", "4.md"]
    assert record["files_affected"] == 7


def test_the_report_quotes_nothing_that_steers_a_terminal(repo):
    repo.write({"a.md": "A \x1b[2J colour and a colour.\n", "b.md": "A color, the color.\n"})
    report = repo.run("drift", "--format", "report").out
    assert "A ?[2J colour" in report
    assert "\x1b" not in report


def test_the_printed_commands_keep_the_root(repo):
    repo.write({"my app/a.md": "A colour, the colour. A color, the color, no color.\n"})
    report = repo.run("drift", "--root", "my app", "--format", "report").out
    [line] = (line for line in report.splitlines() if "univocal prefer" in line)
    assert repo.run(*shlex.split(line)[1:]).code == 0
    assert (repo.path / "my app/.univocal/registry.yaml").exists()

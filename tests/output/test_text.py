import json

import pytest

from support.kb import CONFLICT, kb_files
from univocal.cli import hooks


def test_a_critical_finding_quotes_both_sides(repo):
    assert repo.write(CONFLICT).run("audit", "--no-report").out == (
        'critical[contradiction]: "Mooring permits expire after 36 hours" conflicts with'
        ' "A mooring permit expires after 2 days"\n'
        " --> kb/architecture.md:3:30\n"
        "3 | Mooring permits expire after 36 hours.\n"
        "  |                              ^^^^^^^^ says this\n"
        " ::: kb/spec.md:3:32\n"
        "3 | A mooring permit expires after 2 days.\n"
        "  |                                ------ but this says otherwise\n"
        "  = why: It blocks because both places are current and name the same subject.\n"
        "  = help: Keep one statement, or say under which condition each holds.\n"
        "  = note: To accept it, put <!-- univocal-ignore contradiction: REASON -->"
        " in or before its block.\n"
        "\n"
        "Failed: 1 critical finding (contradiction).\n"
    )


def test_long_groups_are_capped_with_a_count_and_all_lifts_the_cap(repo):
    repo.write(kb_files(spec="\n\n".join(f"See [it](gone-{n}.md)." for n in range(9))))
    capped = repo.run("check").out
    assert capped.count("there is no") == 5
    assert "… 4 more left out; see 'univocal check --checks audit --all'" in capped
    assert repo.run("check", "--all").out.count("there is no") == 9


@pytest.mark.parametrize(
    ("spec", "flags", "line"),
    [
        ("Cranes are red.", [], "Passed: no findings."),
        (
            "See [it](gone.md).",
            [],
            "Passed: 1 warning, none critical.",
        ),
        (
            "See [it](gone.md).",
            ["--fail-on", "warning"],
            "Failed because fail-on is 'warning': 1 warning (broken-link).",
        ),
        (
            "Cranes must lift quickly.",
            ["--fail-on", "never"],
            "Passed, because fail-on is 'never': 1 critical finding.",
        ),
    ],
)
def test_the_closing_line_says_whether_and_why(repo, spec, flags, line):
    assert repo.write(kb_files(spec=spec)).run("check", *flags).out.splitlines()[-1] == line


def test_a_hook_prints_the_warnings_that_the_change_brings_and_counts_the_others(repo):
    old = "See [it](old.md).\n"
    repo.commit(kb_files(spec=old)).stage(kb_files(spec=f"{old}\nTides turn."))
    assert repo.run("kb/spec.md", entry=hooks.audit).out == (
        "Nothing new; 'univocal check' lists 1 older finding here.\n"
    )
    out = (
        repo.stage(kb_files(spec=f"{old}\nSee [it](new.md)."))
        .run("kb/spec.md", entry=hooks.audit)
        .out
    )
    assert ("new.md" in out, "old.md" in out, "1 from before this change" in out) == (
        True,
        False,
        True,
    )
    assert "old.md" in repo.run("kb/spec.md", "kb/index.md", entry=hooks.audit).out
    assert repo.run("kb/spec.md", "--fail-on", "warning", entry=hooks.audit).code == 1


def test_blocks_come_first_and_copies_of_a_sentence_are_one(repo):
    vague = "Cranes must lift quickly."
    repo.write(kb_files(spec=f"See [it](gone.md).\n\n{vague}\n\n{vague}"))
    out = repo.run("check").out
    assert out.startswith("critical[vague-requirement]")
    assert ("kb/spec.md:5" in out, "kb/spec.md:7" in out) == (True, True)
    assert "Failed: 1 critical finding" in out
    assert len(repo.findings("check")) == len(
        json.loads(repo.run("check", "--format", "gitlab").out)
    )


def test_no_color_beats_everything(repo, monkeypatch):
    repo.write(CONFLICT)
    assert "\x1b[" not in repo.run("check").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;31m" in repo.run("check").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in repo.run("check").out


def test_quoted_text_cannot_steer_the_terminal(repo):
    out = repo.write(kb_files(spec="Cranes \x1b[2J must lift quickly.")).run("check").out
    assert "Cranes ?[2J must" in out


def test_marks_line_up_under_wide_characters_and_across_a_wrap(repo):
    out = (
        repo.write(kb_files(spec="- The 港 crane must lift in a timely\n  manner."))
        .run("check")
        .out
    )
    assert (
        "3 | - The 港 crane must lift in a timely manner.\n"
        "  |                          ^^^^^^^^^^^^^^^^^^ cannot be tested\n"
    ) in out

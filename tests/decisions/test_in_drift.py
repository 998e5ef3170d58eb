import json
import os
import shlex

import pytest

from univocal.decisions.commands import command
from univocal.english.inflection import in_one_form

COLOURS = "Paint the colour on, and let the colour dry. A color fades, so renew the color.\n"
CASES = "Use GitHub, GitHub and GitHub. We use Github or else Github. On github, see github.\n"


def rules(repo):
    return [finding["rule"] for finding in repo.findings("drift")]


def test_a_distinct_pair_is_not_raised(repo):
    assert rules(repo.write({"a.md": COLOURS})) == ["vocabulary-drift"]
    repo.run("distinct", "Colours", "color")
    assert rules(repo) == []


def test_a_preference_turns_a_candidate_into_uses(repo):
    repo.write({"a.md": COLOURS}).run("prefer", "color", "colour")
    found = [(f["severity"], f["data"], f["locations"]) for f in repo.findings("drift")]
    assert found == [
        (
            "advisory",
            {"term": "colour", "canonical": "color"},
            [{"path": "a.md", "line": 1, "column": column, "text": "colour"}],
        )
        for column in (11, 34)
    ]


@pytest.mark.parametrize(
    ("decision", "left"),
    [
        (["prefer", "GitHub", "Github"], ["github", "GitHub"]),
        (["distinct", "GitHub", "github"], ["Github", "GitHub"]),
        (["prefer", "GitHub", "git hub"], ["Github", "github", "GitHub"]),
    ],
)
def test_only_the_decided_case_is_settled(repo, decision, left):
    repo.write({"a.md": CASES}).run(*decision)
    assert sorted(repo.findings("drift")[-1]["data"]["terms"]) == sorted(left)


def test_a_deprecated_term_is_never_suggested(repo):
    text = "A sub-task ends. " * 5 + "A subtask ends. " * 2 + "A sub task ends. " * 3
    repo.write({"a.md": text}).run("prefer", "subtask", "sub-task")
    assert repo.findings("drift")[-1]["data"]["terms"] == ["sub task", "subtask"]


def test_uses_escape_the_cap_and_suit_every_format(repo):
    repo.write({"a.md": COLOURS + "\nThe dock is free.\n" * 30}).run("prefer", "berth", "dock")
    assert rules(repo) == ["deprecated-term"] * 30 + ["vocabulary-drift"]
    report = repo.run("drift", "--format", "report").out
    assert "Drift candidates: 1 " in report
    assert "Deprecated terms: 30\n" in report
    assert '    a.md:3:5: "The dock is free."' in report
    assert json.loads(repo.run("drift", "--format", "jsonl").out)["terms"] == ["color", "colour"]
    assert repo.run("drift").out.count('"dock" is deprecated; write "berth"') == 30


def test_a_fingerprint_survives_a_move_and_a_rewrap(repo):
    repo.write({"a.md": "Each ship waits for a dock.\n"}).run("prefer", "berth", "dock")
    before = repo.findings("drift")[0]["fingerprint"]
    repo.write({"a.md": None, "b.md": "# New\n\nFirst this. Each ship\nwaits for a\ndock.\n"})
    assert repo.findings("drift")[0]["fingerprint"] == before


@pytest.mark.parametrize(
    "text",
    [
        "A sub agent, two Sub Agents.",
        "The `agent`, agent.py, --agent, user-agent, agent_id and agents/a/b.",
        'We say "agent".',
        "The agent was renamed.",
        "Sub agents (agents) run.",
    ],
)
def test_what_is_no_use(repo, text):
    repo.write({"a.md": text, "CHANGELOG.md": "An agent."}).run("prefer", "sub agent", "agent")
    assert rules(repo) == []


def test_the_reports_command_ends_the_drift(repo):
    text = "The Colours fade. The Colours dry. A color fades. A color dries. A color runs.\n"
    report = repo.write({"a.md": text}).run("drift", "--format", "report").out
    pasted = next(line for line in report.splitlines() if "univocal prefer" in line)
    assert pasted.split() == ["univocal", "prefer", "color", "colour"]
    repo.run(*shlex.split(pasted)[1:])
    repo.run("fix", "--unsafe")
    assert (rules(repo), repo.read("a.md")) == ([], text.replace("Colours", "Colors"))


@pytest.mark.parametrize("term", ["-v", "it's", 'a "b"', "$HOME", "`id`", "a; b"])
def test_a_command_is_read_back_as_written(repo, term):
    if os.name == "nt" and '"' in term:
        pytest.skip("Windows PowerShell would drop the quotes, so no command is printed")
    run = repo.run(*shlex.split(command("prefer", "new", term))[1:])
    assert f'replaces "{term}"' in run.out


@pytest.mark.parametrize(
    ("met", "offered"),
    [
        (["folders", "directory"], ["folder", "directory"]),
        (["settings", "options"], ["settings", "options"]),
        (["hand written", "hand-written"], ["hand written", "hand-written"]),
        (["tab separated", "tab-separate"], ["tab separated", "tab-separated"]),
        (["labeling", "labelled"], ["labeling", "labelled"]),
    ],
)
def test_the_reports_commands_have_their_terms_in_one_form(met, offered):
    assert in_one_form(met) == offered

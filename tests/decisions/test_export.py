import json
import shutil
import subprocess

import pytest

from univocal.english.varieties import in_variety, listed_words

CONFIG = "StylesPath = styles\nVocab = Ours\n\n[*.md]\nBasedOnStyles = Project\n"


@pytest.fixture
def vale(repo):
    """What the real Vale would replace in a text, after these commands."""
    if shutil.which("vale") is None:
        pytest.skip("vale is not on PATH; conda-forge has it")

    def run(text, *commands):
        repo.write({".vale.ini": CONFIG, "styles/config/vocabularies/Ours/accept.txt": "repo\n"})
        assert all(repo.run(*command).code == 0 for command in commands)
        repo.write({"styles/Project/Terms.yml": repo.run("export", "vale").out, "a.md": text})
        command = ["vale", "--no-global", "--output=JSON", "a.md"]
        done = subprocess.run(command, cwd=repo.path, capture_output=True, encoding="utf-8")
        alerts = json.loads(done.stdout or done.stderr).get("a.md", [])
        assert done.returncode == bool(alerts), done.stderr
        return {alert["Match"]: alert["Action"]["Params"][0] for alert in alerts}

    return run


def test_vale_enforces_each_form_in_its_case(vale):
    text = "Repos grow. A repo-level key is whitelisted. Ask the DB about whitelisting.\n"
    olds = {"repo": "repository", "whitelist": "allowlist", "db": "database"}
    assert vale(text, *(("prefer", new, old) for old, new in olds.items())) == {
        "Repos": "Repositories",
        "repo": "repository",
        "whitelisted": "allowlisted",
        "whitelisting": "allowlisting",
        "DB": "database",
    }


def test_vale_enforces_a_decision_about_case_and_no_other_case(vale):
    text = "Use GitHub, not Github or GITHUB. Open PRs for a pr.\n"
    assert vale(text, ("prefer", "GitHub", "Github"), ("prefer", "pull request", "PR")) == {
        "Github": "GitHub",
        "PRs": "pull requests",
    }


def test_vale_leaves_code_paths_and_approved_phrases(vale):
    text = (
        "A sub agent reads `agent`, agent.yml, lib/agent and the user-agent.\n\n"
        "The issue tracker was issued an end-user guide.\n"
    )
    commands = [
        ("prefer", "sub agent", "agent"),
        ("prefer", "ticket", "issue"),
        ("distinct", "ticket", "issue tracker"),
        ("prefer", "end user", "end-user"),
    ]
    assert vale(text, *commands) == {}
    assert vale("An agent files an issue for the end-user.\n") == {
        "agent": "sub agent",
        "issue": "ticket",
        "end-user": "end user",
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("C++", "CPP"),
        ("cpp", "C++"),
        ("Node.JS", "Node.js"),
        ("user's key", "access key"),
        ("café", "diner"),
        ("key (old)", "token"),
        ("100% done", "finished"),
        ("no", "yes"),
    ],
)
def test_vale_takes_any_term_literally(vale, old, new):
    assert vale(f"We say {old} here, and {new} there.\n", ("prefer", new, old)) == {old: new}


def test_vale_enforces_the_variety_for_words_not_yet_written(vale):
    text = "Colours help when optimising. The analyses are labeled.\n"
    assert vale(text, ("prefer", "--spelling", "us")) == {
        "Colours": "Colors",
        "optimising": "optimizing",
    }


@pytest.mark.parametrize("variety", ["us", "uk"])
def test_vale_respells_every_listed_word_as_we_do(repo, vale, variety):
    words = sorted(listed_words())
    text = "\n\n".join(" ".join(words[at : at + 20]) for at in range(0, len(words), 20))
    repo.write({"words.md": f"It is one of the words that we have in the list.\n\n{text}\n"})
    ours = {word: in_variety(word, variety) for word in words if in_variety(word, variety) != word}
    assert len(ours) > 1000 and vale(text, ("prefer", "--spelling", variety)) == ours


def test_vale_enforces_a_words_family(vale):
    text = "The optimiser likes the colour.\n"
    assert vale(text, ("prefer", "optimize", "optimise")) == {"optimiser": "optimizer"}


def test_the_list_for_agents_has_every_decision_and_is_no_use_of_a_term(repo):
    repo.run("prefer", "repository", "repo", "codebase")
    repo.run("distinct", "port", "harbour")
    repo.run("prefer", "--spelling", "us")
    out = repo.run("export", "agents").out
    assert out.splitlines()[-3:] == [
        "- Use US spelling: `color`, `organize`, `center`, `labeled`.",
        "- Write `repository`, not `codebase` or `repo`.",
        "- `port` and `harbour` are different things; do not swap them.",
    ]
    assert repo.write({"AGENTS.md": out}).findings("drift") == []


@pytest.mark.parametrize("target", ["vale", "agents"])
def test_nothing_to_export_is_an_error(repo, target):
    run = repo.run("export", target)
    assert (run.code, run.out) == (2, "") and "nothing to export" in run.err

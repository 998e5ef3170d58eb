"""The Claude Code plugin's hooks, run by a shell as Claude Code runs them, and its skill."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import univocal
from support.harbour import CONFLICTING, KB
from support.prompts import commands_in, follow
from support.repo import Repo
from univocal.agents.settings import agent_snippets
from univocal.cli.opening import find_root
from univocal.repo.tree import WorkTree

ROOT = Path(__file__).parents[1]
PLUGIN = ROOT / "integrations/claude-code"
HOOKS = json.loads((PLUGIN / "hooks/hooks.json").read_text())["hooks"]
SKILL = (PLUGIN / "skills/univocal/SKILL.md").read_text()
TURN = ("UserPromptSubmit", "PostToolUse", "PostToolUse", "Stop")


def offered(repo):
    return "".join(agent_snippets(WorkTree(*find_root(str(repo.path), []))))


@pytest.fixture
def pasted(tmp_path):
    """The settings that `init` prints."""
    out = Repo(tmp_path / "other").write({"CLAUDE.md": "# A\n"}).run("init").out
    return json.JSONDecoder().raw_decode(out.partition(".claude/settings.json:\n\n")[2])[0]


@pytest.fixture
def programs(tmp_path):
    """All of the hooks' PATH."""
    if os.name == "nt":
        pytest.skip("needs a POSIX shell and symlinks")
    (folder := tmp_path / "bin").mkdir()
    for name in ("sh", "cat", "grep", "sed", "touch", "git"):
        (folder / name).symlink_to(shutil.which(name))
    (folder / "univocal").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m univocal "$@"\n')
    (folder / "univocal").chmod(0o755)
    return folder


@pytest.fixture
def fire(repo, programs, tmp_path):
    def fire(name, *, session="a", home=repo.path, file=repo.path / "kb/quay.md", **variables):
        event = {"session_id": session, "cwd": str(home), "hook_event_name": name}
        event |= {
            "UserPromptSubmit": {"prompt": 'What is "session_id": "x"?'},
            "PostToolUse": {"tool_name": "Edit", "tool_input": {"file_path": str(file)}},
            "Stop": {"stop_hook_active": False},
        }[name]
        given = {
            "PATH": str(programs),
            "CLAUDE_CONFIG_DIR": tmp_path / "user",
            "CLAUDE_PROJECT_DIR": home,
            "CLAUDE_PLUGIN_ROOT": installed,
            "CLAUDE_PLUGIN_DATA": data,
        }
        done = subprocess.run(
            ["sh", "-c", HOOKS[name][0]["hooks"][0]["command"]],
            input=json.dumps(event),
            cwd=home,
            env=os.environ | given | variables,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if done.stdout else None

    installed = shutil.copytree(PLUGIN, tmp_path / "my plugins")
    (data := tmp_path / "my data").mkdir()
    repo.commit(KB).write({"kb/quay.md": CONFLICTING})
    return fire


def test_the_hooks_are_those_that_init_prints(pasted):
    for name, (group,) in pasted["hooks"].items():
        group["hooks"][0]["command"] = f'sh "${{CLAUDE_PLUGIN_ROOT}}/hooks/run.sh" {name}'
    assert pasted["hooks"] == HOOKS


def test_the_marketplace_lists_the_plugin_at_this_version():
    (entry,) = json.loads((ROOT / ".claude-plugin/marketplace.json").read_text())["plugins"]
    manifest = json.loads((ROOT / entry["source"] / ".claude-plugin/plugin.json").read_text())
    assert (manifest["name"], manifest["version"]) == (entry["name"], univocal.__version__)


def test_the_plugin_is_offered_first_until_it_is_enabled(repo):
    text = offered(repo.write({"CLAUDE.md": "# A\n"}))
    assert text.index("claude plugin install univocal") < text.index("agent-hook")
    for is_enabled in (True, False):
        settings = json.dumps({"enabledPlugins": {"univocal@univocal": is_enabled}})
        text = offered(repo.write({".claude/settings.json": settings}))
        assert ("already runs" in text, "agent-hook" in text) == (is_enabled, not is_enabled)


def test_the_agent_hears_of_its_edit_and_is_held(fire):
    assert "be 60" in fire("PostToolUse")["hookSpecificOutput"]["additionalContext"]
    assert fire("Stop")["decision"] == "block"


@pytest.mark.parametrize(
    ("script", "cause"),
    [(None, "not on PATH"), ("#!/bin/sh\necho usage; exit 2\n", "failed with exit code 2")],
)
def test_a_missing_or_broken_command_is_told_once_a_session(fire, programs, script, cause):
    Repo(programs, git=False).write({"univocal": script})
    first, *later = map(fire, TURN * 2)
    assert not any(later)
    told = first["systemMessage"]
    assert all(part in told for part in ("NOT CHECKED", cause, "pip install git+https://"))
    assert first["hookSpecificOutput"]["additionalContext"] == told
    assert fire("Stop", session="b") == {"systemMessage": told}
    assert fire("UserPromptSubmit") is None


def test_with_no_place_for_a_note_only_each_prompt_is_told(fire, programs, tmp_path):
    (programs / "univocal").unlink()
    told = [bool(fire(name, CLAUDE_PLUGIN_DATA=tmp_path / "gone")) for name in TURN * 2]
    assert told == [True, False, False, False] * 2


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "file", [".claude/settings.json", ".claude/settings.local.json", "../user/settings.json"]
)
def test_it_leaves_an_event_to_the_same_hook_in_the_settings(repo, fire, pasted, file, indent):
    pasted["hooks"]["Stop"].insert(0, {"hooks": [{"type": "command", "command": "make lint"}]})
    repo.write({file: json.dumps(pasted, indent=indent)})
    assert [fire("PostToolUse"), fire("Stop")] == [None, None]


def test_it_keeps_an_event_that_the_settings_lack(repo, fire, pasted):
    pasted["hooks"]["Stop"][0]["hooks"] = [{"type": "command", "command": "make lint"}]
    pasted["permissions"] = {"allow": ["Bash(univocal agent-hook)"]}
    repo.write({".claude/settings.json": json.dumps(pasted)})
    assert (fire("PostToolUse"), fire("Stop")["decision"]) == (None, "block")


def test_outside_git_it_checks_only_the_repositories_that_are_edited(fire, tmp_path):
    home = Repo(tmp_path / "home", git=False).write(KB | {"kb/quay.md": CONFLICTING}).path
    assert fire("PostToolUse", home=home, file=home / "a.py") is None
    prompt, edit, *later = (fire(name, home=home, file=home / "kb/quay.md") for name in TURN)
    assert "NOT CHECKED" in edit["systemMessage"]
    assert "outside git" in edit["systemMessage"]
    assert not any([prompt, *later])
    assert "be 60" in fire("PostToolUse", home=home)["hookSpecificOutput"]["additionalContext"]
    assert fire("Stop", home=home)["decision"] == "block"


def test_an_agent_can_follow_the_skill(repo, tmp_path):
    version, audit, explain, ask, save, audit_again = commands_in(SKILL)
    notes = {f"docs/{n}.md": f"# Buoy {n}\n\n{'It floats there. ' * 60}\n" for n in range(4)}
    repo.commit(notes | {"gate.py": "GATE_OPENS_AT_NIGHT = False\n"})
    repo.commit({"docs/gate.md": "# Gate\n\nThe gate opens at night too.\n"})
    (temp := tmp_path / "temp").mkdir()
    # A small budget makes several requests of this small repository.
    values = {"SCOPE": "--budget 2500", "TEMP": shlex.quote(temp.as_posix())}

    assert univocal.__version__ in follow(repo, version).out
    assert "Passed: no findings" in follow(repo, audit, SCOPE="").out
    assert "model" in follow(repo, explain, RULE="model-opinion").out
    count = int(re.search(r"This takes (\d+) requests", follow(repo, ask, N=1, **values).err)[1])
    sides = {"docs/gate.md": "opens at night too", "gate.py": "GATE_OPENS_AT_NIGHT = False"}
    quotes = [{"path": path, "text": text} for path, text in sides.items()]
    opinion = {"kind": "conflict", "why": "It stays shut.", "quotes": quotes}
    for number in range(1, count + 1):
        assert follow(repo, ask, N=number, **values).code == 0
        request = (temp / f"request-{number}.txt").read_text()
        assert request.splitlines()[-1].startswith("That was all of the text")
        found = [opinion] if all(text in request for text in sides.values()) else []
        (temp / f"reply-{number}.json").write_text(json.dumps({"findings": found}))
        assert follow(repo, save, N=number, **values).code == 0
    assert repo.git("status", "--short") == "?? .univocal/\n"
    assert "warning[model-opinion]" in follow(repo, audit_again, SCOPE="").out
    repo.write({"docs/gate.md": "# Gate\n\nThe gate opens by day.\n"})
    assert "Passed: no findings" in follow(repo, audit_again, SCOPE="").out


@pytest.mark.parametrize("scope", ["", "kb/quay.md", "kb", "--since HEAD", "--since main"])
def test_each_scope_of_the_skill_suits_both_commands(repo, tmp_path, scope):
    _, audit, _, ask, *_ = commands_in(SKILL)
    repo.commit(KB).write({"kb/quay.md": CONFLICTING})
    assert follow(repo, audit, SCOPE=scope).code == 1
    assert follow(repo, ask, SCOPE=scope, N=1, TEMP=shlex.quote(tmp_path.as_posix())).code == 0
    assert "be 60 seconds" in (tmp_path / "request-1.txt").read_text()


def test_the_messages_that_the_skill_quotes_are_printed(repo, tmp_path):
    _, _, _, ask, save, _ = commands_in(SKILL)
    quotes = [{"path": path, "text": "words that it lacks"} for path in KB]
    reply = json.dumps({"findings": [{"kind": "conflict", "why": "No.", "quotes": quotes}]})
    repo.commit(KB).write({"new.md": "# New\n\nA page.\n", "../reply-1.json": reply})
    values = {"SCOPE": "--since HEAD", "N": 1, "TEMP": shlex.quote(tmp_path.as_posix())}
    printed = follow(repo, ask, **values).err + follow(repo, save, **values).err
    for message in ("Left out as untracked", "No passage has a new line", "Dropped an opinion"):
        assert (f'"{message}"' in SKILL, message in printed) == (True, True)

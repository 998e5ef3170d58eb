"""`univocal agent-hook`, with payloads in each agent's documented shape."""

import io
import json

import pytest

from support.harbour import CONFLICTING, KB, SETTLED
from univocal.repo.stored import MAX_FILE_BYTES

PATCH = "*** Begin Patch\n*** Update File: kb/quay.md\n@@\n+more\n*** End Patch\n"


@pytest.fixture
def send(repo, monkeypatch):
    def send(name, *arguments, raw=None, **fields):
        where = {"workspace_roots": [str(repo.path)]} if name.islower() else {"cwd": str(repo.path)}
        payload = raw or json.dumps({"hook_event_name": name, **where, **fields}).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(payload)))
        run = repo.run("agent-hook", *arguments)
        assert run.code == 0
        return json.loads(run.out) if run.out else None

    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    repo.commit(KB).write({"kb/quay.md": CONFLICTING})
    return send


def edit(repo, path="kb/quay.md", tool="Edit"):
    return {"tool_name": tool, "tool_input": {"file_path": str(repo.path / path)}}


def test_each_agent_gets_both_sides_after_an_edit(repo, send):
    replies = [
        send("PostToolUse", **edit(repo)),
        send("PostToolBatch", tool_calls=[edit(repo, tool="Read"), edit(repo, tool="Write")]),
        send("PostToolUse", tool_name="apply_patch", tool_input={"command": PATCH}),
        send("PostToolUse", tool_name="Bash", tool_input={"command": "sed -i s/a/b/ kb/quay.md"}),
    ]
    names = [reply["hookSpecificOutput"]["hookEventName"] for reply in replies]
    assert names == ["PostToolUse", "PostToolBatch", "PostToolUse", "PostToolUse"]
    texts = [reply["hookSpecificOutput"]["additionalContext"] for reply in replies]
    text = texts[0]
    assert all(text.startswith(other) for other in texts)
    assert all(part in text for part in ("kb/quay.md:5", "be 60", "kb/spec.md:3", "be 30"))
    assert send("postToolUse", **edit(repo, tool="Write")) == {"additional_context": text}


def test_it_is_silent_with_nothing_to_say(repo, send):
    assert send("PostToolUse", **edit(repo, tool="Read")) is None
    assert send("PostToolUse", **edit(repo.write({"a.py": "1"}), "a.py")) is None
    assert send("afterFileEdit", file_path=str(repo.path / "kb/quay.md")) is None
    assert send("SessionStart") is None
    repo.commit({"kb/quay.md": CONFLICTING}).write({"kb/quay.md": f"\n{CONFLICTING}"})
    assert send("PostToolUse", **edit(repo)) is None
    assert send("Stop", stop_hook_active=False) is None


def test_an_edit_of_code_tells_of_the_text_that_it_leaves_behind(repo, send):
    repo.commit({"a.py": "def tie_up():\n", "README.md": "Call `tie_up`.\n"}).write({"a.py": ""})
    text = send("PostToolUse", **edit(repo, "a.py"))["hookSpecificOutput"]["additionalContext"]
    assert ("tie_up" in text, "contradiction" in text) == (True, False)


def test_stopping_is_held_back_once(send):
    held = send("Stop", stop_hook_active=False)
    assert (set(held), held["decision"]) == ({"decision", "reason"}, "block")
    assert send("Stop", stop_hook_active=True) is None
    assert send("stop", status="completed", loop_count=0) == {"followup_message": held["reason"]}
    assert send("stop", status="completed", loop_count=1) is None
    assert send("stop", status="aborted", loop_count=0) is None


def test_an_agent_that_does_not_count_is_held_once_a_session(send):
    assert [bool(send("Stop", session_id=name)) for name in "aab"] == [True, False, True]
    assert send("Stop", "--no-cache", session_id="c") is None


@pytest.mark.parametrize("raw", [b"\n", b"\xff{", b"[]", b'{"hook_event_name": 3}'])
def test_a_bad_payload_traps_nobody(send, raw):
    assert send("", raw=raw) is None


def test_its_own_failure_is_told_to_the_user_and_holds_nobody(repo, send):
    repo.write({".univocal.toml": "nonsense = ["})
    (message,) = send("Stop", stop_hook_active=False).items()
    assert message[0] == "systemMessage"
    assert "NOT CHECKED" in message[1]
    assert repo.run("agent-hook", "--nonsense").code == 1


def test_init_prints_settings_for_the_agents_in_use(repo):
    assert "agent-hook" not in repo.write({"a.md": "# A\n"}).run("init").out
    out = repo.write({"CLAUDE.md": "# A\n", ".cursor/rules/a.mdc": "# A\n"}).run("init").out
    assert (".cursor/hooks.json" in out, ".codex" in out) == (True, False)
    snippet = json.JSONDecoder().raw_decode(out.partition(".claude/settings.json:\n\n")[2])[0]
    assert set(snippet["hooks"]) == {"UserPromptSubmit", "PostToolUse", "Stop"}
    assert (
        "already runs" in repo.write({".claude/settings.json": json.dumps(snippet)}).run("init").out
    )


def test_the_agents_own_lists_are_no_edit(send):
    calls = [{"tool_name": name, "tool_input": {}} for name in ("TodoWrite", "TaskCreate")]
    assert send("PostToolBatch", tool_calls=calls) is None


def test_a_first_slip_of_drift_is_told(repo, send):
    repo.commit({"a.md": SETTLED}).write({"b.md": "Start Pycharm first.\n"})
    text = send("postToolUse", **edit(repo, "b.md"))["additional_context"]
    assert 'Write "PyCharm" for "Pycharm"' in text


def test_before_the_first_commit_it_does_not_speak_of_head(repo, send):
    repo.git("checkout", "-q", "--orphan", "new")
    text = send("postToolUse", **edit(repo))["additional_context"]
    assert ("contradiction" in text, "HEAD" in text) == (True, False)


def test_it_is_held_only_for_what_appeared_in_its_turn(repo, send):
    stop = {"session_id": "s", "stop_hook_active": False}
    assert send("UserPromptSubmit", session_id="s") is None
    assert send("Stop", **stop) is None
    repo.write({"kb/quay.md": CONFLICTING.replace("60", "90")})
    assert send("Stop", permission_mode="plan", **stop) is None
    assert "90" in send("Stop", **stop)["reason"]
    assert send("Stop", **stop) is None


@pytest.mark.parametrize(("tool", "is_held"), [("Read", False), ("Bash", True), ("Agent", True)])
def test_a_session_that_only_read_is_not_held(send, tmp_path, tool, is_held):
    use = {"type": "tool_use", "id": "1", "name": tool, "input": {}}
    (log := tmp_path / "log").write_text(json.dumps({"type": "assistant", "content": [use]}))
    assert bool(send("Stop", stop_hook_active=False, transcript_path=str(log))) == is_held


@pytest.mark.parametrize("flags", [(), ("--root", ".")])
def test_a_change_of_folder_changes_nothing(repo, send, monkeypatch, tmp_path, flags):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.path))
    at_home = send("Stop", *flags, stop_hook_active=False)
    assert at_home["decision"] == "block"
    for folder in (repo.path / "kb", tmp_path, tmp_path / "gone"):
        assert send("Stop", *flags, stop_hook_active=False, cwd=str(folder)) == at_home


def test_every_workspace_root_is_checked_whatever_marks_come_first(repo, send, tmp_path):
    roots = [str(tmp_path / "gone"), str(repo.path)]
    event = json.dumps({"hook_event_name": "stop", "loop_count": 0, "workspace_roots": roots})
    text = send("", raw=f"\ufeff\ufeff{event}".encode())["followup_message"]
    assert ("contradiction" in text, "NOT CHECKED" in text) == (True, True)


def test_two_hooks_for_one_event_of_cursor_reply_once(repo, send):
    replies = [send("postToolUse", generation_id="g", tool_use_id=n, **edit(repo)) for n in "aab"]
    assert list(map(bool, replies)) == [True, False, True]


def test_the_agent_hears_what_was_not_checked(repo, send):
    (repo.path / "big.md").write_bytes(b"a" * (MAX_FILE_BYTES + 1))
    text = send("AfterTool", **edit(repo, "big.md"))["hookSpecificOutput"]["additionalContext"]
    assert "NOT CHECKED: big.md" in text


def test_the_agent_hears_of_a_layout_that_is_left_out(repo, send):
    repo.commit({".univocal.toml": '[audit]\nlayouts = ["kb"]\n'})
    repo.write({"AGENTS.md": "# Rules\n\nBe brief.\n"})
    assert "audit.layouts" in send("postToolUse", **edit(repo, "AGENTS.md"))["additional_context"]


def test_an_accepted_block_is_told_as_such(repo, send):
    repo.run("baseline")
    repo.git("add", ".")
    told = send("Stop", stop_hook_active=False)
    assert list(told) == ["systemMessage"]
    assert told["systemMessage"].startswith("univocal: accepted: ")


def test_a_new_statement_brings_related_lines_once(repo, send):
    page = "# Gate\n\nThe gate {} after {} seconds.\n"
    repo.write(KB).commit(
        {"gate.md": page.format("closes", 20), "gate.py": "GATE_CLOSE_SECONDS = 20\n"}
    )
    event = edit(repo, "gate.md") | {"session_id": "a"}
    repo.write({"gate.md": page.format("is closed", 20)})
    assert send("PostToolUse", **event) is None
    repo.write({"gate.md": page.format("closes", 45)})
    assert send("PostToolUse", "--no-passages", **event) is None
    told = send("PostToolUse", **event)["hookSpecificOutput"]["additionalContext"]
    assert ('gate.py\n  1: "GATE_CLOSE_SECONDS = 20"' in told, "quoted data" in told) == (
        True,
        True,
    )
    assert send("PostToolUse", **event) is None

"""An event of Claude Code, Codex or Cursor, and the reply that each of them reads."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from univocal.core.errors import UnivocalError

Moment = Literal["starting", "edited", "stopping", "idle", "unknown"]

# Cursor's names start in lower case. It reads no reply to its `afterFileEdit`.
_AFTER_A_TOOL = ("PostToolUse", "PostToolBatch", "postToolUse", "AfterTool")
_BEFORE_A_TURN = ("UserPromptSubmit", "beforeSubmitPrompt")
_BEFORE_STOPPING = ("Stop", "SubagentStop", "stop")
_MAY_WRITE = re.compile(r"edit|write|patch|replace|create|delete|move|bash|shell|exec", re.I)
_ONLY_READ = {b"Read", b"Grep", b"Glob", b"WebFetch", b"WebSearch", b"TodoWrite"}
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$", re.M)


class Event(NamedTuple):
    name: str
    moment: Moment
    folder: str
    """Where the agent stands now."""
    homes: list[str]
    """The folders that it was started in; none when the event does not say."""
    files: list[str]
    """Those that it edited, as absolute paths; none when the event does not say."""
    session: str
    was_held: bool | None
    """Whether a hook has already kept the agent from stopping; None when the event does not say."""
    occasion: str
    """The same for each hook that Cursor runs for one event; empty for other agents."""


def read_event(payload: bytes) -> Event:
    try:
        data = json.loads(payload.decode().lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise UnivocalError(f"standard input is not an agent's event in JSON: {error}") from error
    name = _text(data, "hook_event_name")
    if not name:
        raise UnivocalError("standard input is not an agent's event: it has no hook_event_name")
    homes = [root for root in _list(data, "workspace_roots") if isinstance(root, str)]
    homes = homes or list(filter(None, [os.environ.get("CLAUDE_PROJECT_DIR")]))
    folder = _text(data, "cwd") or next(iter(homes), ".")
    calls = [c for c in _list(data, "tool_calls") or [data] if _may_write(_text(c, "tool_name"))]
    files = [os.path.join(folder, path) for call in calls for path in _files_of(call)]
    held = [bool(data[key]) for key in ("stop_hook_active", "loop_count") if key in data]
    session = _text(data, "session_id") or _text(data, "conversation_id")
    ids = [_text(data, key) for key in ("generation_id", "tool_use_id")]
    occasion = f"{name} {ids}" if ids[0] else ""
    moment = _moment(name, data, has_written=bool(calls))
    return Event(name, moment, folder, homes, files, session, any(held) if held else None, occasion)


def _moment(name: str, data: dict[str, Any], *, has_written: bool) -> Moment:
    if name in _BEFORE_A_TURN:
        return "starting"
    if name in _AFTER_A_TOOL:
        return "edited" if has_written else "idle"
    if name not in _BEFORE_STOPPING:
        return "unknown"
    is_done = _text(data, "status") in ("", "completed")
    return "stopping" if is_done and not _has_only_read(data) else "idle"


def _has_only_read(data: dict[str, Any]) -> bool:
    """By Claude Code's transcript. One in any other form shows nothing."""
    if _text(data, "permission_mode") == "plan":
        return True
    key = "agent_transcript_path" if "agent_transcript_path" in data else "transcript_path"
    try:
        transcript = Path(_text(data, key)).read_bytes()
    except OSError:
        return False
    tools = re.findall(rb'"type": ?"tool_use"(?:[^{}]*?"name": ?"([^"]*)")?', transcript)
    return bool(re.search(rb'"type": ?"assistant"', transcript)) and _ONLY_READ.issuperset(tools)


def _may_write(tool: str) -> bool:
    # TodoWrite keeps the agent's own list, and TaskCreate its tasks.
    return not tool or (
        _MAY_WRITE.search(tool) is not None and not tool.startswith(("Todo", "Task"))
    )


def _files_of(call: object) -> Iterator[str]:
    given = call.get("tool_input") if isinstance(call, dict) else None
    yield from filter(None, (_text(given, key) for key in ("file_path", "path")))
    yield from _PATCHED.findall(_text(given, "command"))


def _text(data: object, key: str) -> str:
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, str) else ""


def _list(data: dict[str, Any], key: str) -> list[object]:
    value = data.get(key)
    return value if isinstance(value, list) else []

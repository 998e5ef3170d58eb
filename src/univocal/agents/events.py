"""An event of Claude Code, Codex or Cursor, and the reply that each of them reads."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from univocal.core.errors import UnivocalError, explaining

Moment = Literal["starting", "edited", "stopping", "idle"]

# Cursor's names start in lower case. It reads no reply to its `afterFileEdit`.
_MOMENTS: dict[str, Moment] = {
    **dict.fromkeys(("UserPromptSubmit", "beforeSubmitPrompt"), "starting"),
    **dict.fromkeys(("PostToolUse", "PostToolBatch", "postToolUse", "AfterTool"), "edited"),
    **dict.fromkeys(("Stop", "SubagentStop", "stop"), "stopping"),
}
# A tool with no name may write too. TodoWrite and TaskCreate keep the agent's own lists.
_MAY_WRITE = re.compile(
    r"$|(?!Todo|Task).*(?i:edit|write|patch|replace|create|delete|move|bash|shell|exec)"
)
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
    counts_holds: bool
    """Whether the agent says if a hook has already kept it from stopping."""
    occasion: str
    """The same for each hook that Cursor runs for one event; empty for other agents."""


def read_event(payload: bytes) -> Event:
    with explaining((ValueError, RecursionError), "standard input is not an agent's event in JSON"):
        data = json.loads(payload.decode().lstrip("\ufeff"))
    if not (name := _text(data, "hook_event_name")):
        raise UnivocalError("standard input is not an agent's event: it has no hook_event_name")
    if not (moment := _MOMENTS.get(name)):
        raise UnivocalError(f"agent-hook does not answer the event {name}")
    homes = [root for root in _list(data, "workspace_roots") if isinstance(root, str)]
    homes = homes or list(filter(None, [os.environ.get("CLAUDE_PROJECT_DIR")]))
    folder = _text(data, "cwd") or next(iter(homes), ".")
    calls = _list(data, "tool_calls") or [data]
    calls = [call for call in calls if _MAY_WRITE.match(_text(call, "tool_name"))]
    files = [os.path.join(folder, path) for call in calls for path in _files_of(call)]
    held = [bool(data[key]) for key in ("stop_hook_active", "loop_count") if key in data]
    session = _text(data, "session_id") or _text(data, "conversation_id")
    ids = [_text(data, key) for key in ("generation_id", "tool_use_id")]
    occasion = f"{name} {ids}" if ids[0] else ""
    if moment == "edited" and not calls:
        moment = "idle"
    if moment == "stopping" and (any(held) or _is_free_to_stop(data)):
        moment = "idle"
    return Event(name, moment, folder, homes, files, session, bool(held), occasion)


def _is_free_to_stop(data: dict[str, Any]) -> bool:
    """It was interrupted, or by Claude Code's transcript it has only read."""
    if _text(data, "permission_mode") == "plan" or _text(data, "status") not in ("", "completed"):
        return True
    key = "agent_transcript_path" if "agent_transcript_path" in data else "transcript_path"
    try:
        transcript = Path(_text(data, key)).read_bytes()
    except OSError:
        return False
    tools = re.findall(rb'"type": ?"tool_use"(?:[^{}]*?"name": ?"([^"]*)")?', transcript)
    return bool(re.search(rb'"type": ?"assistant"', transcript)) and _ONLY_READ.issuperset(tools)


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

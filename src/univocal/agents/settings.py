"""The settings that make each coding agent run `univocal agent-hook`."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.repo.tree import Tree

COMMAND = "univocal agent-hook"


class Agent(NamedTuple):
    name: str
    signs: tuple[str, ...]
    """The files and folders that show that a repository uses it."""
    file: str
    snippet: str


_HANDLERS = [{"type": "command", "command": COMMAND, "timeout": 60}]
_NESTED = {
    "UserPromptSubmit": [{"hooks": _HANDLERS}],
    "PostToolUse": [{"matcher": "Edit|Write", "hooks": _HANDLERS}],
    "Stop": [{"hooks": _HANDLERS}],
}
_FLAT = {
    "beforeSubmitPrompt": [{"command": COMMAND}],
    "postToolUse": [{"command": COMMAND, "matcher": "Write|Delete"}],
    "stop": [{"command": COMMAND, "loop_limit": 1}],
}
_CLAUDE_STYLE = json.dumps({"hooks": _NESTED}, indent=2) + "\n"
_CURSOR_STYLE = json.dumps({"version": 1, "hooks": _FLAT}, indent=2) + "\n"
_AGENTS = (
    Agent("Claude Code", ("CLAUDE.md", ".claude"), ".claude/settings.json", _CLAUDE_STYLE),
    Agent("Codex", ("AGENTS.md", ".codex"), ".codex/hooks.json", _CLAUDE_STYLE),
    Agent("Cursor", (".cursorrules", ".cursor"), ".cursor/hooks.json", _CURSOR_STYLE),
)
_PLUGIN = """\
For Claude Code, install the plugin with its hooks and skill. OWNER is where you got univocal:

claude plugin install univocal --marketplace OWNER/univocal --scope project

For the hooks alone"""
_RUNS_IT = (
    rb"(?s)(?:UserPromptSubmit|beforeSubmitPrompt).*univocal\W+agent-hook"
    rb'|"univocal@[^"]+"\s*:\s*true'
)


def agents_in(tree: Tree) -> Iterator[Agent]:
    """People often keep these files out of git, so the disk counts too."""
    return (a for a in _AGENTS if any(tree.exists(sign) or tree.holds(sign) for sign in a.signs))


def agent_snippets(tree: Tree) -> Iterator[str]:
    for agent in agents_in(tree):
        if any(re.search(_RUNS_IT, content) for _, content in tree.read_many([agent.file])):
            yield f"{agent.name} already runs univocal, by {agent.file}.\n"
        else:
            opening = _PLUGIN if agent.name == "Claude Code" else f"For {agent.name}"
            yield f"{opening}, add this to {agent.file}:\n\n{agent.snippet}"

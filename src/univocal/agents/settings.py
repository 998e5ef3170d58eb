"""The settings that make each coding agent run `univocal agent-hook`."""

import json
import re
from collections.abc import Iterator

from univocal.repo.tree import Tree

COMMAND = "univocal agent-hook"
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
# Each with the files and folders that show that a repository uses it.
_AGENTS = (
    ("Claude Code", ("CLAUDE.md", ".claude"), ".claude/settings.json", _CLAUDE_STYLE),
    ("Codex", ("AGENTS.md", ".codex"), ".codex/hooks.json", _CLAUDE_STYLE),
    ("Cursor", (".cursorrules", ".cursor"), ".cursor/hooks.json", _CURSOR_STYLE),
)
_PLUGIN = """\
For Claude Code, install the plugin with its hooks and skill. OWNER is where you got univocal:

claude plugin install univocal --marketplace OWNER/univocal --scope project

For the hooks alone"""
_RUNS_IT = (
    rb"(?s)(?:UserPromptSubmit|beforeSubmitPrompt).*univocal\W+agent-hook"
    rb'|"univocal@[^"]+"\s*:\s*true'
)


def agent_snippets(tree: Tree) -> Iterator[str]:
    for name, signs, file, snippet in _AGENTS:
        # People often keep these files out of git, so the disk counts too.
        if not any(tree.exists(sign) or tree.holds(sign) for sign in signs):
            continue
        if any(re.search(_RUNS_IT, content) for _, content in tree.read_many([file])):
            yield f"{name} already runs univocal, by {file}.\n"
        else:
            opening = _PLUGIN if name == "Claude Code" else f"For {name}"
            yield f"{opening}, add this to {file}:\n\n{snippet}"

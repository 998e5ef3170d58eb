"""The settings that make each coding agent run `univocal agent-hook`."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from univocal.repo.tree import Tree

COMMAND = "univocal agent-hook"


class Agent(NamedTuple):
    name: str
    signs: tuple[str, ...]
    """The files and folders that show that a repository uses it."""
    file: str
    hooks: dict[str, object]

    @property
    def snippet(self) -> str:
        return json.dumps(self.hooks, indent=2) + "\n"


_HANDLERS = [{"type": "command", "command": COMMAND, "timeout": 60}]
_NESTED: dict[str, object] = {
    "hooks": {
        "UserPromptSubmit": [{"hooks": _HANDLERS}],
        "PostToolUse": [{"matcher": "Edit|Write", "hooks": _HANDLERS}],
        "Stop": [{"hooks": _HANDLERS}],
    }
}
_FLAT: dict[str, object] = {
    "version": 1,
    "hooks": {
        "beforeSubmitPrompt": [{"command": COMMAND}],
        "postToolUse": [{"command": COMMAND, "matcher": "Write|Delete"}],
        "stop": [{"command": COMMAND, "loop_limit": 1}],
    },
}
_AGENTS = (
    Agent("Claude Code", ("CLAUDE.md", ".claude"), ".claude/settings.json", _NESTED),
    Agent("Codex", ("AGENTS.md", ".codex"), ".codex/hooks.json", _NESTED),
    Agent("Cursor", (".cursorrules", ".cursor"), ".cursor/hooks.json", _FLAT),
)


def agents_in(tree: Tree) -> Iterator[Agent]:
    """People often keep these files out of git, so the disk counts too."""
    return (a for a in _AGENTS if any(tree.exists(sign) or tree.holds(sign) for sign in a.signs))

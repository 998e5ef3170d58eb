"""Instructions for coding agents. A rule file of an editor may apply to some files only."""

from univocal.project.layouts import Files, Layout

_FILES = (
    r"(?-i:CLAUDE|AGENTS?|GEMINI|\.claude/CLAUDE|\.gemini/GEMINI)|\.github/copilot-instructions"
)
_RULES = (
    r"(?:\.(?:cursor|claude|windsurf|roo|continue)/rules|\.clinerules|\.github/instructions)/.+"
)

LAYOUT = Layout(
    sign=rf"(?:{_FILES}|{_RULES})\.\w+$",
    files=(
        # What a spec framework installs here are its own prompts.
        Files(r"\..*/(?:bmad|speckit|specify|openspec|workflows/).*", is_read=False),
        Files(_FILES, ("instructions",)),
        Files(rf"(?P<feature>{_RULES})", ("instructions",)),
    ),
)

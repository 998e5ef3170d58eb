"""The `init` command."""

import json
import re
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from univocal.agents.settings import agents_in
from univocal.cli import snippets
from univocal.cli.console import say
from univocal.cli.detect.look import survey
from univocal.cli.detect.notes import Proposal
from univocal.cli.opening import find_root, open_project
from univocal.engine.policy import PASSED
from univocal.output.escaping import printable
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE, load_settings, settings_file
from univocal.repo.files import write_inside
from univocal.repo.lock import sole_writer

_HOOK_CONFIG = ".pre-commit-config.yaml"
_NEXT_STEPS = """\
Next:
  univocal check     shows today's findings
  univocal baseline  records them, so that only new ones count; commit the file that it writes
"""


def run(flags: Namespace) -> int:
    with sole_writer(*find_root(flags.root, [])):
        return _set_up(flags, open_project(flags))


def _set_up(flags: Namespace, project: Project) -> int:
    facts, proposals = survey(project)
    proposals = [*_chosen_kb(project, flags), *proposals]
    existing = settings_file(project.tree)
    table = "tool.univocal" if existing and _uses_tool_table(project, existing) else ""
    sure = [proposal for proposal in proposals if proposal.sure and _can_be_written(proposal)]
    guesses = [proposal for proposal in proposals if proposal not in sure]
    parts = ["Found:\n" + "".join(f"  {topic:9} {printable(text)}\n" for topic, text in facts)]
    if not sure:
        kept = f"{existing} needs no change" if existing else "No settings are needed"
        parts.append(f"{kept}, so nothing was written.\n")
    elif existing:
        parts.append(_shown(f"{existing} was left as it is. Set these in it", _toml(sure, table)))
    else:
        write_inside(project.root, OWN_FILE, _toml(sure, table).encode())
        parts.append(_shown(f"Wrote {OWN_FILE}", _toml(sure, table)))
    if guesses:
        heading = f"Only guesses, so not written. Set in {existing or OWN_FILE} any that is right"
        parts.append(_shown(heading, _toml(guesses, table)))
    say("\n".join([*parts, *_setup(project), *_agent_setup(project), _NEXT_STEPS]))
    return PASSED


def _chosen_kb(project: Project, flags: Namespace) -> Iterator[Proposal]:
    stored = load_settings(project.tree).kb_folder
    if flags.kb and project.root / project.settings.kb != project.root / stored:
        yield Proposal("kb", project.settings.kb, "The knowledge base, as --kb named it.", True)


def _uses_tool_table(project: Project, name: str) -> bool:
    return name != OWN_FILE or bool(_first_with(project, [name], rb"(?m)^\s*\[tool\.univocal"))


def _can_be_written(proposal: Proposal) -> bool:
    """TOML has no way to spell a file name that is not Unicode."""
    return not re.search("[\ud800-\udfff]", "".join(proposal.value))


def _toml(proposals: list[Proposal], outer_table: str) -> str:
    paragraphs, current = [], ""
    for proposal in sorted(proposals, key=lambda p: p.key.rpartition(".")[0]):
        table, _, key = f"{outer_table}.{proposal.key}".lstrip(".").rpartition(".")
        lines = [f"[{table}]"] if table != current else []
        words = textwrap.wrap(printable(proposal.why), 92, break_on_hyphens=False)
        lines += [*(f"# {line}" for line in words), f"{key} = {_toml_value(proposal.value)}"]
        paragraphs.append("\n".join(lines) + "\n")
        current = table
    return "\n".join(paragraphs)


def _toml_value(value: str | tuple[str, ...]) -> str:
    if isinstance(value, str):
        # JSON's escapes are TOML's too, but it leaves some control characters bare.
        text = json.dumps(value, ensure_ascii=False)
        return "".join(c if printable(c) == c else f"\\u{ord(c):04x}" for c in text)
    items = list(map(_toml_value, value))
    if len(line := ", ".join(items)) <= 80:
        return f"[{line}]"
    return "[\n" + "".join(f"  {item},\n" for item in items) + "]"


def _setup(project: Project) -> Iterator[str]:
    origin, shown = snippets.installed_origin(), ""
    if _first_with(project, [_HOOK_CONFIG], rb"(?m)^[^#\n]*\bid: *['\"]?univocal-"):
        yield f"The hooks are already in {_HOOK_CONFIG}.\n"
    else:
        shown += snippets.hooks(origin)
        heading = f"For the hooks, add this to {_HOOK_CONFIG} and run 'pre-commit install'"
        yield _shown(heading, snippets.hooks(origin))
    workflows = [path for path in project.tree.paths if path.startswith(".github/workflows/")]
    if used := _first_with(project, workflows, rb"(?m)^[^#\n]*\buses: *\S+/univocal@"):
        yield f"The Action is already in {printable(used)}.\n"
    else:
        shown += snippets.workflow(origin)
        heading = "For the Action, save this as .github/workflows/univocal.yml"
        yield _shown(heading, snippets.workflow(origin))
    if "OWNER/univocal" in shown:
        yield "Replace OWNER/univocal with where you got univocal, and REV with a tag or commit.\n"


def _agent_setup(project: Project) -> Iterator[str]:
    for agent in agents_in(project.tree):
        if _first_with(
            project,
            [agent.file],
            rb"(?s)(?:UserPromptSubmit|beforeSubmitPrompt).*univocal\W+agent-hook",
        ):
            yield f"{agent.name} already runs univocal, by {agent.file}.\n"
        else:
            yield _shown(f"For {agent.name}, add this to {agent.file}", agent.snippet)


def _first_with(project: Project, paths: list[str], pattern: bytes) -> str | None:
    files = project.tree.read_many(paths)
    return next((path for path, content in files if re.search(pattern, content)), None)


def _shown(heading: str, snippet: str) -> str:
    """Not indented, so that it can be pasted as it is."""
    return f"{heading}:\n\n{snippet}"

"""Named scripts: the files that declare them, and the commands that run them."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from univocal.core.errors import UnreadableError
from univocal.repo.data import load_toml, load_yaml, table
from univocal.repo.encoding import decode

ANY = "*"
"""Among a file's scripts when it includes or makes up others, which we cannot list."""

Scripts = dict[str, str]
"""What each one runs, by name."""


class Runner(NamedTuple):
    noun: str
    read: Callable[[str], Scripts]
    command: str
    """A pattern for what comes before a script's name."""
    loose_command: str = "(?!)"
    """The same where the name could also be the runner's own, or a program's."""


def _in_json(key: str) -> Callable[[str], Scripts]:
    return lambda text: _scripts(json.loads(text), key)


def _in_taskfile(text: str) -> Scripts:
    data = load_yaml(text)
    is_open = table(data, "includes") or "aliases:" in text
    return dict.fromkeys([*table(data, "tasks"), *([ANY] if is_open else [])], "")


def _in_pyproject(text: str) -> Scripts:
    data = load_toml(text)
    tables = (("tool", "poe", "tasks"), ("tool", "pdm", "scripts"), ("project", "scripts"))
    return {name: body for keys in tables for name, body in _scripts(data, *keys).items()}


def _scripts(data: Any, *keys: str) -> Scripts:
    return {name: own if isinstance(own, str) else "" for name, own in table(data, *keys).items()}


def _in_makefile(text: str) -> Scripts:
    rules = re.findall(r"^([^\s#:=][^#:=\n]*)::?(?![:=]).*((?:\n\t.*)*)", text, re.M)
    scripts = {name: body for names, body in rules for name in names.split()}
    has_pattern = any(re.fullmatch(r"\.DEFAULT|[\w-]*(?:%[\w-]*|\$.*)", name) for name in scripts)
    is_open = has_pattern or re.search(r"^[-s]?include\s|\$\(eval", text, re.M)
    return scripts | {ANY: ""} if is_open else scripts


def _in_justfile(text: str) -> Scripts:
    scripts = dict(re.findall(r"^@?([\w-]++)[^:\n]*:(?!=).*((?:\n[ \t].*)*)", text, re.M))
    scripts |= dict.fromkeys(re.findall(r"^alias\s+([\w-]+)", text, re.M), "")
    return scripts | {ANY: ""} if re.search(r"^(?:import|mod)\b", text, re.M) else scripts


RUNNERS = {
    "npm": Runner(
        "script",
        _in_json("scripts"),
        r"(?:npm|pnpm) run(?:-script)?",
        r"(?:yarn|bun) run|pnpm|yarn|bun|npm(?= (?:test|start)\b)",
    ),
    "make": Runner("make target", _in_makefile, "make"),
    "just": Runner("just recipe", _in_justfile, "just"),
    "task": Runner("task", _in_taskfile, "task"),
    "deno": Runner("deno task", _in_json("tasks"), "(?!)", "deno task"),
    "composer": Runner("script", _in_json("scripts"), "composer run(?:-script)?", "composer"),
    "python": Runner("script", _in_pyproject, "(?!)", "poe|(?:pdm|uv|poetry) run"),
}


def scripts_in(runner: str, content: bytes) -> Scripts:
    try:
        return RUNNERS[runner].read(decode(content).text)
    except (ValueError, RecursionError, UnreadableError):
        return {ANY: ""}  # Its own tool will say what is wrong with it.


def removed_scripts(runner: str, before: bytes, hunks: list[str]) -> Scripts:
    """Those whose name stands on a line that the patch removes."""
    removed = "\n".join(re.findall(r"^-.*", "".join(hunks), re.M))
    declared = scripts_in(runner, before) if removed else {}
    return {name: body for name, body in declared.items() if name != ANY and name in removed}

"""Named scripts: the files that declare them, and the commands that run them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from univocal.core.errors import UnreadableError

ANY = "*"
"""Among a file's scripts when it includes or makes up others, which we cannot list."""

Scripts = dict[str, str]
"""What each one runs, by name."""


class Runner(NamedTuple):
    noun: str
    manifest: str
    """A pattern for the file's name."""
    read: Callable[[str], Scripts]
    command: str
    """A pattern for what comes before a script's name."""
    loose_command: str = "(?!)"
    """The same where the name could also be the runner's own, or a program's."""


def _in_json(key: str) -> Callable[[str], Scripts]:
    def read(text: str) -> Scripts:
        import json

        return _table(json.loads(text), key)

    return read


def _in_taskfile(text: str) -> Scripts:
    import yaml

    try:
        data = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError from error
    is_open = _table(data, "includes") or "aliases:" in text
    return dict.fromkeys([*_table(data, "tasks"), *([ANY] if is_open else [])], "")


def _in_pyproject(text: str) -> Scripts:
    import tomllib

    data = tomllib.loads(text)
    tables = (("tool", "poe", "tasks"), ("tool", "pdm", "scripts"), ("project", "scripts"))
    return {name: body for keys in tables for name, body in _table(data, *keys).items()}


def _table(data: Any, *keys: str) -> Scripts:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    if not isinstance(data, dict):
        return {}
    return {name: body if isinstance(body, str) else "" for name, body in data.items()}


def _in_makefile(text: str) -> Scripts:
    rules = re.findall(r"^([^\s#:=][^#:=\n]*)::?(?![:=]).*((?:\n\t.*)*)", text, re.M)
    scripts = {name: body for names, body in rules for name in names.split()}
    is_open = re.search(r"^[-s]?include\s|\$\(eval", text, re.M) or any(
        name == ".DEFAULT" or re.fullmatch(r"[\w-]*(?:%[\w-]*|\$.*)", name) for name in scripts
    )
    return scripts | {ANY: ""} if is_open else scripts


def _in_justfile(text: str) -> Scripts:
    scripts = dict(re.findall(r"^@?([\w-]++)[^:\n]*:(?!=).*((?:\n[ \t].*)*)", text, re.M))
    scripts |= dict.fromkeys(re.findall(r"^alias\s+([\w-]+)", text, re.M), "")
    return scripts | {ANY: ""} if re.search(r"^(?:import|mod)\b", text, re.M) else scripts


RUNNERS = {
    "npm": Runner(
        "script",
        r"package\.json",
        _in_json("scripts"),
        r"(?:npm|pnpm) run(?:-script)?",
        r"(?:yarn|bun) run|pnpm|yarn|bun|npm(?= (?:test|start)\b)",
    ),
    "make": Runner("make target", r"(?:GNUm|[Mm])akefile|.*\.mk", _in_makefile, "make"),
    "just": Runner("just recipe", r"\.?[Jj]ustfile|.*\.just", _in_justfile, "just"),
    "task": Runner("task", r"[Tt]askfile(?:\.dist)?\.ya?ml", _in_taskfile, "task"),
    "deno": Runner("deno task", r"deno\.json", _in_json("tasks"), "(?!)", "deno task"),
    "composer": Runner(
        "script", r"composer\.json", _in_json("scripts"), "composer run(?:-script)?", "composer"
    ),
    "python": Runner(
        "script", r"pyproject\.toml", _in_pyproject, "(?!)", "poe|(?:pdm|uv|poetry) run"
    ),
}
_MANIFEST = re.compile("|".join(f"(?P<{name}>{r.manifest})" for name, r in RUNNERS.items()))
_START = r"(?:^|&&|;|\brun:)[ \t>]*(?:[$%] )?(?:sudo )?(?:\w+=\S{1,400}+ ){0,20}"
_SCRIPT = r"(?: +(?:-[sjk]\d*|--silent|\w+=\S+))* +([A-Za-z][\w:./-]*(?<![:.]))(?=$|[\s;)])"


class Call(NamedTuple):
    runner: str
    name: str
    start: int
    is_surely_a_script: bool


def runner_of(path: str) -> str | None:
    found = _MANIFEST.fullmatch(path.rpartition("/")[2])
    return found and found.lastgroup


def scripts_in(runner: str, content: bytes) -> Scripts:
    from univocal.repo.encoding import decode

    try:
        return RUNNERS[runner].read(decode(content).text)
    except (ValueError, RecursionError, UnreadableError):
        return {ANY: ""}  # Its own tool will say what is wrong with it.


def calls(code: str) -> Iterator[Call]:
    for name, runner in RUNNERS.items():
        command = rf"{_START}(?:({runner.command})|{runner.loose_command}){_SCRIPT}"
        for found in re.finditer(command, code, re.M):
            yield Call(name, found[2], found.start(2), bool(found[1]))

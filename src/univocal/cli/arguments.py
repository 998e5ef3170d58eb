"""The commands and their flags."""

import argparse
import datetime
import os
import re
from functools import partial
from typing import Any, NoReturn

from univocal import __version__
from univocal.cli.console import say
from univocal.core.catalogue import CHECKS, CheckName
from univocal.core.errors import UnivocalError
from univocal.project.settings import FAIL_ON, SPELLINGS, suggestion

_PURPOSES = {
    "check": "run all three checks on one parse",
    "drift": "find one concept under several names, and stale references (advisory)",
    "vocab": "check Vale vocabularies, and compare them with a pinned upstream",
    "audit": "find ambiguity in specs and the knowledge base, and write a report",
    "init": "look at the repository, and write the settings that it needs",
    "baseline": "record today's findings, so that only new ones count",
    "prefer": "record that one term replaces others, or choose UK or US spelling",
    "distinct": "record that two terms name different things",
    "fix": "apply the decisions, mend moved paths, and remove safe vocabulary duplicates",
    "review": "settle the drift candidates, with one key each",
    "export": "print the decisions for Vale or for a coding agent",
    "ask": "have your own language model look for conflicts of meaning",
    "agent-hook": "answer one event of Claude Code, Codex or Cursor on standard input",
    "lsp": "run the language server for an editor, on standard input and output",
    "explain": "describe a rule, or list them",
}
_FORMATS = ("text", "report", "json", "jsonl", "github", "gitlab", "sarif", "html")

# What opening a project reads, for the commands that have no such flag.
_PROJECT_DEFAULTS: dict[str, object] = {
    **dict.fromkeys(("root", "kb", "today", "fail_on", "since")),
    **dict.fromkeys(("hook", "all", "strict", "pedantic", "no_cache"), False),
    **dict.fromkeys(("no_baseline", "write_report"), False),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Each new flag makes a formatter, which would import shutil to measure the terminal.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=78), **options)

    def format_help(self) -> str:
        self.formatter_class = argparse.HelpFormatter
        return super().format_help()

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        say("")  # Flushes `--help` or `--version`; argparse ignores a failed write.
        super().exit(status, message)

    def error(self, message: str) -> NoReturn:
        raise UnivocalError(f"{message}; see '{self.prog} --help'")


def parse_command(arguments: list[str]) -> argparse.Namespace:
    if arguments and (name := arguments[0]) in _PURPOSES:
        # Not as a subparser, which cannot take paths on both sides of a flag.
        command = _Parser(prog=f"univocal {name}", description=_PURPOSES[name], allow_abbrev=False)
        _add_flags(command, name)
        return _parse_mixed(command, arguments[1:])
    parser = _Parser(prog="univocal", description="Keep a repository's Markdown unambiguous.")
    parser.add_argument("--version", action="version", version=f"univocal {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in _PURPOSES.items():
        _add_flags(commands.add_parser(name, help=purpose, allow_abbrev=False), name)
    return parser.parse_args(arguments)


def parse_hook(check: str, arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog=f"univocal-{check}", allow_abbrev=False)
    _add_check_flags(parser, check, hook=True)
    return _parse_mixed(parser, arguments)


def _parse_mixed(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    # pre-commit puts no `--` before the files, so `-notes.md` would read as a flag.
    safe = [f"./{a}" if a.startswith("-") and os.path.isfile(a) else a for a in arguments]
    return parser.parse_args(safe) if "--" in safe else parser.parse_intermixed_args(safe)


def _add_flags(parser: argparse.ArgumentParser, name: str) -> None:
    if name == "check" or name in CHECKS:
        _add_check_flags(parser, name, hook=False)
        return
    command = "decide" if name in ("prefer", "distinct") else name.replace("-", "_")
    parser.set_defaults(command=command, **_PROJECT_DEFAULTS)
    add = parser.add_argument
    match name:
        case "init":
            add("--kb", metavar="DIR", help="the knowledge base (default: searched for)")
        case "baseline":
            add("--prune", action="store_true", help="only drop what has been mended")
            _add_checks_flag(parser)
            _add_audit_flags(parser)
        case "prefer":
            add("new", nargs="?", metavar="NEW", help="the term to use")
            add("old", nargs="*", metavar="OLD", help="the terms that it replaces")
            add("--spelling", choices=SPELLINGS, help="choose a variety of English instead")
        case "distinct":
            add("one", metavar="A", help="a term")
            add("other", metavar="B", help="a term that names something else")
        case "fix":
            add("--unsafe", action="store_true", help="also make the edits that need proofreading")
            add("paths", nargs="*", metavar="PATH", help="change only these")
            add("--diff", action="store_true", help="show the changes, and make none")
            add("--check", action="store_true", help="change nothing; exit 1 if a file would")
        case "review":
            add("paths", nargs="*", metavar="PATH", help="review and change only these")
            add("--all", action="store_true", help="lift the cap on the candidates")
        case "export":
            add("target", choices=("vale", "agents"), help="a Vale rule, or Markdown")
        case "explain":
            add("rule", nargs="?", metavar="RULE", help="such as contradiction")
            add("--all", action="store_true", help="describe every rule")
        case "ask":
            _add_ask_flags(parser)
        case "agent-hook":
            add("--no-passages", action="store_true", help="show no related text after an edit")
        case "lsp":  # Some editors add these to every server's command.
            add("--clientProcessId", help=argparse.SUPPRESS)
            add("--stdio", action="store_true", help=argparse.SUPPRESS)
    _add_project_flags(parser, name)


def _add_check_flags(parser: argparse.ArgumentParser, name: str, *, hook: bool) -> None:
    add = parser.add_argument
    checks = tuple(CHECKS) if name == "check" else (name,)
    parser.set_defaults(command="check", checks=checks, **_PROJECT_DEFAULTS | {"hook": hook})
    if hook or name != "vocab":
        add("paths", nargs="*", metavar="PATH", help="show only what concerns these")
    if name == "check":
        _add_checks_flag(parser)
    _add_project_flags(parser, name)
    _add_output_flags(parser, _FORMATS)
    add("--all", action="store_true", help="lift every cap on what is shown")
    add("--fail-on", choices=FAIL_ON, help="the severity that fails the run (default: critical)")
    add("--strict", action="store_true", help="exit 2 when drift or vocab cannot run")
    add("--since", metavar="REF", help="show only what is new since the merge base with REF")
    add("--no-baseline", action="store_true", help="show the baselined findings too")
    if "audit" in checks:
        _add_audit_flags(parser)
        writes = name == "audit" and not hook
        report = "reports/ambiguity-report.md in the knowledge base"
        add("--write-report", action="store_true", default=writes, help=f"write {report}")
        add("--no-report", action="store_false", dest="write_report", help="do not write it")


def _add_output_flags(parser: argparse.ArgumentParser, formats: tuple[str, ...]) -> None:
    add = parser.add_argument
    add("--format", choices=formats, default="text", help="default: text")
    add("--output", metavar="FILE", help="write the result there, not to standard output")
    add("--sarif-file", metavar="FILE", help="also write the result there, as SARIF")
    add("--html-file", metavar="FILE", help="also write it there, as one web page")


def _add_audit_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kb", metavar="DIR", help="the knowledge base (default: kb)")
    add("--today", type=_date, metavar="YYYY-MM-DD", help="the date to judge staleness by")
    add("--pedantic", action="store_true", help="block on doubtful findings too")


def _add_project_flags(parser: argparse.ArgumentParser, name: str) -> None:
    add = parser.add_argument
    if name != "explain":
        add("--root", metavar="DIR", help="the project (default: the git top level)")
    if name not in ("explain", "init", "prefer", "distinct"):
        add("--no-cache", action="store_true", help="neither read nor write the cache")


def _add_checks_flag(parser: argparse.ArgumentParser) -> None:
    add, every = parser.add_argument, tuple(CHECKS)
    add("--checks", type=_check_names, default=every, metavar="NAMES", help="such as drift,audit")


def _add_ask_flags(parser: argparse.ArgumentParser) -> None:
    add, reply = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("paths", nargs="*", metavar="PATH", help="ask about these")
    reply("--with", dest="pipe", metavar="COMMAND", help="pipe the request to this command")
    reply("--url", help="send it to this OpenAI-compatible API, such as http://localhost:11434/v1")
    reply("--answer", metavar="FILE", help="check a reply that you saved; - is standard input")
    add("--model", metavar="NAME", help="the model at --url")
    add("--source", action="store_true", help="send excerpts of code too")
    add("--save", action="store_true", help="keep the opinions, and skip what was read before")
    add("--part", type=_positive, metavar="N", help="only that one of several requests")
    for flag, unit, n, purpose in (
        ("--budget", "TOKENS", 60_000, "the most that one request may hold"),
        ("--timeout", "SECONDS", 600, "how long one reply may take"),
    ):
        add(flag, type=_positive, default=n, metavar=unit, help=f"{purpose} (default: {n})")
    add("--since", metavar="REF", help="ask only about the change since the merge base with REF")
    add("--kb", metavar="DIR", help="the knowledge base (default: kb)")
    add("--all", action="store_true", help=argparse.SUPPRESS)
    _add_output_flags(parser, tuple(name for name in _FORMATS if name != "jsonl"))


def _check_names(text: str) -> tuple[CheckName, ...]:
    names = re.split(r"[,\s]+", text.strip(", \t\n"))
    for name in names:
        if name not in CHECKS:
            raise argparse.ArgumentTypeError(f"unknown check '{name}'; {suggestion(name, CHECKS)}")
    return tuple(name for name in CHECKS if name in names)


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 10**9):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a date like 2030-01-31") from None

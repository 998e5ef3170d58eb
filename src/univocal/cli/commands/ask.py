"""The `ask` command."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from univocal.ask.model import reply_of
from univocal.ask.reply import opinions_in, verified
from univocal.ask.request import Request, make_request
from univocal.checks.audit.check import Audited
from univocal.cli.console import emit, safe_for_log, say
from univocal.cli.delivery import deliver, write_output
from univocal.cli.opening import open_project, relative_path
from univocal.core.errors import UnivocalError
from univocal.core.findings import CheckResult, Finding
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import PASSED
from univocal.engine.run import outcome_of
from univocal.output.escaping import printable
from univocal.output.text import View
from univocal.project.project import Project


def run(flags: Namespace) -> int:
    project = open_project(flags)
    if flags.answer is not None:
        return _report(flags, project, opinions_in(_read(flags.answer), flags.answer))
    request = make_request(project, _sendable(project, flags.paths), flags.budget)
    _tell(request.account)
    if flags.model is not None:
        return _ask_model(flags, project, request)
    _tell(f"In the request: {', '.join(request.paths)}")
    if flags.output:
        write_output(project, flags.output, request.text)
    else:
        emit(safe_for_log(request.text))
    return PASSED


def _sendable(project: Project, paths: list[str]) -> list[str]:
    """Only a file that git tracks, or that is named, may leave the machine."""
    tree, names = project.tree, filter(None, (relative_path(path, project.root) for path in paths))
    allowed = tree.tracked.union(tree.spelled(name) or name for name in names)
    kept_back = {p for p in project.markdown if not allowed >= {p, tree.target_of(p) or p}}
    if missed := sorted(path for path in kept_back if project.is_wanted([path])):
        _tell(f"Left out as untracked: {listed(missed, 10)}. To send a file, name it.")
    paths = [path for path in project.markdown if path not in kept_back]
    for path in (path for path in paths if not project.document(path)):
        _tell(f"Left out {path}: {project.unreadable.get(path)}.")
    return paths


def _read(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise UnivocalError(f"{name}: cannot be read: {error.strerror}") from error


def _ask_model(flags: Namespace, project: Project, request: Request) -> int:
    if (opinions := project.cache.get(key := f"reply {flags.model}\n{request.text}")) is None:
        _tell(f"Sending: {', '.join(request.paths)}")
        reply = reply_of(flags.model, request.text, flags.timeout)
        opinions = opinions_in(reply, f"the reply of {quoted(flags.model)}")
    else:
        _tell("The reply comes from the cache; --no-cache asks again.")
    code = _report(flags, project, opinions)
    project.cache.put(key, opinions)
    return code


def _report(flags: Namespace, project: Project, opinions: list[Any]) -> int:
    kept = []
    for opinion in opinions:
        if isinstance(finding := verified(project, opinion), Finding):
            kept.append(finding)
        else:
            _tell(f"Dropped an opinion: {finding}")
    if (dropped := len(opinions) - len(kept)) and not kept:
        raise UnivocalError(f"dropped {counted(dropped, 'opinion')}, and the reply has no other")
    findings = {frozenset(finding.locations): finding for finding in reversed(kept)}.values()
    why = "with a quote that is not in its file, or not in the form asked for"
    result = CheckResult(
        "ran",
        tuple(sorted(findings, key=lambda finding: finding.locations)),
        remark=f"dropped {counted(dropped, 'opinion')} {why}" if dropped else "",
        summary={"files": len(project.parsed), "dropped": dropped},
        detail=Audited(project.options.today, has_specs=False),
    )
    return deliver(flags, project, outcome_of(project, "audit", result), View(show_all=True))


def _tell(line: str) -> None:
    say(f"univocal: {printable(line)}\n", sys.stderr)

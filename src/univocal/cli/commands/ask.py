"""The `ask` command."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from univocal.ask.model import reply_of
from univocal.ask.reply import opinions_in, verified
from univocal.ask.request import FOR_OUR_WORDS, Request
from univocal.ask.selection import Plan
from univocal.checks.audit.check import Audited
from univocal.checks.audit.rules.model_opinion import finding_of
from univocal.cli.console import emit, safe_for_log, tell
from univocal.cli.delivery import deliver, write_output
from univocal.cli.opening import open_project, relative_path
from univocal.core.catalogue import OPINIONS
from univocal.core.errors import UnivocalError, explaining
from univocal.core.findings import CheckResult
from univocal.core.wording import counted, listed, quoted
from univocal.engine.policy import PASSED
from univocal.engine.run import outcome_of
from univocal.output.text import View
from univocal.project.project import Project
from univocal.reading.opinions import Opinion
from univocal.reading.saved import in_known_words, read_saved, save


def run(flags: Namespace) -> int:
    if bool(flags.url) != bool(flags.model):
        raise UnivocalError("--url and --model go together")
    project = open_project(flags)
    saved = read_saved(project.tree)
    if flags.answer is not None:
        kept, lost = _checked(project, _answered(flags.answer))
        if flags.save:  # Nothing shows what text the reply is about, so none counts as read.
            save(project, kept, [], with_code=False)
        return _report(flags, project, kept, lost)
    paths, room = _sendable(project, flags.paths), flags.budget - FOR_OUR_WORDS
    plan = Plan(project, paths, room, with_code=flags.source, saved=saved if flags.save else None)
    has_model = flags.pipe is not None or flags.url
    numbers = _parts(flags, len(plan.batches), is_by_hand=not has_model)
    if not has_model:
        return _print(flags, project, plan.request(numbers[0])) if numbers else PASSED
    opinions = [own for own in saved.opinions if flags.save and own.stands(project)]
    dropped, unread = 0, []
    for number in numbers:
        tell(f"Request {number + 1} of {len(plan.batches)}.")
        kept, lost = _ask_model(flags, project, plan.request(number))
        if lost and not kept:
            unread.append(str(number + 1))
        elif flags.save:
            save(project, kept, plan.batches[number], with_code=flags.source)
        opinions, dropped = opinions + kept, dropped + lost
    code = _report(flags, project, opinions, dropped)
    if unread:
        raise UnivocalError(f"dropped every opinion on request {listed(unread)}; ask again")
    return code


def _parts(flags: Namespace, count: int, *, is_by_hand: bool) -> list[int]:
    """The numbers of the requests to make, from 0."""
    if not count:
        lacking = ["--source"] * (not flags.source) + ["--since REF"] * (not flags.since)
        hint = f" For changes of code, add {listed(lacking)}." if lacking else ""
        tell(f"No passage has a new line to ask about.{hint}")
        return []
    if (flags.part or 1) > count:
        raise UnivocalError(f"--part {flags.part}: this takes {counted(count, 'request')}")
    if count > 1:
        tell(f"This takes {count} requests, and at most {count * flags.budget} tokens in all.")
    if not (flags.part or is_by_hand):
        return list(range(count))
    if count > 1:
        tell(f"This is request {flags.part or 1} alone; --part N gives another.")
    return [(flags.part or 1) - 1]


def _print(flags: Namespace, project: Project, request: Request) -> int:
    tell(request.account)
    tell(f"In the request: {', '.join(request.paths)}")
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
        tell(f"Left out as untracked: {listed(missed, 10)}. To send a file, name it.")
    paths = [path for path in project.markdown if path not in kept_back]
    for path in (path for path in paths if not project.document(path)):
        tell(f"Left out {path}: {project.unreadable.get(path)}.")
    return paths


def _answered(name: str) -> list[Any]:
    with explaining(OSError, f"{name}: cannot be read"):
        reply = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    return opinions_in(reply, "standard input" if name == "-" else name)


def _ask_model(flags: Namespace, project: Project, request: Request) -> tuple[list[Opinion], int]:
    tell(request.account)
    key = f"reply {flags.pipe} {flags.url} {flags.model}\n{request.text}"
    if (said := project.cache.get(key)) is None:
        tell(f"Sending: {', '.join(request.paths)}")
        if flags.url:
            from univocal.ask.endpoint import completion  # `requests` is slow to import.

            reply = completion(flags.url, flags.model, request.text, flags.timeout)
        else:
            reply = reply_of(flags.pipe, request.text, flags.timeout)
        said = opinions_in(reply, f"the reply of {quoted(flags.model or flags.pipe)}")
    else:
        tell("The reply comes from the cache; --no-cache asks again.")
    kept, dropped = _checked(project, said)
    if kept or not dropped:
        project.cache.put(key, said)
    return kept, dropped


def _checked(project: Project, said: list[Any]) -> tuple[list[Opinion], int]:
    """Those that stand, and the number of the others."""
    kept = []
    for fields in said:
        if isinstance(opinion := verified(project, fields), Opinion):
            kept.append(opinion)
        else:
            tell(f"Dropped an opinion: {opinion}")
    return kept, len(said) - len(kept)


def _report(flags: Namespace, project: Project, opinions: list[Opinion], dropped: int) -> int:
    if dropped and not opinions:
        raise UnivocalError(f"dropped {counted(dropped, 'opinion')}, and the reply has no other")
    distinct = in_known_words(project, opinions, read_saved(project.tree).opinions)
    if flags.save and distinct:
        tell(f"The opinions are saved in {OPINIONS}. Commit it, and every run shows them.")
    findings = (finding_of(project, own)._replace(severity="info", is_new=True) for own in distinct)
    why = "with a quote that is not in its file, or not in the form asked for"
    result = CheckResult(
        "ran",
        tuple(sorted(findings, key=lambda finding: finding.locations)),
        remark=f"dropped {counted(dropped, 'opinion')} {why}" if dropped else "",
        summary={"files": len(project.parsed), "dropped": dropped},
        detail=Audited(project.options.today, has_specs=False),
    )
    return deliver(flags, project, outcome_of(project, "audit", result), View(show_all=True))

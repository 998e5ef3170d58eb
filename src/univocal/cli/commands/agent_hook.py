"""The `agent-hook` command. Its own failure never keeps an agent from going on or stopping."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from univocal.agents.briefing import LONGEST, briefing
from univocal.agents.events import Event, read_event
from univocal.agents.memory import Memory
from univocal.cli.console import emit, say
from univocal.cli.opening import find_root, open_project, relative_path
from univocal.core.errors import UnivocalError, describe
from univocal.core.findings import Finding, Outcome
from univocal.core.wording import clipped, counted, listed
from univocal.engine.policy import PASSED, blocking_severities, fails
from univocal.engine.run import run_checks
from univocal.output.escaping import json_text, printable
from univocal.project.project import Project
from univocal.repo.cache import Cache, default_folder
from univocal.repo.git import find_repository


def run(flags: Namespace) -> int:
    event = None
    try:
        event = read_event(sys.stdin.buffer.read())
        reply = _reply(flags, event)
    except Exception as error:
        reply = _answer(event, [], [describe(error)])
    if reply:
        emit(json_text(reply))
    return PASSED


def _reply(flags: Namespace, event: Event) -> dict[str, object]:
    if event.moment == "unknown":
        return _answer(None, [], [f"agent-hook does not answer the event {event.name}"])
    if event.moment == "idle" or (event.moment == "stopping" and event.was_held):
        return {}
    memory = Memory(Cache(None if flags.no_cache else default_folder()), event)
    folders = _folders(flags.root, event, memory)
    briefings, gaps, seen = [], [], set()
    for folder in folders:
        try:
            project = _open(flags, folder)
            if project.root not in seen:
                seen.add(project.root)
                opening, findings, unchecked = _judge(event, project, memory)
                gaps += unchecked
                if findings:
                    where = f"In {project.root}, " if folders[1:] else ""
                    since, room = bool(project.options.since), LONGEST // len(folders)
                    text = briefing(where + opening, findings, since_head=since, room=room)
                    briefings.append(text)
        except Exception as error:  # The other projects are still checked.
            gaps.append(describe(error))
    is_uncounted = event.moment == "stopping" and event.was_held is None
    if briefings and is_uncounted and not memory.is_first_hold():
        briefings = []
    reply = _answer(event, briefings, gaps)
    return {} if reply and memory.is_repeat(reply) else reply


def _folders(root_flag: str | None, event: Event, memory: Memory) -> list[str]:
    """One for each project to check. Where the agent has changed folder to decides nothing."""
    homes = event.homes or [event.folder]
    if root_flag:
        bases = event.homes or [event.folder, *map(str, Path(event.folder).parents)]
        roots = [os.path.join(base, root_flag) for base in bases]
        return list(filter(os.path.isdir, roots))[: len(homes)] or roots[:1]
    # An agent may edit in another work tree than the one that it started in.
    if event.moment == "edited":
        found = (find_root(None, [path]) for path in event.files)
        return list(dict.fromkeys(str(root) for root, git in found if git)) or homes
    others = [*filter(os.path.isdir, memory.edited_roots), *_other_work_tree(homes, event.folder)]
    return list(dict.fromkeys(map(os.path.realpath, [*homes, *others])))


def _other_work_tree(homes: list[str], folder: str) -> Iterator[str]:
    """The one that the agent has moved its work to, if it is of the same repository."""
    if folder not in homes and (home := find_repository(homes[0])):
        here = find_repository(folder)
        trees = (home.ask("worktree", "list", "--porcelain") or "").splitlines()
        if here and here.top != home.top and f"worktree {Path(here.top).as_posix()}" in trees:
            yield here.top


def _open(flags: Namespace, folder: str) -> Project:
    if not os.path.isdir(folder):
        raise UnivocalError(f"the folder {folder} does not exist")
    git = find_repository(folder)
    root = git.top if git and not flags.root else folder
    since = "HEAD" if git and git.commit("HEAD") else None
    return open_project(Namespace(**vars(flags) | {"root": root, "since": since}))


def _judge(event: Event, project: Project, memory: Memory) -> tuple[str, list[Finding], list[str]]:
    """An opening line, the findings to tell, and what was not checked."""
    outcome = run_checks(project, ("drift", "audit") if event.moment == "edited" else ("audit",))
    findings = outcome.without_hints().most_severe_first
    edited = {name for path in event.files if (name := relative_path(path, project.root))}
    gaps = list(_gaps(project, outcome, edited))
    if event.moment == "edited":
        memory.note_edit(project.root)
        findings = _worth_telling(project, findings, edited if event.files else None)
        new = " that HEAD does not have" if project.options.since else ""
        return f"univocal has {counted(len(findings), 'finding')}{new}:", findings, gaps
    blocking = blocking_severities(project.settings.fail_on)
    # Without git nothing shows that a finding is the agent's.
    critical = [
        f for f in findings if project.git and f.severity == "critical" and fails(f, blocking)
    ]
    own = memory.unexcused(project.root, critical)
    if event.name != "SubagentStop":
        memory.excuse(project.root, critical)
    opening = f"univocal would block a commit for {counted(len(own), 'new critical finding')}:"
    return opening, own, gaps


def _worth_telling(
    project: Project, findings: list[Finding], edited: set[str] | None
) -> list[Finding]:
    # An edit of code should not bring back what was said of the text.
    if edited is not None and (project.git is None or not any(map(project.is_markdown, edited))):
        findings = [finding for finding in findings if not finding.concerns.isdisjoint(edited)]
    return [finding for finding in findings if finding.data.get("confidence") != "low"]


def _gaps(project: Project, outcome: Outcome, edited: set[str]) -> Iterator[str]:
    yield from (own.message or "" for own in outcome.checks.values() if own.status == "error")
    touched = edited or (project.changed_on_disk if project.options.since else project.tree.files)
    is_text = any(map(project.is_markdown, touched))
    for path, line, message in outcome.notices:
        # A notice about a folder concerns any edit of text.
        is_relevant = path in touched or (is_text and path not in project.tree.files)
        if (is_relevant and "not checked" in message) or (path, line, message) in outcome.accepted:
            yield f"{path}:{line}: {message.removeprefix('not checked: ')}"
    audit = outcome.checks["audit"]
    if is_text and "audit.layouts" in (remark := audit.remark or audit.message or ""):
        yield remark


def _answer(event: Event | None, briefings: list[str], gaps: list[str]) -> dict[str, object]:
    if event and event.moment == "starting":
        return {}  # The same gaps are told when the turn ends.
    reply: dict[str, object] = {}
    warnings = []
    if gaps:
        causes = listed((clipped(gap, 400) for gap in dict.fromkeys(gaps)), 5)
        warnings = [printable(f"univocal: NOT CHECKED: {causes}")]
        say(f"{warnings[0]}\n", sys.stderr)
        reply = event.telling_user(warnings[0]) if event else {}
    text = "\n".join(briefings + warnings)
    if event and event.moment == "edited" and text:
        return reply | event.with_context(text)
    return reply | event.holding_back(text) if event and briefings else reply

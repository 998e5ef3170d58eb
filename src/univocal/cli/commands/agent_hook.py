"""The `agent-hook` command. Its own failure never keeps an agent from going on or stopping."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from univocal.agents.events import Event, read_event
from univocal.agents.reply import LONGEST, briefing, reply_to, warning
from univocal.cli.console import emit, say
from univocal.cli.opening import find_root, open_project, relative_path
from univocal.core.errors import UnivocalError, describe
from univocal.core.findings import Finding, Outcome
from univocal.core.wording import counted
from univocal.engine.policy import blocks
from univocal.engine.run import run_checks
from univocal.output.escaping import json_text
from univocal.project.project import Project
from univocal.repo.cache import Cache, default_folder
from univocal.repo.git import find_repository


def run(flags: Namespace) -> None:
    try:
        event = read_event(sys.stdin.buffer.read())
        if event.moment != "idle":
            _answer(flags, event, Cache(None if flags.no_cache else default_folder()))
    except Exception as error:
        say(f"{warning([describe(error)], [])}\n", sys.stderr)


def _answer(flags: Namespace, event: Event, notes: Cache) -> None:
    """`notes` carries over from one event of a session to the next, and may be lost."""
    accepted: list[str] = []
    briefings, unchecked, seen = [], [], set()
    try:
        folders = _folders(flags.root, event, notes.get(f"edited {event.session}") or [])
    except UnivocalError as error:
        folders, unchecked = [], [str(error)]
    for folder in folders:
        try:
            if not (project := _open(flags, folder)):
                is_text = any(path.endswith(".md") for path in event.files)
                if is_text and _is_news(notes, f"outside git {event.session}", True):
                    unchecked.append(f"{folder} is outside git, where the plugin checks nothing")
                continue
            if project.root in seen:
                continue
            seen.add(project.root)
            is_edit = event.moment == "edited"
            outcome = run_checks(project, ["drift", "audit"] if is_edit else ["audit"])
            edited = {name for path in event.files if (name := relative_path(path, project.root))}
            unchecked += _unchecked(project, outcome, edited)
            accepted += (f"{path}:{line}: {text}" for path, line, text in outcome.accepted)
            if is_edit:
                opening, findings = _after_edit(event, project, outcome, edited, notes)
            else:
                opening, findings = _new_blocks(event, project, outcome, notes)
            if findings:
                opening = f"In {project.root}, {opening}" if folders[1:] else opening
                since, room = bool(project.options.since), LONGEST // len(folders)
                briefings.append(briefing(opening, findings, since_head=since, room=room))
            if is_edit and not flags.no_passages and any(map(project.is_markdown, edited)):
                briefings += _related(event, project, edited, notes, len(folders))
        except Exception as error:  # The other projects are still checked.
            unchecked.append(describe(error))
    if event.moment == "starting":
        return  # All of it is told when the turn ends.
    if briefings and event.moment == "stopping" and not event.counts_holds:
        key = f"held {event.session} {event.homes or event.folder}"
        briefings = briefings if _is_news(notes, key, True) and notes.get(key) else []
    if warned := warning(unchecked, accepted):
        say(f"{warned}\n", sys.stderr)
    reply = reply_to(event, briefings, warned)
    # Cursor runs Claude Code's hooks as well as its own.
    told = (event.occasion, reply)
    if reply and (not event.occasion or _is_news(notes, f"told {event.session}", told)):
        emit(json_text(reply))


def _is_news(notes: Cache, key: str, value: object) -> bool:
    before: object = notes.get(key)
    notes.put(key, value)
    return before != value


def _folders(root_flag: str | None, event: Event, edited_roots: list[str]) -> list[str]:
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
    others = list(filter(os.path.isdir, edited_roots))
    if event.folder not in homes and (home := find_repository(homes[0])):
        here = find_repository(event.folder)
        trees = (home.ask("worktree", "list", "--porcelain") or "").splitlines()
        if here and here.top != home.top and f"worktree {Path(here.top).as_posix()}" in trees:
            others.append(here.top)
    return list(dict.fromkeys(map(os.path.realpath, [*homes, *others])))


def _open(flags: Namespace, folder: str) -> Project | None:
    if not os.path.isdir(folder):
        raise UnivocalError(f"the folder {folder} does not exist")
    git = find_repository(folder)
    if not git and "CLAUDE_PLUGIN_ROOT" in os.environ:
        return None  # A user's plugin also fires in the home folder, which is no project to walk.
    root = git.top if git and not flags.root else folder
    since = "HEAD" if git and git.commit("HEAD") else None
    return open_project(Namespace(**vars(flags) | {"root": root, "since": since}))


def _after_edit(
    event: Event, project: Project, outcome: Outcome, edited: set[str], notes: Cache
) -> tuple[str, list[Finding]]:
    if event.session:
        key = f"edited {event.session}"
        notes.put(key, sorted({*(notes.get(key) or ()), str(project.root)}))
    findings = [f for f in outcome.most_severe_first if f.data.get("confidence") != "low"]
    # An edit of code should not bring back what was said of the text.
    if event.files and not (project.git and any(map(project.is_markdown, edited))):
        findings = [finding for finding in findings if not finding.concerns.isdisjoint(edited)]
    new = " that HEAD does not have" if project.options.since else ""
    return f"univocal has {counted(len(findings), 'finding')}{new}:", findings


def _related(
    event: Event, project: Project, edited: set[str], notes: Cache, projects: int
) -> list[str]:
    from univocal.agents.related import related_passages

    key = f"heard {event.session} {project.root}"
    heard: set[str] = notes.get(key) or set()
    told = related_passages(project, edited, heard, projects)
    if event.session:
        notes.put(key, heard)
    return [told] if told else []


def _new_blocks(
    event: Event, project: Project, outcome: Outcome, notes: Cache
) -> tuple[str, list[Finding]]:
    """Those that appeared in this turn. Without git nothing shows that one is the agent's."""
    fail_on = project.settings.fail_on
    grave = [f for f in outcome.findings if f.severity == "critical" and blocks(fail_on, f)]
    # These outlast a move of the lines, but not a new side or value.
    names = [(f.rule.id, *sorted(f"{at.path} {at.text}" for at in f.locations)) for f in grave]
    known = notes.get(key := f"blocks {event.session} {project.root}") or ()
    if event.session and event.name != "SubagentStop":
        notes.put(key, set(names))
    new = [f for f, name in zip(grave, names, strict=True) if project.git and name not in known]
    return f"univocal would block a commit for {counted(len(new), 'new critical finding')}:", new


def _unchecked(project: Project, outcome: Outcome, edited: set[str]) -> Iterator[str]:
    yield from outcome.errors.values()
    touched = edited or (project.changed_on_disk if project.options.since else project.tree.files)
    is_text = any(map(project.is_markdown, touched))
    for path, line, message in outcome.notices:
        # A notice about a folder concerns any edit of text.
        is_relevant = path in touched or (is_text and path not in project.tree.files)
        if is_relevant and "not checked" in message:
            yield f"{path}:{line}: {message.removeprefix('not checked: ')}"
    audit = outcome.checks["audit"]
    if is_text and "audit.layouts" in (remark := audit.remark or audit.message or ""):
        yield remark

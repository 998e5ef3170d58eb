"""Scripts, targets and recipes that a page tells the reader to run."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial

from univocal.english.lists import word_set
from univocal.facts.files import runner_of
from univocal.facts.mentions import Mentions, part
from univocal.facts.model import Dead, Gone, Leftover, Mention
from univocal.facts.pages import Pages, is_excused
from univocal.facts.removals import Removals
from univocal.facts.runners import ANY, RUNNERS, Scripts, scripts_in
from univocal.repo.tree import Tree

_START = r"(?:^|&&|;|\brun:)[ \t>]*(?:[$%] )?(?:sudo )?(?:\w+=\S{1,400}+ ){0,20}"
_SCRIPT = r"(?: +(?:-[sjk]\d*|--silent|\w+=\S+))* +([A-Za-z][\w:./-]*(?<![:.]))(?=$|[\s;)])"


def dead(pages: Pages) -> Iterator[Dead]:
    tree = pages.project.tree
    read = cache(partial(_read, tree))
    for mentions in pages.about_the_code():
        for runner, call, is_sure in _calls(mentions):
            name, (manifests, scripts) = call.text, read(runner)
            if not manifests or name in scripts or ANY in scripts or is_excused(call, name):
                continue
            if is_sure:
                is_dead = not tree.exists(name) and "." not in name  # Make also builds files.
            else:  # These runners also start a dependency's program, and have their own commands.
                is_other = re.search(r"[./]", name) or name in word_set("code", "package commands")
                is_named = any(name.encode() in content for content in manifests.values())
                is_dead = runner == "npm" and not (is_other or is_named)
            if is_dead:
                nearest = next(iter(get_close_matches(name, sorted(scripts), 1)), None)
                message = f"there is no {RUNNERS[runner].noun} {name}"
                yield Dead("script", name, call, message, nearest, tuple(manifests))


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    change_of = {key: change for change in reversed(changes) for key in change.scripts}
    today = {runner: _read(pages.project.tree, runner)[1] for runner in dict(iter(change_of))}
    gone = {key: change for key, change in change_of.items() if key[1] not in today[key[0]]}
    for mentions in pages.holding(name for _, name in gone):
        for runner, call, _ in _calls(mentions):
            if (change := gone.get((runner, call.text))) and not pages.is_meant(call, change):
                home, body = change.scripts[runner, call.text]
                alike = [name for name, own in today[runner].items() if body and own == body]
                now, noun = alike[0] if len(alike) == 1 else None, f"the {RUNNERS[runner].noun}"
                yield Leftover(Gone("script", call.text, now, change.commit, home, noun), call)


def _read(tree: Tree, runner: str) -> tuple[dict[str, bytes], Scripts]:
    """The runner's files, and the scripts of them all."""
    manifests = dict(tree.read_many(path for path in tree.paths if runner_of(path) == runner))
    declared = (scripts_in(runner, content) for content in manifests.values())
    return manifests, {name: body for own in declared for name, body in own.items()}


def _calls(mentions: Mentions) -> Iterator[tuple[str, Mention, bool]]:
    """Each with its runner, and whether the name can only be a script's."""
    codes = [code for code in mentions.code if " " in code.text]
    for name, runner in RUNNERS.items():
        command = f"(?:({runner.command})|{runner.loose_command})"
        for code in [code for code in codes if re.search(command, code.text)]:
            for found in re.finditer(_START + command + _SCRIPT, code.text, re.M):
                yield name, part(code, "command", found[2], found.start(2)), bool(found[1])

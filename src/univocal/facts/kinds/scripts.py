"""The calls of scripts, targets and recipes that a change removed."""

import re
from collections.abc import Iterator

from univocal.facts.files import runner_of
from univocal.facts.mentions import Mentions, part
from univocal.facts.model import Gone, Leftover, Mention
from univocal.facts.pages import Pages
from univocal.facts.removals import Removals
from univocal.facts.runners import RUNNERS, Scripts, scripts_in
from univocal.repo.tree import Tree

_START = r"(?:^|&&|;|\brun:)[ \t>]*(?:[$%] )?(?:sudo )?(?:\w+=\S{1,400}+ ){0,20}"
_SCRIPT = r"(?: +(?:-[sjk]\d*|--silent|\w+=\S+))* +([A-Za-z][\w:./-]*(?<![:.]))(?=$|[\s;)])"


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    change_of = {key: change for change in reversed(changes) for key in change.scripts}
    today = {runner: _declared(pages.project.tree, runner) for runner in dict(iter(change_of))}
    gone = {key: change for key, change in change_of.items() if key[1] not in today[key[0]]}
    for mentions in pages.holding(name for _, name in gone):
        for runner, call in _calls(mentions):
            if (change := gone.get((runner, call.text))) and not pages.is_meant(call, change):
                home, body = change.scripts[runner, call.text]
                alike = [name for name, own in today[runner].items() if body and own == body]
                now, noun = alike[0] if len(alike) == 1 else None, f"the {RUNNERS[runner].noun}"
                yield Leftover(Gone("script", call.text, now, change.commit, home, noun), call)


def _declared(tree: Tree, runner: str) -> Scripts:
    manifests = tree.read_many(path for path in tree.paths if runner_of(path) == runner)
    return {name: body for _, text in manifests for name, body in scripts_in(runner, text).items()}


def _calls(mentions: Mentions) -> Iterator[tuple[str, Mention]]:
    """Each with its runner."""
    for name, runner in RUNNERS.items():
        command = f"(?:({runner.command})|{runner.loose_command})"
        for code in mentions.code(re.compile(command).search):
            for found in re.finditer(_START + command + _SCRIPT, code.text, re.M):
                yield name, part(code, "command", found[2], found.start(2))

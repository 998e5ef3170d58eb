"""The `review` command: one key settles each drift candidate."""

import sys
from argparse import Namespace
from collections.abc import Collection

import click

from univocal.checks.drift.rules.vocabulary_drift import Evidence
from univocal.cli.commands.decide import Recorder
from univocal.cli.commands.fix import carry_out, summary
from univocal.cli.console import say, say_lines, wants_colour
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.core.findings import Finding
from univocal.core.wording import counted
from univocal.engine.policy import PASSED
from univocal.engine.run import run_checks
from univocal.fix.files import patch
from univocal.fix.plan import make_plan
from univocal.output.escaping import printable
from univocal.output.review import card, choices, diff_lines
from univocal.project.project import Project

_QUIT = "q"


def run(flags: Namespace) -> int:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UnivocalError(
            "review needs a terminal. Without one, 'univocal drift --format report' shows "
            "each candidate with the commands that settle it"
        )
    project = open_project(flags)
    outcome = run_checks(project, ["drift"])
    result = outcome.checks["drift"]
    if result.status != "ran":
        raise UnivocalError(f"nothing was reviewed: {result.message}")
    say_lines(f"{notice.path}:{notice.line}: {notice.message}" for notice in outcome.notices)
    if asked := [(f, f.detail) for f in result.findings if isinstance(f.detail, Evidence)]:
        recorder = Recorder(project.root, project.git)
        try:
            _settle(asked, recorder)
        except KeyboardInterrupt:
            say_lines(["", f"Stopped. {recorder.summary()}"])
            raise
        say_lines(["", recorder.summary()])
    else:
        say_lines(["There is no candidate to review."])
    if result.left_out:
        say_lines([f"{result.left_out} of lower rank were left out; --all shows them."])
    return _offer_fix(open_project(flags))


def _settle(asked: list[tuple[Finding, Evidence]], recorder: Recorder) -> None:
    while (at := len(recorder.answers)) < len(asked):
        say(card(*asked[at], at + 1, len(asked), colour=wants_colour()))
        offered = choices(*asked[at])
        labels = {key: label for key, (label, _) in offered.items()} | {"s": "skip"}
        labels |= ({"u": "undo"} if at else {}) | {_QUIT: "finish"}
        menu = printable("  ".join(f"[{key}] {label}" for key, label in labels.items()))
        while len(recorder.answers) == at:
            if (key := _ask(f"{menu} > ", labels)) == _QUIT:
                return
            try:
                if key == "s":
                    recorder.answers.append(None)
                elif key == "u":
                    say_lines([recorder.undo()])
                else:
                    say_lines(recorder.decide(offered[key][1]))
            except UnivocalError as error:
                say_lines([str(error)])


def _ask(question: str, keys: Collection[str]) -> str:
    say(question)
    try:
        while (key := click.getchar().lower() or _QUIT) not in (*keys, _QUIT):
            pass
    except EOFError:
        key = _QUIT
    say(f"{key}\n")
    return key


def _offer_fix(project: Project) -> int:
    plan = make_plan(project)
    changed = plan.changed
    for file in changed:
        say("\n" + diff_lines(patch(file, ""), colour=wants_colour()))
    say_lines(["", *summary(plan)])
    if not changed:
        return PASSED
    question = f"Apply this to {counted(len(changed), 'file')}? [y] yes  [n] no > "
    if _ask(question, ("y", "n")) == "y":
        return carry_out(project, plan)
    say_lines(["The text is unchanged; 'univocal fix' applies the decisions."])
    return PASSED

"""The `baseline` command."""

import sys
from argparse import Namespace
from collections import Counter

from univocal.checks.rules import run_check
from univocal.cli.console import say, say_lines
from univocal.cli.opening import find_root, open_project
from univocal.core.catalogue import CHECK_OF, CHECKS, CheckName
from univocal.core.errors import UnivocalError
from univocal.core.findings import CheckResult
from univocal.core.wording import counted
from univocal.engine.accepting.baseline import PATH, read_baseline, write_baseline
from univocal.engine.accepting.matching import Entry, entries_of, faults_of, known_faults
from univocal.engine.accepting.sifting import counting, sift
from univocal.engine.repeats import copies_joined
from univocal.output.verdict import tally
from univocal.project.project import Project
from univocal.repo.lock import sole_writer


def run(flags: Namespace) -> None:
    flags.all = flags.no_baseline = True
    with sole_writer(*find_root(flags.root, [])):
        _record(flags, open_project(flags))


def _record(flags: Namespace, project: Project) -> None:
    before = read_baseline(project.tree)
    if flags.prune and before is None:
        raise UnivocalError(f"there is no {PATH} to prune; 'univocal baseline' records one")
    results = {name: run_check(project, name) for name in flags.checks}
    project.cache.save()
    judged = _checks_that_ran(results)
    findings = [f for name in judged for f in counting(sift(project, results[name].findings, {}))]
    faults = [fault for finding in findings for fault in faults_of(project, finding)]
    if flags.prune:
        faults = list(known_faults(project, before or [], faults))
    # What could not be looked at is not known to be mended.
    unseen = [
        entry
        for entry in before or []
        if CHECK_OF.get(entry.key.rule) not in judged
        or not project.unreadable.keys().isdisjoint(entry.key.paths)
    ]
    entries = entries_of(faults) + unseen
    file = project.root / (project.tree.real(PATH) or PATH)
    is_left_out = before is not None and not file.exists()
    write_baseline(project.tree, entries)
    if flags.prune:
        dropped = _size(before or []) - _size(entries)
        say(f"Dropped {counted(dropped, 'mended place')} from {PATH}; {_size(entries)} remain.\n")
    else:
        recorded = tally(Counter(f.severity for f in copies_joined(findings))) or "no findings"
        say(f"Recorded {recorded} in {PATH}. Commit it, and only new findings count.\n")
    if is_left_out:
        say("It lies outside this sparse checkout, so stage it with 'git add --sparse'.\n")


def _checks_that_ran(results: dict[CheckName, CheckResult]) -> list[CheckName]:
    for name, result in results.items():
        if result.status == "error" and CHECKS[name].must_run:
            raise UnivocalError(f"{PATH} was not written. {name}: NOT CHECKED: {result.message}")
        if result.status == "error":
            line = f"{name}: NOT CHECKED, so its entries stay as they were: {result.message}"
            say_lines([line], sys.stderr)
    return [name for name, result in results.items() if result.status != "error"]


def _size(entries: list[Entry]) -> int:
    return sum(len(entry.near) for entry in entries)

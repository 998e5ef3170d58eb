"""Score the installed univocal: list what it got wrong, then print the figures."""

import argparse
import math
import os
from pathlib import Path

from benchmarks.accuracy import drift, kbs, labels, planted, renames
from benchmarks.accuracy.clones import Clones
from benchmarks.accuracy.labels import Figures, Record
from benchmarks.accuracy.runner import Runner
from benchmarks.harness import BenchmarkError, exit_with, positive_number

JOBS = {
    "planted": planted.score,
    "kbs": kbs.score,
    "drift": drift.score,
    "renames": renames.score,
}
_PROGRAM = "python -m benchmarks.accuracy"
_DEFAULT_CLONES = Path(__file__).parents[2] / ".tools" / "clones"


def main(arguments: list[str] | None = None) -> bool:
    options = _parser().parse_args(arguments)
    clones = Clones(options.clones)
    if options.job not in JOBS:
        return _list_commits(clones, fetch=options.job == "fetch")
    problems = (clones.problem(corpus, parent=parent) for corpus, parent in _needs(options.job))
    if missing := dict.fromkeys(filter(None, problems)):
        remedy = f"To get what is missing: {_PROGRAM} fetch --clones {options.clones}"
        raise BenchmarkError("\n".join([*missing, remedy]))
    return _score(options.job, Runner(clones, options.processes, options.verbose))


def _needs(*jobs: str) -> list[tuple[Record, bool]]:
    """Each corpus of the jobs, and whether its parent commit is read too."""
    return [(c, job == "renames") for job in jobs for c in labels.load(job).get("corpus", [])]


def _list_commits(clones: Clones, *, fetch: bool) -> bool:
    present, failures = [], []
    for corpus, parent in _needs(*JOBS):
        if fetch and clones.problem(corpus, parent=parent):
            try:
                clones.fetch(corpus)
            except BenchmarkError as error:
                failures.append(str(error))
        present.append(not clones.problem(corpus, parent=parent))
        print(corpus["commit"], corpus["repo"], "present" if present[-1] else "missing")
    if failures:
        raise BenchmarkError("\n".join(failures))
    return all(present)


def _score(job: str, runner: Runner) -> bool:
    figures = JOBS[job](labels.load(job), runner) | {"misplaced": len(runner.misplaced)}
    for location in runner.misplaced[:10]:
        print("not at its position:", location)
    return _report(figures, labels.load("targets")[job] | {"misplaced": {"max": 0}})


def _report(figures: Figures, targets: Record) -> bool:
    """Print the figures, with the target beside any that misses it. True if none does."""
    missed = {
        name: f" (target {bound.get('min', bound.get('max'))})"
        for name, bound in targets.items()
        if not bound.get("min", 0) <= figures[name] <= bound.get("max", math.inf)
    }
    print(", ".join(f"{name} {value:.3g}{missed.get(name, '')}" for name, value in figures.items()))
    return not missed


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=_PROGRAM, description=__doc__)
    parser.add_argument(
        "job",
        choices=[*JOBS, "list", "fetch"],
        help="what to score; list shows the commits needed, and fetch gets them from GitHub",
    )
    parser.add_argument(
        "--clones",
        type=Path,
        default=_DEFAULT_CLONES,
        metavar="DIR",
        help="holds each clone at OWNER/NAME (default: .tools/clones)",
    )
    parser.add_argument(
        "--processes",
        type=positive_number,
        default=os.cpu_count() or 1,
        metavar="N",
        help="runs at a time (default: one a core)",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="list more of the misses")
    return parser


if __name__ == "__main__":
    exit_with(main)

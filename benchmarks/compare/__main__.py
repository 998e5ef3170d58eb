"""Run two revisions of univocal over a folder of repositories, and list what differs."""

import argparse
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarks.accuracy.labels import Record
from benchmarks.compare.changes import KINDS, finding_changes, run_changes
from benchmarks.compare.results import result_of
from benchmarks.compare.revisions import prepare
from benchmarks.harness import BenchmarkError, exit_with, positive_number

_CHECKOUT = Path(__file__).parents[2]
_TODAY = date(2026, 1, 1)
_COLUMNS = ("old", "new", *KINDS)
_Totals = Counter[tuple[str, str]]


def main(arguments: list[str] | None = None, checkout: Path = _CHECKOUT) -> bool:
    options = _parser().parse_args(arguments)
    repositories = _repositories(options.folder, options.only or ["*"])
    store = (options.store or checkout / ".tools" / "compare").resolve()
    revisions = [prepare(name, checkout, store) for name in (options.old, options.new)]
    flags = ["--today", str(options.today)]
    if options.checks:
        flags += ["--checks", options.checks]
    totals: _Totals = Counter()
    differing, failed = 0, []
    pool = ThreadPoolExecutor(options.processes)
    try:
        runs = {
            repository.name: [
                pool.submit(result_of, r, repository, flags, store) for r in revisions
            ]
            for repository in repositories
        }
        for name, (old, new) in runs.items():
            try:
                lines = _compare(_wait(old, options.old), _wait(new, options.new), totals)
                differing += bool(lines)
            except BenchmarkError as error:
                lines = [str(error)]
                failed.append(name)
            if lines:
                print(f"== {name}", *lines, "", sep="\n", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    _print_totals(totals)
    print(f"{differing} of {len(repositories) - len(failed)} repositories differ.")
    if failed:
        raise BenchmarkError(f"could not compare {', '.join(failed)}")
    return not differing


def _repositories(folder: Path, globs: list[str]) -> list[Path]:
    folders = (p for p in sorted(folder.resolve().iterdir()) if p.is_dir() and p.name[0] != ".")
    found = [path for path in folders if any(fnmatchcase(path.name, glob) for glob in globs)]
    if not found:
        raise BenchmarkError(f"{folder} has no subfolder that matches {' or '.join(globs)}")
    return found


def _wait(run: Future[Record], revision: str) -> Record:
    try:
        return run.result()
    except BenchmarkError as error:
        raise BenchmarkError(f"revision {revision}: {error}") from error


def _compare(old: Record, new: Record, totals: _Totals) -> list[str]:
    """A line for each difference. Adds to `totals`."""
    changes = list(finding_changes(old, new))
    totals.update((finding["rule"], "old") for finding in old["findings"])
    totals.update((finding["rule"], "new") for finding in new["findings"])
    totals.update((change.rule, change.kind) for change in changes)
    return [*run_changes(old, new), *(f"{change.kind}: {change.text}" for change in changes)]


def _print_totals(totals: _Totals) -> None:
    rules = sorted({rule for rule, _ in totals})
    width = max(map(len, ["rule", *rules]))
    print("rule".ljust(width), *(f"{column:>11}" for column in _COLUMNS))
    for rule in rules:
        print(rule.ljust(width), *(f"{totals[rule, column]:>11}" for column in _COLUMNS))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    add = parser.add_argument
    add("old", metavar="OLD", help="a git revision of this checkout")
    add("new", metavar="NEW", help="another, or . for the work tree")
    add("folder", type=Path, metavar="FOLDER", help="each subfolder is a repository")
    add("--checks", metavar="A,B", help="the checks to run (default: all)")
    add("--only", action="append", metavar="GLOB", help="the subfolders to read; repeatable")
    add(
        "--today",
        type=date.fromisoformat,
        default=_TODAY,
        metavar="YYYY-MM-DD",
        help=f"the date to judge staleness by (default: {_TODAY})",
    )
    add(
        "--store",
        type=Path,
        metavar="DIR",
        help="keeps the environments and results (default: .tools/compare)",
    )
    add(
        "--processes",
        type=positive_number,
        default=1,
        metavar="N",
        help="runs at a time (default: 1)",
    )
    return parser


if __name__ == "__main__":
    exit_with(main)

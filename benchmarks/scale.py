"""Time a cold check of much Markdown, and of a large knowledge base, against a tenth of each."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import generated_kb
from benchmarks.folders import copy, describe, markdown_in
from benchmarks.harness import BenchmarkError, commit_all, exit_with, positive_number
from benchmarks.timing import cold_check, compare, in_turn

_KB_FILES = 1000


def joined_folders(folders: list[Path], scratch: Path, runs: int) -> bool:
    whole, tenth = scratch / "joined", scratch / "joined-tenth"
    for number, folder in enumerate(folders):
        copy(folder, markdown_in(folder), whole / f"part-{number}")
    # Every tenth file by size, so that it is a tenth of the text too.
    by_size = sorted(markdown_in(whole), key=lambda name: (whole / name).stat().st_size)
    if len(by_size) < 10:
        raise BenchmarkError("the folders must hold at least 10 Markdown files")
    copy(whole, by_size[5::10], tenth)
    return against_a_tenth("the folders, joined", whole, tenth, runs)


def large_kb(scratch: Path, runs: int) -> bool:
    whole, tenth = scratch / "kb", scratch / "kb-tenth"
    generated_kb.write(whole, _KB_FILES)
    generated_kb.write(tenth, _KB_FILES // 10)
    return against_a_tenth("a generated knowledge base", whole, tenth, runs)


def against_a_tenth(title: str, whole: Path, tenth: Path, runs: int) -> bool:
    commit_all(whole)
    commit_all(tenth)
    cold_check(tenth)  # Untimed: this compiles the bytecode.
    large, small = in_turn(runs, lambda: cold_check(whole), lambda: cold_check(tenth))
    return compare(title, {describe(whole): large, describe(tenth): small}, cpu=12, memory=10)


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", help="with none, only the generated KB")
    parser.add_argument("--runs", type=positive_number, default=3, help="of each size (default: 3)")
    options = parser.parse_args()
    print(f"check, cold; the median of {options.runs} runs")
    with tempfile.TemporaryDirectory() as scratch:
        joined = not options.folders or joined_folders(options.folders, Path(scratch), options.runs)
        return large_kb(Path(scratch), options.runs) and joined


if __name__ == "__main__":
    exit_with(main)

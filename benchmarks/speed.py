"""Time univocal beside Vale's built-in style, on a copy of a folder of Markdown."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks.folders import copy, describe, files_in, markdown_in
from benchmarks.harness import BenchmarkError, commit_all, exit_with, positive_number, program
from benchmarks.timing import Usage, check, cold_check, compare, in_turn, measure

_VALE_CONFIG = "MinAlertLevel = suggestion\n[*.{md,markdown}]\nBasedOnStyles = Vale\n"
# A hook is over in milliseconds, so its median needs more runs.
_HOOK_RUNS_FACTOR = 4


@dataclass(frozen=True)
class Bench:
    root: Path
    cache: Path
    vale_config: Path
    runs: int

    def vale(self, *names: str) -> Usage:
        flags = ["--no-global", "--no-exit", "--config", str(self.vale_config), "--output", "line"]
        return measure([program("vale"), *flags, *(f"./{name}" for name in names)], self.root)


def whole_folder(bench: Bench) -> bool:
    names = markdown_in(bench.root)
    ours, vale = in_turn(bench.runs, lambda: cold_check(bench.root), lambda: bench.vale(*names))
    return compare("check, cold", {"univocal": ours, "Vale": vale}, cpu=0.25, memory=0.75)


def edited_file(bench: Bench, name: str) -> bool:
    path, edits = bench.root / name, count(1)
    original = path.read_bytes()

    def edit_and_check() -> Usage:
        path.write_bytes(original + b"\nThe importer keeps %d copies of each file.\n" % next(edits))
        return check(bench.root, bench.cache, f"./{name}")

    ours, vale = in_turn(bench.runs, edit_and_check, lambda: bench.vale(name))
    path.write_bytes(original)
    return compare(f"check {name} after an edit, warm", {"univocal": ours, "Vale": vale}, cpu=1)


def idle_hook(bench: Bench) -> bool:
    hook, bare = [program("univocal-audit")], [sys.executable, "-c", "pass"]
    ours, python = in_turn(
        bench.runs * _HOOK_RUNS_FACTOR,
        lambda: measure(hook, bench.root, bench.cache),
        lambda: measure(bare, bench.root),
    )
    return compare("a hook with nothing to do", {"univocal-audit": ours, "Python": python}, cpu=6)


def file_to_edit(folder: Path, chosen: Path | None) -> str:
    names = markdown_in(folder)
    wanted = chosen.as_posix() if chosen else "README.md"
    if wanted not in names:
        raise BenchmarkError(f"{folder} has no Markdown file {wanted}: name one with --file")
    return wanted


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--file", type=Path, help="the file to edit (default: README.md)")
    parser.add_argument("--runs", type=positive_number, default=5, help="of each tool (default: 5)")
    options = parser.parse_args()
    name = file_to_edit(options.folder, options.file)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        bench = Bench(folder / "repo", folder / "cache", folder / "vale.ini", options.runs)
        bench.vale_config.write_text(_VALE_CONFIG)
        copy(options.folder, files_in(options.folder), bench.root)
        commit_all(bench.root)
        # Untimed: these compile the bytecode, fill the warm cache and load both programs.
        bench.vale(name)
        check(bench.root, bench.cache)
        print(f"{describe(bench.root)}; the median of {bench.runs} runs")
        return all([whole_folder(bench), edited_file(bench, name), idle_hook(bench)])


if __name__ == "__main__":
    exit_with(main)

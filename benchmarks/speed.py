"""Time univocal beside Vale's built-in style, on a copy of a folder of Markdown."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from benchmarks.editor import editor
from benchmarks.folders import copy, describe, files_in, markdown_in
from benchmarks.harness import BenchmarkError, commit_all, exit_with, git, positive_number, program
from benchmarks.timing import Usage, check, cold_check, compare, in_turn, measure

_VALE_CONFIG = "MinAlertLevel = suggestion\n[*.{md,markdown}]\nBasedOnStyles = Vale\n"
_EDIT = b"\nThe importer keeps %d copies of each file.\n"
_SOURCE = """import os

LIMIT_N = int(os.getenv("LIMIT_N", "20"))


@app.get("/parts/pN")
def part():
    return LIMIT_N
"""
_FACTS = {
    "package.json": '{"scripts": {"build": "tsc"}, "dependencies": {"react": "^19.0.0"}}',
    "README.md": """# Parts

It needs React 19. Run `npm run build`, and see `src/part0/unit1.py`.

Set the environment variable `LIMIT_1` (default: 20), then call `GET /parts/p1` or `GET /parts/p2`.
""",
}
_TABLE_BYTES = 9_500_000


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
    return compare("check, cold", {"univocal": ours, "Vale": vale}, cpu=0.25)


@contextmanager
def editing(bench: Bench, name: str, *, in_hooks: bool = False) -> Iterator[Callable[[], Usage]]:
    """Yields the work of making a new edit to the file, and checking it."""
    path, edits = bench.root / name, count(1)
    original = path.read_bytes()

    def edit_and_check() -> Usage:
        path.write_bytes(original + _EDIT % next(edits))
        if in_hooks:
            git(bench.root, "add", "--", name)
            return both_hooks(bench, f"./{name}")
        return check(bench.root, bench.cache, f"./{name}")

    edit_and_check()
    yield edit_and_check
    git(bench.root, "reset", "--hard")


def both_hooks(bench: Bench, *files: str) -> Usage:
    commands = ([program(hook), *files] for hook in ("univocal-drift", "univocal-audit"))
    drift, audit = (measure(command, bench.root, bench.cache) for command in commands)
    return Usage(drift.cpu + audit.cpu, drift.wall + audit.wall, max(drift.memory, audit.memory))


def edited_file(bench: Bench, name: str, target: float, *, in_hooks: bool = False) -> bool:
    with editing(bench, name, in_hooks=in_hooks) as work:
        ours, vale = in_turn(bench.runs, work, lambda: bench.vale(name))
    title = f"{'two hooks on' if in_hooks else 'check'} {name} after an edit"
    return compare(title, {"univocal": ours, "Vale": vale}, cpu=target)


def among_more_files(bench: Bench, name: str, others: list[Path]) -> bool:
    large = replace(bench, root=bench.root.with_name("large"))
    copy(bench.root, files_in(bench.root), large.root)
    for number, folder in enumerate(others):
        copy(
            folder,
            (n for n in files_in(folder) if n.endswith(".md")),
            large.root / f"more/{number}",
        )
    commit_all(large.root)
    with (
        editing(large, name, in_hooks=True) as in_large,
        editing(bench, name, in_hooks=True) as in_small,
    ):
        many, few = in_turn(bench.runs, in_large, in_small)
    rows = {describe(large.root): many, describe(bench.root): few}
    return compare(f"two hooks on {name} after an edit, among more files", rows, cpu=2)


def among_more_sources(bench: Bench) -> bool:
    """The README has a fact of each kind, so that each must look at the source."""
    benches = [replace(bench, root=bench.root.with_name(f"code{size}")) for size in (10_000, 1000)]
    for own, size in zip(benches, (10_000, 1000), strict=True):
        files = {f"src/part{n // 50}/unit{n}.py": _SOURCE.replace("N", str(n)) for n in range(size)}
        for name, text in (files | _FACTS).items():
            (own.root / name).parent.mkdir(parents=True, exist_ok=True)
            (own.root / name).write_text(text)
        commit_all(own.root)
    with (
        editing(benches[0], "README.md", in_hooks=True) as in_large,
        editing(benches[1], "README.md", in_hooks=True) as in_small,
    ):
        many, few = in_turn(bench.runs, in_large, in_small)
    rows = {"10,000 source files": many, "1,000 source files": few}
    return compare("two hooks on README.md after an edit, among more source", rows, cpu=2)


def commit_of_code(bench: Bench, name: str) -> bool:
    """It renames a function, so the drift hook has a name to search for."""
    code = bench.root / "speed_sample.py"
    code.write_text("def count_the_imports():\n    return 1\n")
    git(bench.root, "add", code.name)
    git(bench.root, "-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-m", "Add")
    code.write_text("def count_all_imports():\n    return 2\n")
    git(bench.root, "add", code.name)
    ours, vale = in_turn(bench.runs, lambda: both_hooks(bench), lambda: bench.vale(name))
    git(bench.root, "reset", "--hard")
    return compare("two hooks on a commit of code", {"univocal": ours, "Vale": vale}, cpu=0.3)


def in_the_editor(bench: Bench, name: str) -> bool:
    text, edits = (bench.root / name).read_bytes(), count(1)
    with editor(bench.root, bench.cache, name, text) as change:
        ours, vale = in_turn(
            bench.runs, lambda: change(text + _EDIT % next(edits)), lambda: bench.vale(name)
        )
    rows = {"univocal": ours, "Vale": vale}
    return compare(f"the editor, from an edit of {name} to its diagnostics", rows, cpu=0.25)


def huge_table(bench: Bench) -> bool:
    root, row = bench.root.with_name("table"), "| berth %07d | holds a ship | 12 m |\n"
    (root / "kb").mkdir(parents=True)
    with (root / "kb/berths.md").open("w") as file:
        file.write("| name | use | length |\n|---|---|---|\n")
        file.writelines(row % number for number in range(_TABLE_BYTES // len(row % 0)))
    used = measure([program("univocal"), "check"], root, bench.cache, exit_code=2)
    print(f"\na table of 9.5 MB is refused: {used.cpu:.2f} s, {used.memory:.0f} MB")
    return not used.memory > 500


def known_file(folder: Path, chosen: Path) -> str:
    if chosen.as_posix() not in markdown_in(folder):
        raise BenchmarkError(f"{folder} has no Markdown file {chosen}")
    return chosen.as_posix()


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--file", type=Path, default=Path("README.md"), help="the file to edit (README.md)")
    add("--spec", type=Path, help="also edit this file, which the audit reads")
    add("--editor", action="store_true", help="also edit the spec in the editor server")
    add("--more", type=Path, nargs="+", metavar="FOLDER", help="also add their Markdown")
    add("--runs", type=positive_number, default=5, help="of each tool (default: 5)")
    options = parser.parse_args()
    name = known_file(options.folder, options.file)
    spec = options.spec and known_file(options.folder, options.spec)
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
        met = [whole_folder(bench), edited_file(bench, name, 0.9)]
        met += [edited_file(bench, name, 0.6, in_hooks=True)]
        met += [edited_file(bench, spec, 0.8, in_hooks=True)] if spec else []
        met += [in_the_editor(bench, spec)] if spec and options.editor else []
        met += [among_more_files(bench, name, options.more)] if options.more else []
        met += [among_more_sources(bench)] if options.more else []
        return all([*met, commit_of_code(bench, name), huge_table(bench)])


if __name__ == "__main__":
    exit_with(main)

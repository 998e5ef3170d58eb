"""Change one figure at a time, and see whether the drift hook names a line that repeats it."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.harness import BenchmarkError, exit_with, git, program
from benchmarks.replay.history import find_clone, hook_findings
from benchmarks.replay.tables import Row, read_table, write_table

_COLUMNS = ("repository", "commit", "path", "line", "column", "old", "new", "others")


def names_another(root: Path, cache: Path, row: Row) -> bool:
    git(root, "reset", "-q", "--hard", row["commit"])
    file, line, start = root / row["path"], int(row["line"]) - 1, int(row["column"]) - 1
    lines = file.read_bytes().decode(errors="surrogateescape").split("\n")
    if not lines[line].startswith(row["old"], start):
        raise BenchmarkError(f"{row['old']} is not at {row['path']}:{row['line']}:{row['column']}")
    lines[line] = lines[line][:start] + lines[line][start:].replace(row["old"], row["new"], 1)
    file.write_bytes("\n".join(lines).encode(errors="surrogateescape"))
    git(root, "add", "--update")
    findings = hook_findings(root, cache, [program("univocal-drift")], [f"./{row['path']}"])
    stale = (at for own in findings if own["rule"] == "stale-reference" for at in own["locations"])
    return any(f"{at['path']}:{at['line']}" in row["others"].split(";") for at in stale)


def main() -> bool:
    parser = argparse.ArgumentParser("python -m benchmarks.changed_figures", description=__doc__)
    parser.add_argument("table", type=Path, metavar="TABLE", help="the edits; it is rewritten")
    parser.add_argument("--clones", type=Path, required=True, metavar="DIR")
    options = parser.parse_args()
    rows, named = read_table(options.table, _COLUMNS), []
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            if not (root := Path(scratch, row["repository"])).exists():
                clone = find_clone(options.clones, row["repository"])
                git(
                    Path(scratch), "clone", "-q", "--no-checkout", "--shared", str(clone), str(root)
                )
            named.append(names_another(root, Path(scratch, "cache"), row))
    marked = ([*row.values(), "yes" if own else "no"] for row, own in zip(rows, named, strict=True))
    write_table(options.table, (*_COLUMNS, "named"), marked)
    print(f"The hook named a forgotten line for {sum(named)} of {len(rows)} figures.")
    return True


if __name__ == "__main__":
    exit_with(main)

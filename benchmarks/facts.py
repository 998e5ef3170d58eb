"""List what the audit says of docs against code in some repositories, for a judge to read."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import BenchmarkError, environment, exit_with, git, program
from benchmarks.replay.tables import write_table

_RULES = ("dead-reference", "fact-mismatch", "broken-link")
_COLUMNS = ("id", "repository", "commit", "path", "line", "kind", "verdict")
_QUOTED_PLACES = 4


def warnings(root: Path) -> list[dict[str, Any]]:
    command = [program("univocal"), "audit", "--no-report", "--all", "--format", "json"]
    with tempfile.TemporaryDirectory() as cache:
        done = subprocess.run(command, cwd=root, env=environment(Path(cache)), capture_output=True)
    if not done.stdout:
        raise BenchmarkError(f"{root}: {done.stderr.decode(errors='replace')}")
    result = json.loads(done.stdout)
    if result["checks"]["audit"]["status"] == "error":
        print(f"{root.name}: {result['checks']['audit']['message']}")
    return [f for f in result["findings"] if f["rule"] in _RULES and f["severity"] != "info"]


def entry(number: int, root: Path, finding: dict[str, Any]) -> Iterator[str]:
    yield f"== {number}: {root.name}: {finding['message']}. {finding['recommendation']}"
    places = finding["locations"]
    for at in places if len(places) <= _QUOTED_PLACES else [*places[:3], places[-1]]:
        lines = (root / at["path"]).read_text(encoding="utf-8-sig", errors="replace").split("\n")
        start = max(0, at["column"] - 150)
        yield f"  {at['path']}:{at['line']}: {lines[at['line'] - 1][start : start + 300].strip()}"


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.facts", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder outside this repository")
    parser.add_argument("roots", type=Path, nargs="+", metavar="OWNER+NAME", help="a work tree")
    options = parser.parse_args()
    rows: list[tuple[object, ...]] = []
    sheet: list[str] = []
    for root in options.roots:
        name, commit = root.name.replace("+", "/"), git(root, "rev-parse", "HEAD").decode().strip()
        for finding in warnings(root):
            at, number = finding["locations"][0], len(rows) + 1
            kind = "link" if finding["rule"] == "broken-link" else finding["data"]["kind"]
            rows.append((number, name, commit, at["path"], at["line"], kind, ""))
            sheet += entry(number, root, finding)
    options.out.mkdir(parents=True, exist_ok=True)
    write_table(options.out / "facts.tsv", _COLUMNS, rows)
    (options.out / "sheet.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    print(f"{len(rows)} warnings in {len(options.roots)} repositories")
    return True


if __name__ == "__main__":
    exit_with(main)

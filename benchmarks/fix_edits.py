"""List the edits that `fix` makes once every confident drift candidate is accepted.

    python -m benchmarks.fix_edits OUTPUT_FOLDER REPOSITORY...

Each repository is copied, so the given one is only read. `edits.tsv` has the place and mode of each
edit, and holds no text of the repository. `sheet.tsv` quotes each edit for a judge, without its
mode. A line that is repeated with the same edit is listed once.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from univocal.english.inflection import in_one_form

_CHANGE = re.compile(r'^(.+?):(\d+):(\d+): "(.*)" -> "(.*)"$', re.M)
_CONTEXT = 110

Edit = tuple[str, str, str, str, str]
"""Path, line, column, old text and new text."""


def univocal(root: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "univocal", *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)
    if done.returncode > 1:
        print(f"{root.name}: {' '.join(arguments)}: {done.stderr.strip()}", file=sys.stderr)
    return done.stdout


def accept_candidates(root: Path) -> None:
    """As the key 1 does in `univocal review`."""
    report = json.loads(univocal(root, "drift", "--all", "--format", "json"))
    for found in (finding.get("data") or {} for finding in report["findings"]):
        if found.get("confidence") not in ("high", "medium") or "terms" not in found:
            continue
        if "variety" in found:
            univocal(root, "prefer", "--spelling", found["variety"])
            continue
        new = found["suggested_canonical"]
        terms = [new, *(term for term in found["terms"] if term != new)]
        univocal(root, "prefer", "--", *(terms if found["kind"] == "case" else in_one_form(terms)))


def planned(root: Path, *flags: str) -> list[Edit]:
    return _CHANGE.findall(univocal(root, "fix", "--check", *flags))


def edits(root: Path) -> Iterator[tuple[Edit, str, str]]:
    """Each with its mode and its context."""
    moved_paths = set(planned(root))  # These follow from no candidate.
    accept_candidates(root)
    safe, seen = set(planned(root)), set()
    for edit in planned(root, "--unsafe"):
        path, line, column, old, new = edit
        lines = (root / path).read_text(encoding="utf-8-sig", errors="replace").split("\n")
        text, start = lines[int(line) - 1], int(column) - 1
        before, after = text[:start].lstrip(), text[start + len(old) :].rstrip()
        if edit not in moved_paths and (before, old, after) not in seen:
            seen.add((before, old, after))
            context = f"{before[-_CONTEXT:]}⟦{old} → {new}⟧{after[:_CONTEXT]}"
            yield edit, "default" if edit in safe else "unsafe", " ".join(context.split())


def main(output: Path, repositories: list[Path]) -> None:
    places = [["repository", "commit", "path", "line", "column", "mode"]]
    sheet = [["repository", "path", "line", "column", "context", "verdict"]]
    for source in repositories:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder, source.name)
            shutil.copytree(source, root, symlinks=True)
            head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=root, text=True)
            for edit, mode, context in edits(root):
                places.append([source.name, head.strip(), *edit[:3], mode])
                sheet.append([source.name, *edit[:3], context, ""])
    output.mkdir(parents=True, exist_ok=True)
    for name, rows in (("edits.tsv", places), ("sheet.tsv", sheet)):
        with (output / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]])

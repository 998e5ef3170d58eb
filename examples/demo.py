"""Runs the three checks on a copy of parcel-lockers/, offline.

Usage: python demo.py [UNIVOCAL], where UNIVOCAL is the command to show (default: univocal).
Exits 0 only when it saw advice, a warning and a block, and then saw the block lift.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

EXAMPLE = Path(__file__).parent / "parcel-lockers"


class Scene(NamedTuple):
    title: str
    check: str
    """With the paths to name."""
    exit_code: int
    finding: tuple[str, str] | None
    """The severity and rule that the check must report; None when it must report nothing."""
    edit: tuple[str, str, str] | None = None
    """A file, some of its text, and what replaces that before the check runs."""


SCENES = (
    Scene("The README against the code", "audit README.md", 0, ("warning", "fact-mismatch")),
    Scene("Advice: one thing has two names", "drift", 0, ("advisory", "vocabulary-drift")),
    Scene("A warning: the upstream has this word", "vocab", 0, ("warning", "duplicate-entry")),
    Scene(
        "A block: the plan disagrees with the spec", "audit specs", 1, ("critical", "contradiction")
    ),
    Scene(
        "With 48 changed to 72, the block lifts",
        "audit specs",
        0,
        None,
        edit=("specs/001-pickup/plan.md", "48 hours", "72 hours"),
    ),
)


def main(command: str = "univocal") -> int:
    univocal = shutil.which(command)
    if univocal is None:
        sys.exit(f"demo: {command}: no such command")
    with tempfile.TemporaryDirectory(prefix="univocal-demo-") as folder:
        project = Path(shutil.copytree(EXAMPLE, Path(folder, EXAMPLE.name)))
        # Under a git hook, the GIT_ variables would aim these commands at the caller's repository.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
        environment["UNIVOCAL_CACHE_DIR"] = str(Path(folder, "cache"))
        for git in (["git", "init", "--quiet"], ["git", "add", "--force", "."]):
            subprocess.run(git, cwd=project, env=environment, check=True)
        missed = [s for s in SCENES if not play(s, os.path.abspath(univocal), project, environment)]
    for scene in missed:
        print(f"demo: did not see what it should: {scene.title}", file=sys.stderr)
    if not missed:
        print("\nThe demo saw advice, a warning and a block.")
    return 1 if missed else 0


def play(scene: Scene, univocal: str, project: Path, environment: dict[str, str]) -> bool:
    """Show the scene, and tell whether it went as scripted."""
    if scene.edit:
        name, old, new = scene.edit
        file = project / name
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    print(f"\n# {scene.title}\n$ univocal {scene.check}", flush=True)
    command = [univocal, *scene.check.split()]
    shown = subprocess.run(command, cwd=project, env=environment)
    print(f"(exit code {shown.returncode})", flush=True)
    if shown.returncode != scene.exit_code:
        return False
    command += ["--format", "json"]
    again = subprocess.run(command, cwd=project, env=environment, stdout=subprocess.PIPE)
    result = json.loads(again.stdout)
    found = {(finding["severity"], finding["rule"]) for finding in result["findings"]}
    as_scripted = scene.finding in found if scene.finding else not found
    return result["checks"][command[1]]["status"] == "ran" and as_scripted


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))

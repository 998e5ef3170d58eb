"""A revision of univocal, ready to run: its source, and a Python with its own dependencies."""

import contextlib
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.folders import files_in
from benchmarks.harness import BenchmarkError, git

_PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"


class Revision(NamedTuple):
    key: str
    """Equal for two revisions with the same source and dependencies."""
    command: list[str]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def prepare(name: str, checkout: Path, store: Path) -> Revision:
    """`name` is a revision of `checkout`, or `.` for its work tree."""
    files = _work_tree(checkout) if name == "." else _committed(checkout, name)
    try:
        project = tomllib.loads(files.pop("pyproject.toml").decode())["project"]
        module, function = project["scripts"]["univocal"].split(":")
    except (KeyError, ValueError) as error:
        raise BenchmarkError(f"{name} has no pyproject.toml with a univocal script") from error
    python = _python_with(sorted(project.get("dependencies", [])), store)
    contents = sorted((path, hashlib.sha256(data).hexdigest()) for path, data in files.items())
    key = digest(contents, python.relative_to(store).as_posix(), module, function)
    # A copy, so that edits to the work tree cannot reach a run that has started.
    source = store / "sources" / key
    if not source.exists():
        with _building(source) as folder:
            for path, data in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
    start = (
        f"import sys; sys.path.insert(0, {str(source / 'src')!r}); "
        f"from {module} import {function}; sys.exit({function}())"
    )
    # -I keeps PYTHONPATH and the checked repository's own modules out.
    return Revision(key, [str(python), "-I", "-c", start])


def _work_tree(checkout: Path) -> dict[str, bytes]:
    names = [f"src/{name}" for name in files_in(checkout / "src") if "__pycache__" not in name]
    return {name: (checkout / name).read_bytes() for name in [*names, "pyproject.toml"]}


def _committed(checkout: Path, name: str) -> dict[str, bytes]:
    data = git(checkout, "archive", "--format=zip", name, "--", "src", "pyproject.toml")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}


def _python_with(dependencies: list[str], store: Path) -> Path:
    """Revisions that declare the same dependencies share a virtual environment."""
    home = store / "environments" / digest(sys.version, dependencies)
    if not home.exists():
        print(f"Installing dependencies in {home}", file=sys.stderr)
        with _building(home) as folder:
            _set_up("venv", "--without-pip", str(folder))
            if dependencies:
                _set_up("pip", "--python", str(folder / _PYTHON), "install", "-q", *dependencies)
    return home / _PYTHON


def _set_up(module: str, *arguments: str) -> None:
    command = [sys.executable, "-I", "-m", module, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise BenchmarkError(f"{module} failed: {done.stderr.strip()}")


@contextlib.contextmanager
def _building(target: Path) -> Iterator[Path]:
    """The folder appears whole or not at all, even when two runs build it at once."""
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=target.parent))
    try:
        yield folder
        try:
            folder.rename(target)
        except OSError:
            if not target.exists():
                raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)

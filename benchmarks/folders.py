"""Copies of the user's folders, so that a benchmark never writes to the originals."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from benchmarks.harness import BenchmarkError


def files_in(folder: Path) -> list[str]:
    """Sorted relative paths. Symlinks are left out: Vale stops at a dangling one."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
        found += [Path(parent, name) for name in names if name != ".git"]
    regular = (path for path in found if path.is_file() and not path.is_symlink())
    return sorted(path.relative_to(folder).as_posix() for path in regular)


def markdown_in(folder: Path) -> list[str]:
    names = [name for name in files_in(folder) if name.endswith((".md", ".markdown"))]
    if not names:
        raise BenchmarkError(f"{folder} is not a folder with Markdown")
    return names


def copy(source: Path, names: Iterable[str], target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


def describe(folder: Path) -> str:
    names = markdown_in(folder)
    size = sum((folder / name).stat().st_size for name in names)
    return f"{len(names):,} files, {size / 1e6:.2f} MB"

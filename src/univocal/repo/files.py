"""Writing files so that a reader never sees half of one."""

import os
import stat
from pathlib import Path

from univocal.core.errors import UnivocalError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, keeping its mode and creating its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".univocal-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content)
        if path.exists():
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def resolve_inside(root: Path, name: str) -> Path | None:
    """Where `name` really is, or None when a symlink or `..` leads out of `root`.

    Git's own folder counts as outside: it holds credentials, and hooks that git runs.
    """
    real = Path(os.path.realpath(root / name))
    if not real.is_relative_to(root):
        return None
    return None if ".git" in map(str.lower, real.parts[len(root.parts) :]) else real


def is_plain_folder(path: str) -> bool:
    """False for a symlink, and for a Windows junction."""
    status = os.lstat(path)
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


def write_inside(root: Path, name: str, content: bytes) -> None:
    path = resolve_inside(root, name)
    if path is None:
        raise UnivocalError(f"{name}: not written, because it leads outside the repository")
    try:
        write_atomically(path, content)
    except OSError as error:
        raise UnivocalError(f"{name}: cannot be written: {error.strerror}") from error

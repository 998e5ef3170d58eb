"""Writing files so that a reader never sees half of one."""

import os
from pathlib import Path

from univocal.core.errors import UnivocalError, UnreadableError, explaining
from univocal.repo.git import find_repository
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

LEADS_OUTSIDE = "it is a symlink that leads outside the repository"


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, keeping its owner, mode and ACL, and creating its folder.

    Only root can give a file away, so someone else's is overwritten in place, if that is allowed.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".univocal-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            keeps_owner = not path.exists() or _copy_attributes(path, temporary)
            file.write(content)
        os.utime(temporary)
        if keeps_owner or not os.access(path, os.W_OK):
            temporary.replace(path)
            return
    finally:
        temporary.unlink(missing_ok=True)
    # The temporary file has shown that there is room.
    with path.open("r+b") as original:
        original.write(content)
        original.truncate()


def _copy_attributes(source: Path, target: Path) -> bool:
    """Whether the owner and the group could be copied too."""
    import shutil

    shutil.copystat(source, target)
    wanted, got = source.stat(), target.stat()
    if (wanted.st_uid, wanted.st_gid) != (got.st_uid, got.st_gid):
        try:
            shutil.chown(target, wanted.st_uid, wanted.st_gid)
        except OSError:
            return False
    return True


def resolve_inside(root: Path, name: str) -> Path | None:
    """Where `name` really is, or None when a symlink or `..` leads out of `root`.

    Git's own folder counts as outside: it holds credentials, and hooks that git runs.
    """
    real = Path(os.path.realpath(root / name))
    if not real.is_relative_to(root):
        return None
    return None if ".git" in map(str.lower, real.parts[len(root.parts) :]) else real


def real_name(root: Path, name: str) -> str:
    """Where `name` leads. Raises UnreadableError if the file is off limits under its real name.

    A symlink can come with any branch, so it must not choose which local file is read or written.
    """
    path = resolve_inside(root, name)
    if path is None:
        raise UnreadableError(LEADS_OUTSIDE)
    real = path.relative_to(root).as_posix()
    git = None if real == name else find_repository(str(root), as_root=True)
    if git and git.may_ignore(real):
        raise UnreadableError(f"it is a symlink to {real}, which git ignores")
    if real != name and _kind(real) != _kind(name):
        raise UnreadableError(f"it is a symlink to {real}, which is another kind of file")
    return real


def _kind(name: str) -> str:
    suffix = os.path.splitext(name)[1].lower()
    return ".md" if suffix in MARKDOWN_SUFFIXES else suffix.replace(".yml", ".yaml")


def write_inside(root: Path, name: str, content: bytes) -> None:
    try:
        with explaining(OSError, f"{name}: cannot be written"):
            write_atomically(root / real_name(root, name), content)
    except UnreadableError as error:
        raise UnivocalError(f"{name}: not written, because {error}") from error

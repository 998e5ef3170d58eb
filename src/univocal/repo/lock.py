"""One writer at a time, so that no stored file loses an update."""

from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock, Timeout

from univocal.core.digest import digest
from univocal.core.errors import UnivocalError, explaining
from univocal.repo.git import Git

_MOST_SECONDS = 300


def sole_writer(root: Path, git: Git | None) -> AbstractContextManager[object]:
    """Hold this from reading a stored file until it is written back."""
    folder = git and git.ask("rev-parse", "--absolute-git-dir")
    name = "univocal.lock" if folder else f"univocal-{digest(bytes(root)).hex()}.lock"
    lock = FileLock(Path(folder or gettempdir(), name), _MOST_SECONDS)
    with explaining(OSError, f"nothing was written: {lock.lock_file} cannot be locked"):
        try:
            return lock.acquire()
        except Timeout as error:
            raise UnivocalError("nothing was written: another univocal is still writing") from error

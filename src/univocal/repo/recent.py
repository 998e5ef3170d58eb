"""Reading recent commits. Each is read once, and what was found in it is cached."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from univocal.repo.cache import Cache
from univocal.repo.git import Git
from univocal.repo.history import commits_with_parents

T = TypeVar("T")

_BATCH = 50
_MOST_BYTES = 4_000_000


def recent_commits(
    git: Git,
    cache: Cache,
    kind: str,
    read: Callable[[list[str]], Mapping[str, tuple[int, T]]],
    start: str,
    most: int,
) -> Iterator[tuple[str, T]]:
    """Each of the last commits with its record, newest first. Raises GitError.

    `read` gives the size of the patch and a record of plain data, for the commits that have one.
    """
    # With its parent, because a shallow clone's boundary commit gains one when it is deepened.
    names, kind, size = commits_with_parents(git, start, most), f"{kind} {git.prefix}", 0
    for at in range(0, len(names), _BATCH):
        batch = {name.partition(" ")[0]: name.encode() for name in names[at : at + _BATCH]}
        stored = {commit: cache.get(kind, name) for commit, name in batch.items()}
        unread = [commit for commit in batch if stored[commit] is None]
        found = read(unread) if unread else {}
        for commit in unread:
            stored[commit] = found.get(commit, ())
            cache.keep(kind, batch[commit], stored[commit])
        for commit, record in stored.items():
            if record:
                yield commit, record[1]
                if (size := size + record[0]) > _MOST_BYTES:
                    return

"""The facts of many files. They are kept between runs, so only a changed file is read again."""

from collections.abc import Callable, Iterable
from typing import Any

from univocal.core.errors import UnreadableError
from univocal.core.findings import Notice
from univocal.facts.model import Fact
from univocal.project.project import Project


class Index:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.unparsed: dict[str, str] = {}
        """The files whose facts are not known, each with the cause."""

    def facts(
        self, name: str, paths: list[str], read: Callable[[str], Iterable[Fact]]
    ) -> list[Fact]:
        """`read` may depend only on the path and its content. It can raise ValueError."""
        tree, cache = self._project.tree, self._project.cache
        key = f"facts {name} {tree.root}"
        stored: dict[str, tuple[Any, Any]] = cache.get(key) or {}
        current = {}
        for path in paths:
            version, known = tree.blob_id(path) or tree.content_id(path), stored.get(path)
            current[path] = (
                known if known and known[0] == version else (version, _plain(read, path))
            )
        # The past is read beside the present, and must not take its place.
        if current != stored and self._project.options.change:
            cache.put(key, current)
        self.unparsed |= {path: own for path, (_, own) in current.items() if isinstance(own, str)}
        return [
            Fact._make(f) for _, own in current.values() if not isinstance(own, str) for f in own
        ]

    def notices(self) -> list[Notice]:
        return [
            Notice(path, 1, f"not checked: what the docs say of this file; {why}")
            for path, why in self.unparsed.items()
        ]


def _plain(read: Callable[[str], Iterable[Fact]], path: str) -> list[tuple[Any, ...]] | str:
    try:
        return list(map(tuple, read(path)))
    except (ValueError, RecursionError, UnreadableError) as error:
        return str(error)

"""The facts of many files. They are kept between runs, so only a changed file is read again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from univocal.core.errors import UnreadableError
from univocal.core.findings import Notice
from univocal.facts.model import Fact
from univocal.project.project import Project

T = TypeVar("T")


class Index:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._stored: dict[str, dict[str, tuple[Any, Any]]] = {}
        self.unparsed: dict[str, str] = {}
        """The files whose facts are not known, each with the cause."""

    def facts(
        self, name: str, paths: list[str], read: Callable[[str], Iterable[Fact]]
    ) -> list[Fact]:
        """`read` may depend only on the path and its content. It can raise ValueError."""
        current = self.kept(name, paths, partial(_plain, read))
        self.unparsed |= {path: own for path, own in current.items() if isinstance(own, str)}
        return [Fact._make(f) for own in current.values() if not isinstance(own, str) for f in own]

    def kept(self, name: str, paths: list[str], derive: Callable[[str], T]) -> dict[str, T]:
        """The plain data that `derive` makes of each file."""
        tree, cache = self._project.tree, self._project.cache
        key, fresh = f"facts {name} {tree.root}", {}
        if key not in self._stored:
            self._stored[key] = cache.get(key) or {}
        stored = self._stored[key]
        for path in paths:
            version, known = tree.blob_id(path) or tree.content_id(path), stored.get(path)
            if not known or known[0] != version:
                fresh[path] = version, derive(path)
        stored.update(fresh)
        # The past is read beside the present, and must not take its place.
        if fresh and self._project.options.change:
            cache.keep(key, b"", {path: own for path, own in stored.items() if path in tree.files})
        return {path: stored[path][1] for path in paths}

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

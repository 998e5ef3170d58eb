"""A sequence that is only built when somebody looks at it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class Deferred(Sequence[T], Generic[S, T]):
    """`make` of each of the `sources`, which are listed once. An item is made when it is read."""

    def __init__(self, sources: Callable[[], Iterable[S]], make: Callable[[S], T]) -> None:
        self._list_sources, self._make = sources, make

    @cached_property
    def _sources(self) -> tuple[S, ...]:
        return tuple(self._list_sources())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(map(self._make, self._sources[index]))
        return self._make(self._sources[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._sources)

    def __len__(self) -> int:
        return len(self._sources)

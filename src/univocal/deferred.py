"""A sequence that is only built when somebody looks at it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


class Deferred(Sequence[T]):
    def __init__(self, build: Callable[[], Iterable[T]]) -> None:
        self._build = build

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._build())

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

"""What a long run is doing. The checks report it; only the command line may show it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Progress:
    def __init__(self) -> None:
        self.check = ""
        self._step: tuple[str, int, int] | None = None

    def __str__(self) -> str:
        step = self._step
        return (
            f"{self.check}: {step[0]} {step[1]}/{step[2]}" if step else f"{self.check}: comparing"
        )

    def through(self, doing: str, items: Sequence[T]) -> Iterator[T]:
        for number, item in enumerate(items, 1):
            self._step = (doing, number, len(items))
            yield item
        self._step = None

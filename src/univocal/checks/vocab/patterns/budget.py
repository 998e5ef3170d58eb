"""A limit on the work that other people's regular expressions can cause."""

from univocal.core.errors import CheckError

STEPS = 10_000_000


class Budget:
    """Counts steps, not seconds, so that the same input always gives the same answer."""

    def __init__(self) -> None:
        self._left = STEPS

    def spend(self, steps: int, entry: str) -> None:
        self._left -= steps
        if self._left < 0:
            raise CheckError(
                f"the vocabularies' patterns are too costly to compare (stopped at {entry[:60]});"
                " replace the broadest ones with words"
            )

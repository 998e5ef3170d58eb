"""Which upstream vocabulary a new entry would best go in."""

from collections import Counter
from collections.abc import Iterator

from univocal.checks.vocab.vocabularies.entries import Entry, Index

_STEM_LENGTH = 5


class Suggester:
    def __init__(self, upstream: Index, names: list[str], general: tuple[str, ...]) -> None:
        """`general` are the vocabularies that the package activates for everyone."""
        sizes = Counter(entry.vocabulary for entry in upstream.entries)
        self._names = sorted(names, key=lambda name: (name not in general, -sizes[name], name))
        self._stems: dict[str, set[str]] = {name: set() for name in names}
        for entry in upstream.entries:
            self._stems[entry.vocabulary].update(_stems(entry))

    def suggest(self, entry: Entry, shared: Counter[str]) -> str:
        """By its folder's name, then by related words, then by the file's duplicates, `shared`."""
        stems = set(_stems(entry))
        return max(
            self._names,
            key=lambda name: (
                name.lower() == entry.vocabulary.lower(),
                len(stems & self._stems[name]),
                shared[name],
            ),
        )


def _stems(entry: Entry) -> Iterator[str]:
    for phrase in entry.pattern.by_lower_case:
        for word in phrase.replace("-", " ").split():
            if len(word) >= _STEM_LENGTH:
                yield word[:_STEM_LENGTH]

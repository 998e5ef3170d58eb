"""When two spellings are one term, and where a text uses any of many terms."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator

from univocal.english.words import by_word, singular

_SIGN = r"(?:(?<=[A-Za-z])(?:\+\+(?![+A-Za-z])|#(?![#\w])))?"
"""What tells C# and C++ from C."""
_PIECE = re.compile(rf"[^\W_]+{_SIGN}(?:'s)?")
_PART = re.compile(rf"(?:[A-Z]{{2,}}s?(?![a-z])|[A-Z]?[^\W_A-Z]+|[A-Z]){_SIGN}")
_LONGEST_TERM = 6


@by_word
def term_key(term: str) -> str:
    """The same for any case, number, hyphen or spacing: `Lease Tokens`, `lease-token`."""
    return "".join(singular(part.lower()) for part in _PART.findall(term.replace("'s", "")))


def stored_key(key: str) -> str:
    """A `term_key` as baselines and fingerprints hold it, which is without signs."""
    return re.sub("[+#]", "", key)


class TermFinder:
    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        self._in_order = sorted(keys)

    def find(self, prose: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        """The key, start and end of each longest use, in any case, number or hyphenation."""
        words = list(_PIECE.finditer(prose, start, end))
        position = 0
        for first, word in enumerate(words):
            key = term_key(word[0])
            if not self._starts_a_key(key) or word.start() < position:
                continue
            longest = (key, word.end()) if key in self._keys else None
            for at in range(first + 1, min(first + _LONGEST_TERM, len(words))):
                key += term_key(words[at][0])
                gap = prose[words[at - 1].end() : words[at].start()]
                if gap not in " -" or not self._starts_a_key(key):
                    break
                longest = (key, words[at].end()) if key in self._keys else longest
            if longest and not _in_path(prose, word.start(), longest[1]):
                position = longest[1]
                yield longest[0], word.start(), position

    def _starts_a_key(self, prefix: str) -> bool:
        at = bisect_left(self._in_order, prefix)
        return bool(prefix) and at < len(self._keys) and self._in_order[at].startswith(prefix)


def _in_path(prose: str, start: int, end: int) -> bool:
    before, after = prose[max(0, start - 2) : start], prose[end : end + 2]
    return bool(re.fullmatch(r"\w[./_]", before) or re.match(r"[./_]\w", after))

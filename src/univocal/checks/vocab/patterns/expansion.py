"""Listing the words that a pattern matches, when they are few."""

from univocal.checks.vocab.patterns.syntax import (
    MAX_LENGTH,
    Characters,
    Choice,
    Node,
    Sequence,
    casings,
)

MAX_WORDS = 512


class _TooManyError(Exception):
    pass


def expand(tree: Node) -> frozenset[str] | None:
    try:
        return frozenset(_words(tree))
    except _TooManyError:
        return None


def _words(node: Node) -> set[str]:
    if isinstance(node, Characters):
        return _characters(node)
    words = {""}
    if isinstance(node, Choice):
        words = set()
        for branch in node.branches:
            words |= _words(branch)
            _limit(len(words))
    elif isinstance(node, Sequence):
        for part in node.parts:
            words = _joined(words, _words(part))
    elif node.most is None:
        raise _TooManyError
    else:
        body = _words(node.body)
        for count in range(node.most):
            words = _joined(words, body if count < node.least else body | {""})
    return words


def _characters(node: Characters) -> set[str]:
    if node.negated:
        raise _TooManyError
    _limit(sum(ord(high) - ord(low) + 1 for low, high in node.ranges))
    found = {chr(code) for low, high in node.ranges for code in range(ord(low), ord(high) + 1)}
    return {case for character in found for case in casings(character)} if node.any_case else found


def _joined(heads: set[str], tails: set[str]) -> set[str]:
    _limit(len(heads) * len(tails))
    if max(map(len, heads)) + max(map(len, tails)) > MAX_LENGTH:
        raise _TooManyError
    return {head + tail for head in heads for tail in tails}


def _limit(count: int) -> None:
    if count > MAX_WORDS:
        raise _TooManyError

"""Matching without backtracking: the time is linear in the word, whatever the pattern."""

from univocal.checks.vocab.patterns.syntax import (
    Characters,
    Choice,
    Node,
    Sequence,
    UnsupportedError,
)

_MAX_NODES = 2000
_ACCEPT = 0

States = frozenset[int]


class Automaton:
    """Thompson's construction. A state reads one character, or else forks."""

    def __init__(self, tree: Node) -> None:
        self._reads: list[Characters | None] = [None]
        self._next: list[list[int]] = [[]]
        self._nodes = 0
        self.start = self._closure([self._build(tree, _ACCEPT)])

    def step(self, states: States, characters: tuple[str, ...]) -> States:
        """The states after reading any one of `characters`."""
        return self._closure(
            [
                self._next[state][0]
                for state in states
                if (reads := self._reads[state]) and any(map(reads.holds, characters))
            ]
        )

    @staticmethod
    def accepts(states: States) -> bool:
        return _ACCEPT in states

    def _closure(self, pending: list[int]) -> States:
        reached = set()
        while pending:
            state = pending.pop()
            if state not in reached:
                reached.add(state)
                if self._reads[state] is None:
                    pending += self._next[state]
        return frozenset(reached)

    def _add(self, reads: Characters | None, following: list[int]) -> int:
        self._reads.append(reads)
        self._next.append(following)
        return len(self._next) - 1

    def _build(self, node: Node, after: int) -> int:
        """The state that matches `node` and then goes on to `after`."""
        self._nodes += 1
        if self._nodes > _MAX_NODES:
            raise UnsupportedError("it repeats too often")
        if isinstance(node, Characters):
            return self._add(node, [after])
        if isinstance(node, Choice):
            return self._add(None, [self._build(branch, after) for branch in node.branches])
        if isinstance(node, Sequence):
            for part in reversed(node.parts):
                after = self._build(part, after)
            return after
        start = after
        if node.most is None:
            start = self._add(None, [after])
            self._next[start].append(self._build(node.body, start))
        else:
            for _ in range(node.most - node.least):
                start = self._add(None, [self._build(node.body, start), after])
        for _ in range(node.least):
            start = self._build(node.body, start)
        return start

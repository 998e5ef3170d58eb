"""Parses an entry's regular expression. Python's `re` reads Vale's dialect differently."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

MAX_LENGTH = 1000
_MAX_DEPTH = 20
_QUANTIFIER = re.compile(r"[?*+]|\{([0-9]+)(,([0-9]*))?\}")
_GROUP_OPENER = re.compile(r"\?(?:(i?):|P?<[A-Za-z_]\w*>)")
_SHORTHANDS = {
    "d": (("0", "9"),),
    "w": (("0", "9"), ("A", "Z"), ("_", "_"), ("a", "z")),
    "s": ((" ", " "), ("\t", "\n"), ("\f", "\r")),
}


class InvalidError(ValueError):
    """Vale refuses the expression."""


class UnsupportedError(ValueError):
    """Vale may accept the expression, but we cannot say what it matches."""


class Characters(NamedTuple):
    ranges: tuple[tuple[str, str], ...]
    negated: bool = False
    any_case: bool = False

    def holds(self, character: str) -> bool:
        cases = casings(character) if self.any_case else (character,)
        return any(low <= c <= high for c in cases for low, high in self.ranges) != self.negated


class Sequence(NamedTuple):
    parts: tuple[Node, ...]


class Choice(NamedTuple):
    branches: tuple[Node, ...]


class Repeat(NamedTuple):
    body: Node
    least: int
    most: int | None


Node: TypeAlias = Characters | Sequence | Choice | Repeat


def casings(character: str) -> tuple[str, ...]:
    cases = (character, character.lower(), character.upper())
    return tuple(dict.fromkeys(case for case in cases if len(case) == 1))


def parse(expression: str) -> Choice:
    if len(expression) > MAX_LENGTH:
        raise UnsupportedError(f"it is longer than {MAX_LENGTH} characters")
    parser = _Parser(expression)
    tree = parser.choice(depth=0, any_case=False)
    if parser.at < len(expression):
        raise InvalidError("a ) closes nothing")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def choice(self, depth: int, any_case: bool) -> Choice:
        branches: list[list[Node]] = [[]]
        while self.at < len(self.text) and self.text[self.at] != ")":
            if self._take("|"):
                branches.append([])
            elif self._take("(?i)"):
                any_case = True
            elif self._take("(?-i)"):
                any_case = False
            elif not self._take_outer_boundary():
                branches[-1].append(self._repeated(self._atom(depth, any_case)))
        return Choice(tuple(Sequence(tuple(parts)) for parts in branches))

    def _take(self, token: str) -> bool:
        found = self.text.startswith(token, self.at)
        self.at += len(token) * found
        return found

    def _take_outer_boundary(self) -> bool:
        """Vale puts `\\b` around every entry, so one there adds nothing."""
        return self.at in (0, len(self.text) - 2) and self._take("\\b")

    def _next(self, missing: str) -> str:
        if self.at == len(self.text):
            raise InvalidError(missing)
        self.at += 1
        return self.text[self.at - 1]

    def _atom(self, depth: int, any_case: bool) -> Node:
        if quantifier := _QUANTIFIER.match(self.text, self.at):
            raise InvalidError(f"{quantifier[0]} has nothing to repeat")
        if self._take("("):
            return self._group(depth + 1, any_case)
        if self._take("["):
            return self._class(any_case)
        if self._take("."):
            return Characters((("\n", "\n"),), negated=True)
        if self._take("^") or self._take("$"):
            raise UnsupportedError("it has an anchor")
        return Characters(self._character(), any_case=any_case)

    def _repeated(self, atom: Node) -> Node:
        quantifier = _QUANTIFIER.match(self.text, self.at)
        if quantifier is None:
            return atom
        self.at = quantifier.end()
        if self._take("?"):
            raise UnsupportedError("it has a lazy repeat")
        if quantifier[1] is None:
            return Repeat(atom, int(quantifier[0] == "+"), 1 if quantifier[0] == "?" else None)
        least = int(quantifier[1])
        most = int(quantifier[3]) if quantifier[3] else None if quantifier[2] else least
        if most is not None and most < least:
            raise InvalidError(f"{quantifier[0]} counts backwards")
        if max(least, most or 0) > MAX_LENGTH:
            raise UnsupportedError("it repeats too often")
        return Repeat(atom, least, most)

    def _group(self, depth: int, any_case: bool) -> Node:
        if depth > _MAX_DEPTH:
            raise UnsupportedError("its groups nest too deep")
        if opener := _GROUP_OPENER.match(self.text, self.at):
            self.at, any_case = opener.end(), any_case or bool(opener[1])
        elif self._take("?"):
            raise UnsupportedError("it has a lookaround or a flag")
        body = self.choice(depth, any_case)
        self._next("a ( is never closed")
        return body

    def _class(self, any_case: bool) -> Characters:
        negated = self._take("^")
        ranges: list[tuple[str, str]] = []
        while not (ranges and self._take("]")):
            if self.text.startswith(("[:", "-["), self.at):
                raise UnsupportedError("it has a named or nested character class")
            members = self._character()
            is_range = not self.text.startswith(("-]", "-["), self.at)
            if members[0][0] == members[0][1] and is_range and self._take("-"):
                members = ((members[0][0], self._character()[0][0]),)
                if members[0][0] > members[0][1]:
                    raise InvalidError("a range in [ ] runs backwards")
            ranges += members
        return Characters(tuple(ranges), negated, any_case)

    def _character(self) -> tuple[tuple[str, str], ...]:
        character = self._next("a [ is never closed")
        if character == "\\":
            character = self._next("it ends with a backslash")
            if character in _SHORTHANDS:
                return _SHORTHANDS[character]
            if character.isalnum():
                raise UnsupportedError(f"it has the escape \\{character}")
        return ((character, character),)

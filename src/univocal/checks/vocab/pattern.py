"""What one entry matches, and its mistakes. RE2 matches, so no pattern can make it slow."""

import re
import string
from functools import cache, cached_property
from typing import Any

from univocal.core.grouping import grouped

_MAX_WORDS = 512
_SPECIAL = re.compile(r"[\\()\[|?*+{^$.]")
_ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+\]")
# Lookarounds, backreferences, long repeats and the like, which Vale has and RE2 lacks.
_BEYOND_RE2 = re.compile(r"(?<!\\)(\()\?(?:<?[=!]|[>#])|(?<!\\)\\[0-9GZceku]|\{[\d,]*\d{3},?\}")
_SYNTAX_ERRORS = ("missing", "unexpected", "trailing", "no argument", "bad repetition")
# One piece of a pattern whose words can be listed, with the ? that may follow it.
_PIECE = re.compile(r"(\((?:\?:)?|\|)|(\)|\[(?:\\\W|[^][\\^])+\]|\\\W|[^\\()\[|?*+{^$.])(\??)")
_ESCAPE = re.compile(r"\\(.)")
_KNOWN_ESCAPES = "ABDGSWZabcdefknrstuvwxz0123456789"
# `(Aa)pi` or `Aa]pi` for `[Aa]pi`.
_CASE_PAIR = re.compile(r"(?<![^\s-])(?:[({]([A-Za-z]{2})[)}]|([A-Za-z]{2})\])(?=[a-z])")
# `[wWebhook]` or `[yes|no]`. `[A|a]` is a slip too, but it does what was meant.
_WORD_IN_CLASS = re.compile(
    r"\[(?:([A-Za-z]{2})[a-z]{2,}|(?=[^]]*\|)[A-Za-z|]*(?:[a-z]{2}|[A-Z]{2})[A-Za-z|]*)\](?![*+{])"
)

Mistake = tuple[str, str]
"""The problem and the remedy."""


class Pattern:
    def __init__(self, text: str) -> None:
        self.text = text
        self.any_case = text.startswith("(?i)") and "(?-i)" not in text
        body = text.removeprefix("(?i)") if self.any_case else text
        # Vale puts \b around every entry, so one there adds nothing.
        self._body = re.sub(r"^\\b|(?<!\\)\\b$", "", body)

    @cached_property
    def error(self) -> str:
        """Why Vale refuses it, if it does."""
        if not _SPECIAL.search(self.text):
            return ""
        error = _compile(_BEYOND_RE2.sub(r"\1x", self.text))[1]
        return error if error.startswith((*_SYNTAX_ERRORS, "invalid char", "invalid rep")) else ""

    @cached_property
    def words(self) -> frozenset[str] | None:
        """Everything that it matches, `any_case` aside; None when that is too much or unknown."""
        if not _SPECIAL.search(self._body):
            return frozenset([self._body])
        return None if self.error else _expand(self._body)

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Its words, by lower case. Whoever writes `Node.js` means a dot, not a wildcard."""
        is_dotted = not _SPECIAL.search(self._body.replace(".", ""))
        return grouped((w.lower(), w) for w in sorted(self.words or [self._body] * is_dotted))

    @cached_property
    def has_bare_choice(self) -> bool:
        """Vale checks `a|b` as `^a|b$`, which accepts far more than two words."""
        depth = 0
        for character in _blanked(self.text):
            depth += (character == "(") - (character == ")")
            if character == "|" and depth == 0:
                return True
        return False

    @cached_property
    def prefix(self) -> str:
        """The letters and digits that every match starts with, in lower case."""
        plain = re.sub(r"\[(\w)\1\]", r"\1", self._body.lower())
        found = re.match(r"[a-z0-9]*(?![?*{])", plain)
        return found[0] if found and not self.has_bare_choice else ""

    def matches(self, word: str, *, any_case: bool = False) -> bool:
        any_case = any_case or self.any_case
        if self.words is not None:
            return word.lower() in self.spellings if any_case else word in self.words
        if not word.lower().startswith(self.prefix):
            return False
        compiled = _compile("(?i)" * any_case + self._body)[0]
        return bool(compiled and compiled.fullmatch(word))


def refusal(pattern: Pattern) -> Mistake | None:
    text, cause = pattern.text, pattern.error
    escapes = {c for c in _ESCAPE.findall(text) if c.isalnum() or c == "_"}
    # Vale puts an entry in lower case, which breaks \p{…} and (?P<…>).
    if escapes.difference(_KNOWN_ESCAPES) or "(?P<" in _blanked(text):
        cause = "an escape or a named group that it cannot use"
    remedy = "Correct the pattern. If you mean the character itself, put \\ before it."
    return (f"is not a valid pattern and stops Vale ({cause})", remedy) if cause else None


def slip(text: str) -> Mistake | None:
    bare = _blanked(text)
    if re.search(r"\s#\s", bare):
        return "has a comment after it", "Put the comment on a line of its own."
    if bare.startswith("|") or bare.endswith("|") or "||" in re.sub(r"\(.*\)", "_", bare):
        return "has a | with nothing on one side, so Vale accepts every word", "Delete that |."
    slips = [*_CASE_PAIR.finditer(bare), *_WORD_IN_CLASS.finditer(_ESCAPE.sub("__", text))]
    pairs = ("".join(found.groups("")) for found in slips)
    if re.match(r"\(i\??\)", bare) or any(p[:1] == p[1:].swapcase() for p in pairs):
        return "has mistyped brackets", "Write them as in (?i)word, [Ww]ord or (one|other)."
    return None


def _blanked(text: str) -> str:
    """Of the same length, with escapes and classes blanked."""
    return _ESCAPE_OR_CLASS.sub(lambda found: "_" * len(found[0]), text)


@cache
def _compile(text: str) -> tuple[Any, str]:
    """The compiled pattern, or RE2's complaint."""
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(text, options), ""
    except re2.error as error:
        return None, error.args[0].decode(errors="replace").partition(": ")[0]


def _expand(body: str) -> frozenset[str] | None:
    """For patterns of characters, classes, groups, | and ?, as nearly all entries are."""
    pieces = _PIECE.findall(body)
    if "".join(map("".join, pieces)) != body or _compile(body)[1]:
        return None
    groups = [[{""}]]  # The words of each choice, for each group that is open.
    for opener, atom, optional in pieces:
        if opener == "|":
            groups[-1].append({""})
        elif opener:
            groups.append([{""}])
        else:
            tails = set().union(*groups.pop()) if atom == ")" else _characters(atom)
            heads = groups[-1][-1]
            if not 0 < len(heads) * len(tails) <= _MAX_WORDS:
                return None
            endings = tails | {""} if optional else tails
            groups[-1][-1] = {head + ending for head in heads for ending in endings}
    return frozenset().union(*groups[0]) - {""}


@cache
def _characters(atom: str) -> set[str]:
    """Nothing for a range beyond ASCII."""
    if not atom.startswith("["):
        return {atom[-1]}
    if "-" not in atom and "\\" not in atom:
        return set(atom[1:-1])
    compiled = _compile(atom)[0] if atom.isascii() else None
    return set(filter(compiled.fullmatch, string.printable)) if compiled else set()

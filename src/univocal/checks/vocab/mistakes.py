"""Entries that stop Vale, and patterns that plainly do not say what was meant."""

import re

from univocal.checks.vocab.pattern import Pattern, blanked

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


def refusal(pattern: Pattern) -> Mistake | None:
    text, cause = pattern.text, pattern.error
    escapes = {c for c in _ESCAPE.findall(text) if c.isalnum() or c == "_"}
    # Vale puts an entry in lower case, which breaks \p{…} and (?P<…>).
    if escapes.difference(_KNOWN_ESCAPES) or "(?P<" in blanked(text):
        cause = "an escape or a named group that it cannot use"
    remedy = "Correct the pattern. If you mean the character itself, put \\ before it."
    return (f"is not a valid pattern and stops Vale ({cause})", remedy) if cause else None


def slip(text: str) -> Mistake | None:
    bare = blanked(text)
    if re.search(r"\s#\s", bare):
        return "has a comment after it", "Put the comment on a line of its own."
    if bare.startswith("|") or bare.endswith("|") or "||" in re.sub(r"\(.*\)", "_", bare):
        return "has a | with nothing on one side, so Vale accepts every word", "Delete that |."
    slips = [*_CASE_PAIR.finditer(bare), *_WORD_IN_CLASS.finditer(_ESCAPE.sub("__", text))]
    pairs = ("".join(found.groups("")) for found in slips)
    if re.match(r"\(i\??\)", bare) or any(p[:1] == p[1:].swapcase() for p in pairs):
        return "has mistyped brackets", "Write them as in (?i)word, [Ww]ord or (one|other)."
    return None

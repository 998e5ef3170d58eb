"""Telling the dollar signs of prices and shell variables from those of math."""

import re

_AMOUNT_OR_VARIABLE = re.compile(r"\d|[A-Z][A-Z_]{2}")
_WORD = re.compile(r"(?<![^\s(])[A-Za-z]{2,}(?![^\s,.;)])")
_NOTATION = re.compile(r"[\\^={]")


def is_math(formula: str, following: bytes) -> bool:
    """`following` is the byte after the closing sign."""
    if following.isdigit():  # "$5-$10"
        return False
    is_cut_short = " " in formula or formula.endswith(tuple("/:-=,;(*_"))
    if is_cut_short and (following.isalpha() or following in (b"{", b"(")):  # "$HOME/$USER"
        return False
    if _AMOUNT_OR_VARIABLE.match(formula) and not _NOTATION.search(formula):  # "$5 or 6$"
        return not (" " in formula and _WORD.search(formula, 1))
    return True

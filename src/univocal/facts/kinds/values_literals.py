"""Literal values, and when two spellings of one agree."""

import math
import re

from univocal.core.patterns import lazy
from univocal.english.lists import units, word_set
from univocal.facts.files import words_of

EMPTY = '""'
NUMBER = r"-?\d[\d_]*+(?:\.\d+)?(?: ?\* ?(?:\d[\d_]*+|time\.[A-Z]\w+))*+"
_QUANTITY = lazy(r"(-?\d[\d_,]{0,20}(?:\.\d+)?(?: ?\* ?\d[\d_]{0,20}){0,6})[ *]*(?:time\.)?(\D*)")
_SHORT_UNITS = {"m": "min", "w": "week", "millis": "ms"}
_SIZES = "bkmgt"
# What a bare number may count.
_SCALES = (1, 0.001, 1e-9, 60, 3600, 86400, 100, 1e3, 1e6, 1e9, 2**10, 2**20, 2**30)
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "enabled"), "1"),
    **dict.fromkeys(("false", "no", "off", "disabled"), "0"),
}
_NO_VALUE = lazy(r"(?i)[<>{}$*…]|\.\.\.|^\W*$|^(?:none|null|nil|unset|empty|auto|required|n/a)$")
_MAY_BE_SECRET = lazy(r"://[^/]*@|(?i:password|secret|token|key)=|\w{32}|\b[sp]k[-_]")


def spellings(key: str) -> set[str]:
    words = words_of(key) or [key]
    snake, pascal = "_".join(words), "".join(map(str.title, words))
    return {key, snake, snake.upper(), pascal, pascal[0].lower() + pascal[1:]}


def is_comparable(key: str, value: str) -> bool:
    """Whether it is a plain value that is neither a placeholder nor a secret."""
    words, secrets = words_of(key), word_set("values", "secrets")
    is_figure = _QUANTITY.fullmatch(value) is not None
    named = words[-1:] if is_figure and len(value) < 6 else words
    if not words or any(word.endswith(tuple(secrets)) for word in named):
        return False
    is_plain = is_figure or not (" " in value or _NO_VALUE.search(value))
    return is_plain and len(value) <= 80 and not _MAY_BE_SECRET.search(value)


def differ(stated: str, declared: str) -> bool:
    """A number and a word are not known to differ: one may stand for the other."""
    if EMPTY in (stated, declared):
        return stated != declared
    one, other = (_SWITCHES.get(value.lower(), value.lower()) for value in (stated, declared))
    first, second = _amounts(one), _amounts(other)
    if first and second:
        if declared.lower() in _SWITCHES and one not in ("0", "1"):
            return False
        if one[-1].isdigit() != other[-1].isdigit():
            bare, first = (first, second) if one[-1].isdigit() else (second, first)
            second = {number * scale for number in bare for scale in _SCALES}
        return not any(math.isclose(a, b) for a in first for b in second)
    one, other = (re.sub(r"127\.0\.0\.1|\[::1]", "localhost", v).strip("./~") for v in (one, other))
    is_part = one.endswith(other) or other.endswith(one)
    return not (first or second or is_part or words_of(one) == words_of(other))


def _amounts(value: str) -> set[float]:
    """In seconds or bytes. `5m` and `1 KB` can be read in several ways."""
    if not (found := _QUANTITY.fullmatch(value)):
        return set()
    number = math.prod(float(re.sub("[_,]", "", factor)) for factor in found[1].split("*"))
    unit = found[2].strip()
    dimension, size = unit_of(_SHORT_UNITS.get(unit, unit))
    scales = {size} if dimension == "time" else set()
    if re.fullmatch(r"[kmgt]i?b?", unit):
        scales |= {base ** _SIZES.index(unit[0]) for base in (1000, 1024)}
    return {number * scale for scale in scales or {1}}


def unit_of(word: str) -> tuple[str, float]:
    """Its dimension and size. A word that is no unit has no dimension."""
    return units().get(word) or units().get(word.removesuffix("s")) or ("", 1.0)

"""Quantities in prose: a number, with its unit and its bound."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from univocal.english.lists import lines, units, word_set
from univocal.english.words import FUNCTION_WORDS

_ONES = " ".join(lines("numbers", "ones")).split()
_TENS = " ".join(lines("numbers", "tens")).split()
_NUMBER_WORDS = {word: value for value, word in enumerate(_ONES)}
_NUMBER_WORDS |= {word: 20 + 10 * index for index, word in enumerate(_TENS)}
_TIMES = {"once": 1, "twice": 2, "half": 0.5}
_SCALES = {"hundred": 100, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9}
_UNITS = units()
_PERIODS = {
    word: float(size) for word, size in (line.split(" | ") for line in lines("numbers", "periods"))
}
_BOUNDS = {
    phrase: bound
    for bound, phrases in (line.split(" | ") for line in lines("numbers", "bounds"))
    for phrase in phrases.split(", ")
}
# A month has 28 to 31 days, and a kilobyte 1,000 or 1,024 bytes.
_SLACK_BETWEEN_UNITS = {"time": 0.02, "data": 0.1}
_DIGITS = r"\d{1,3}(?:[, ]\d{3}){1,6}(?:\.\d{1,9})?|\d{1,18}(?:\.\d{1,12})?"
_TIME_UNITS = [spelling for spelling, (dimension, _) in _UNITS.items() if dimension == "time"]
_CUES = {*_NUMBER_WORDS, *_TIMES, *_PERIODS, *_TIME_UNITS, *(f"{unit}s" for unit in _TIME_UNITS)}
_LETTERS = re.compile(r"[a-z]{3,}")
_FIGURE = re.compile(r"\d(?<![\w./:#§].)(?<!\w-.)")
_VERB_FOLLOWS = re.compile(r"(?: \w+){0,2} (?:must|shall|should|is|has)\b")
_CONTINUES = re.compile(r"[\w°]|[-.:/,]\d|-[^\W\d]")


class Quantity(NamedTuple):
    start: int
    end: int
    value: float
    """In the dimension's base unit."""
    dimension: str
    """`count` for a bare number."""
    unit: float
    bound: str
    """`exact`, `about`, `max`, `min`, `below`, `above`, or `range` up to `upper`."""
    upper: float = 0
    recurring: bool = False
    """A period, as in `daily` or `every 5 minutes`."""


def find_quantities(text: str, start: int, end: int) -> Iterator[Quantity]:
    has_figure = _FIGURE.search(text, start, end)
    if not has_figure and _CUES.isdisjoint(_LETTERS.findall(text[start:end].lower())):
        return  # Most sentences have no figure, and the whole pattern is slow.
    for found in _pattern().finditer(text, start, end):
        if period := found["period"]:
            size = _PERIODS[period.lower()]
            yield Quantity(*found.span(), size, "time", size, "exact", recurring=True)
        elif found["hour"]:
            yield _time_of_day(found)
        elif not _CONTINUES.match(text, found.end(), end) and (quantity := _read(found)):
            yield quantity


def same_amount(one: float, other: float, a: Quantity, b: Quantity) -> bool:
    """Whether two values, taken from `a` and `b`, are equal as far as their units can say."""
    inexact = a.dimension != "time" or max(a.unit, b.unit) > _UNITS["week"][1]
    slack = _SLACK_BETWEEN_UNITS.get(a.dimension, 0) if a.unit != b.unit and inexact else 0
    return math.isclose(one, other, rel_tol=slack or 1e-9)


def disagree(a: Quantity, b: Quantity) -> bool:
    """Two limits of one kind must be equal; anything else must leave a value that meets both."""
    kinds = {"below": "max", "above": "min", "about": "exact"}
    if kinds.get(a.bound, a.bound) == kinds.get(b.bound, b.bound):
        is_equal = same_amount(a.value, b.value, a, b) and same_amount(a.upper, b.upper, a, b)
        return not is_equal and _interval(a) != _interval(b)
    low, high = max(_interval(a)[0], _interval(b)[0]), min(_interval(a)[1], _interval(b)[1])
    if same_amount(low, high, a, b):
        return a.dimension != "count" and not {a.bound, b.bound}.isdisjoint(("above", "below"))
    return low > high


def _interval(quantity: Quantity) -> tuple[float, float]:
    value, bound = quantity.value, quantity.bound
    if quantity.dimension == "count" and value.is_integer():
        value += (bound == "above") - (bound == "below")
    high = math.inf if bound in ("min", "above") else quantity.upper if bound == "range" else value
    return -math.inf if bound in ("max", "below") else value, high


def _time_of_day(found: re.Match[str]) -> Quantity:
    hour = int(found["hour"])
    if half := found["half"]:
        hour = hour % 12 + 12 * (half.lower() == "p")
    return Quantity(*found.span(), hour * 60 + int(found["minute"] or 0), "clock", 1, "exact")


def _names_something(found: re.Match[str]) -> bool:
    """Whether a bare number follows its label, as in `version 2` and `Dock 7`."""
    lead = found.string[max(0, found.start() - 30) : found.start()].split()
    word = lead[-1] if lead else ""
    if word.lower() in word_set("numbers", "labels"):
        return True
    # "Keep 5 copies" opens with a capital too, but no modal follows an imperative.
    is_subject = _VERB_FOLLOWS.match(found.string, found.end(), found.end() + 60)
    is_inside = len(lead) > 1 and lead[-2][-1].isalnum()
    is_name = word.istitle() and word.isalpha() and word.lower() not in FUNCTION_WORDS
    return is_name and found[0].isdigit() and bool(is_subject or is_inside)


def _read(found: re.Match[str]) -> Quantity | None:
    spelled = found["currency"] or found["unit"] or ""
    number = (found["number"] or "").lower()
    if not _measures(found, number, spelled.lower()):
        return None
    dimension, unit = _unit(spelled)
    bound = _BOUNDS.get((found["bound"] or "").lower(), "exact")
    scale = _SCALES.get((found["scale"] or "").lower(), 1) * unit
    if more := found["more"]:
        bound = "min" if more.lower() in ("more", "longer", "greater", "higher") else "max"
    value, upper = _value(number) * scale, 0.0
    if found["low"]:
        low_unit = _unit(found["low_unit"])[1] if found["low_unit"] else scale
        bound, value, upper = "range", _value(found["low"].lower()) * low_unit, value
    return Quantity(*found.span(), value, dimension, unit, bound, upper, bool(found["every"]))


def _measures(found: re.Match[str], number: str, unit: str) -> bool:
    """Whether the words are a quantity at all, as they are not in `one of` or `version 2`."""
    if number in ("", "a", "an"):
        return _is_one_unit_of_time(found, unit)
    if unit or found["bound"]:
        return True
    if _names_something(found):
        return False
    if number not in ("one", "once"):
        return True
    following = "".join(found.string[found.end() : found.end() + 9].split()[:1])
    if number == "once" and following not in ("", ".", "per", "a"):
        return False
    is_pronoun = following in ("of", "another", "that", "by")
    return not is_pronoun and _word_before(found) not in ("the", "no", "at")


def _is_one_unit_of_time(found: re.Match[str], unit: str) -> bool:
    """`within a second` and `every hour` measure; `a second attempt` does not."""
    if _unit(unit)[0] != "time" or len(unit) < 3:
        return False
    following = found.string[found.end() : found.end() + 8]
    if unit == "second" and re.match(r" (?!of|or|and|to|after)\w", following):
        return False
    leads = found["bound"] or _word_before(found) in ("after", "for", "in", "is", "of")
    return bool(found["every"] or (found["number"] and leads))


def _word_before(found: re.Match[str]) -> str:
    return "".join(found.string[max(0, found.start() - 20) : found.start()].lower().split()[-1:])


def _unit(spelled: str) -> tuple[str, float]:
    # Case tells bits from bytes, but "mb" and "kb" are bytes written in haste.
    if re.fullmatch("[KMGT]i?bs?", spelled):
        spelled = spelled.removesuffix("s") + "it"
    name = spelled.lower()
    dimension, size = _UNITS.get(name) or _UNITS.get(name[:-1], ("count", 1.0))
    return dimension, size * 8 if spelled.endswith("Bps") else size


def _value(number: str) -> float:
    if number[:1] in ("-", "−"):
        return -_value(number[1:])
    if number[:1].isdigit():
        return float(re.sub("[, ]", "", number))
    words = re.split("[- ]", number)
    return float(sum((_NUMBER_WORDS | _TIMES).get(word, 0) for word in words) or number != "zero")


def _either(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))


@cache
def _pattern() -> re.Pattern[str]:
    words = f"(?:{_either(_TENS)})(?:[- ](?:{_either(_ONES[1:10])}))?|{_either(_ONES)}"
    number = rf"[-−]?(?:{_DIGITS})|(?:{words}|once|twice|half\ an?)\b"
    return re.compile(
        rf"""(?<![\w./:\#§-])(?=[^\s\0,;:()])(?:(?P<period>{_either(_PERIODS)})\b(?![- ]?\w)
        |(?P<hour>[012]?\d)(?::(?P<minute>[0-5]\d)|(?=\ ?[ap]m\b))(?:\ ?(?P<half>[ap])m\b)?(?!:?\w)
        |(?P<every>every\ )?(?:(?P<bound>{_either(_BOUNDS)})\ ?)?
        (?:(?P<between>between\ )?(?:from\ )?[$€£]?(?P<low>{number})
          (?:\ ?(?P<low_unit>(?:{_either(_UNITS)})s?))?(?(between)\ and\ |(?:\ to\ |\ ?[–-]\ ?)))?
        (?:(?P<currency>[$€£])?(?P<number>{number}|an?(?=\ ))
        (?:\ ?(?P<scale>{_either(_SCALES)})\b)?|(?<=every\ ))
        (?:[- ]?(?P<unit>(?:{_either(_UNITS)})s?)(?!\w))?
        (?:\ or\ (?P<more>more|longer|greater|higher|less|fewer|lower|shorter)\b)?)""",
        re.I | re.X | re.A,
    )

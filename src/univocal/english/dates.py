"""Dates, spelled any usual way."""

import re
import unicodedata
from datetime import date, timedelta

from univocal.english.lists import lines

# The patterns are compiled when first needed: nearly every date is of the first kind.
_YEAR_FIRST = r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)"
_YEAR_LAST = r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[^\W\d]{3,})"
_YEAR = r"'?(?P<year>\d{4}|\d\d)(?![\d:])"
_GAP = r"[-/., ]*(?:(?:of|de|the) )?"
_TIME = r"(?:\d\d:\d\d:\d\d (?:[a-z]{3,4} )?)?"
_WITH_A_NAME = (
    rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}(?!\d)",
    rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
    rf"{_MONTH}{_GAP}{_DAY}\b{_GAP}{_TIME}{_YEAR}",
    rf"{_MONTH}{_GAP}(?P<year>\d{{4}})(?!\d)",
    r"(?P<year>\d{4})[-/](?P<month>\d\d)$",
)
_WEEKDAY = r"^(?:on )?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[,.]? (?:the )?)?"


def read_date(written: str) -> date:
    """The date that `written` starts with; for a month alone, its last day.

    Raises ValueError, with the cause, if there is none.
    """
    text = " ".join(unicodedata.normalize("NFKC", written[:80]).lower().split())
    text = text.replace("–", "-").replace("‐", "-").replace("’", "'")
    year, month, day = _parts(re.sub(_WEEKDAY, "", text))
    year += 2000 if year < 100 else 0
    try:
        if day is None:
            return (date(year, month, 28) + timedelta(4)).replace(day=1) - timedelta(1)
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise ValueError("there is no such day") from None


def _parts(text: str) -> tuple[int, int, int | None]:
    if found := re.match(_YEAR_FIRST, text):
        year, month, day = (int(part) for part in found.groups() if part)
        return year, month, day
    if found := re.match(_YEAR_LAST, text):
        month, day = sorted((int(found[1]), int(found[3])))
        if month != day and day <= 12:
            raise ValueError("it could be day first or month first")
        if found[2] == "-" and len(found[4]) == 2 and int(found[3]) <= 12 and found[1] != found[4]:
            raise ValueError("it could be day first or year first")
        return int(found[4]), month, day
    for pattern in _WITH_A_NAME:
        if (found := re.match(pattern, text)) and (month := _month(found["month"])):
            written_day = found.groupdict().get("day")
            return int(found["year"]), month, int(written_day) if written_day else None
    raise ValueError("it is not a date")


def _month(name: str) -> int:
    """The number of the one month that `name` is or abbreviates, or 0."""
    if name.isdecimal():
        return int(name)
    months = enumerate(lines("months", "months"), 1)
    numbers = [number for number, names in months if f" {name}" in f" {names}"]
    return numbers[0] if len(numbers) == 1 else 0

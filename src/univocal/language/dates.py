"""Dates, spelled any usual way."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th|\.)?"
_DAY_FIRST = re.compile(rf"{_DAY}[-/ ](?:of )?{_MONTH}[-/, ]+(\d{{4}}|\d\d)(?!\d)")
_MONTH_FIRST = re.compile(rf"{_MONTH}[- ]{_DAY}[-, ]+(\d{{4}})")
_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[,.]? ")


def read_date(written: str) -> date:
    """The date that `written` starts with. Raises ValueError, with the cause, if there is none."""
    text = _WEEKDAY.sub("", written.strip().lower(), count=1)
    if found := _YEAR_FIRST.match(text):
        year, month, day = (int(part) for part in found.groups() if part)
    elif found := _DAY_FIRST.match(text):
        year, month, day = int(found[3]), _MONTHS.index(found[2]) + 1, int(found[1])
    elif found := _MONTH_FIRST.match(text):
        year, month, day = int(found[3]), _MONTHS.index(found[1]) + 1, int(found[2])
    elif found := _YEAR_LAST.match(text):
        year, (month, day) = int(found[3]), sorted((int(found[1]), int(found[2])))
        if month != day and day <= 12:
            raise ValueError("it could be day first or month first")
    else:
        raise ValueError("it is not a date")
    try:
        return date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        raise ValueError("there is no such day") from None

"""Dates in their usual spellings."""

import re
from contextlib import suppress
from datetime import date, datetime

_DATE = r"\d{4}\D{1,2}\d\d?\D{1,2}\d\d?(?!\d)|\d{8}|.*?\b\d{4}\b"
_FORMATS = ("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%b %Y")


def read_date(written: str) -> date | None:
    """The date that `written` starts with, unless it could be day first or month first."""
    found = re.match(_DATE, written[:80].strip())
    # A month is cut to three letters, and a day loses its "th".
    words = re.findall(r"\d+|\b[A-Za-z]{3}", found[0] if found else "")
    readings = set()
    for form in _FORMATS:
        with suppress(ValueError):
            readings.add(datetime.strptime(" ".join(words), form).date())
    return readings.pop() if len(readings) == 1 else None

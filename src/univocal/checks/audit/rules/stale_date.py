import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.core.findings import Finding, Rule
from univocal.core.wording import counted, quoted

RULE = Rule(
    __name__,
    "info",
    "a file's last-updated date is old",
    """In a knowledge base, `last-updated`, in frontmatter or in a line under the title, is over
`audit.stale-days` days ago (30 by default). A date that cannot be read is reported too.""",
    example={"kb/tides.md": "---\nlast-updated: 2001-02-03\n---\n# Tides\n"},
    mended={"kb/tides.md": "---\nlast-updated: 2001-02-03\nstatus: historical\n---\n# Tides\n"},
    is_about_metadata=True,
)

_KEYS = ("last-updated", "lastupdated", "last-modified", "last-modified-at", "lastmod", "updated")
# A site generator fills these in.
_AUTOMATIC = ("true", "false", "{", "$", "git ")
_DATE = r"\d{4}\D{1,2}\d\d?\D{1,2}\d\d?(?!\d)|\d{8}|.*?\b\d{4}\b"
_FORMATS = ("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%b %Y")


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages if kb.scope.is_kb else ():
        field = next((page.metadata[key] for key in _KEYS if key in page.metadata), None)
        if not field or field.value.lower().startswith(_AUTOMATIC):
            continue
        if (stated := read_date(field.value)) is None:
            message = f"last-updated {quoted(field.value, 40)} cannot be read as one date"
            advice = "Write it as YYYY-MM-DD."
        elif (age := (kb.project.options.today - stated).days) > kb.settings.stale_days:
            message = f"last-updated {stated} is {counted(age, 'day')} ago"
            advice = "Review the file, then update the date."
        else:
            continue
        place = page.document.locate_span(field.span)
        yield RULE.finding(message, advice, [place], field.value, title="Stale date")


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

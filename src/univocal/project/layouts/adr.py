"""Architecture decision records, as MADR and adr-tools write them."""

from univocal.project.layouts import Files, Layout

_RECORD = r"(?:adr[-_]?)?\d{1,5}[-_](?!\d\d-\d\d)[^/]*"

LAYOUT = Layout(
    sign=rf"(?P<home>(?:adrs?|(?:[\w-]+[-_])?decisions|[\w-]*decision[-_]records)/)(?:[^/]+/)?{_RECORD}$",
    files=(
        Files(r"(?:.*/)?templates?/.*|(?:.*[-_/])?template", is_read=False),
        Files(rf"(?:[^/]+/)?{_RECORD}", ("decision",)),
    ),
    pointer=".adr-dir",
)

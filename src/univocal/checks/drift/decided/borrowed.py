"""Words that are not the writer's own: quotations, and what a program prints."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english.lists import lines, word_set

_REACH = 600
_CALLOUTS = word_set("decisions", "callouts")
_OPEN_QUOTE = re.compile(r"""(?<![^\s(\[:=/—–])(?:"(?=\S)[^"]*|'(?=\w)(?:[^']|\b'\b)*)\Z""")
_OPEN_FOREIGN_QUOTE = re.compile(r"""(?:«[^»]*|„[^"]*|「[^」]*)\Z""")
_PRINTING = rf"\b(?:{'|'.join(lines('decisions', 'before output'))})"
_BEFORE_OUTPUT = re.compile(rf"{_PRINTING}(?: \w+){{0,2}}: |\berror \w*\d+(?::| [-–—]) ", re.I)
_OPEN_CITATION = re.compile(r"<(cite|q|samp)\b[^<>]*>(?:(?!</\1>).)*\Z", re.I | re.S)
_LEADS_TO_OUTPUT = re.compile(rf"{_PRINTING}(?: \w+){{0,2}}:\s*\Z", re.I)
_BEFORE_MARKED_OUTPUT = re.compile(rf"(?:{_PRINTING}|\b(?:will|should|you) see):? \Z", re.I)
# A level, an exception or a time, as a line of a log opens.
_LOG_LINE = re.compile(
    r"(?:^|: )(?:(?:\w*(?:Error|Exception)|error|fatal|panic|warning|hint|usage|ERROR|FATAL)"
    r"(?:\[\w+\])?: |\[?(?:INFO|WARN|DEBUG|ERROR)\]? |\[?(?:[\d-]{10}[T ])?\d\d:\d\d:\d\d)"
)


def in_borrowed_words(use: DeprecatedUse) -> str | None:
    block = use.block
    opening = re.search(r"\w+", block.text[:40].lower())
    if block.quoted and not (opening and opening[0] in _CALLOUTS):
        return "it is in a block quote"
    before = block.prose[max(use.start - _REACH, 0) : use.end]
    quote = _OPEN_QUOTE.search(before)
    is_closed = quote and re.search(
        rf"{quote[0][0]}(?!\w)", block.prose[use.end : use.end + _REACH]
    )
    if is_closed or _OPEN_FOREIGN_QUOTE.search(before) or _OPEN_CITATION.search(use.source_before):
        return "it is in a quotation"
    return "it may be what a program prints" if _is_output(use) else None


def _is_output(use: DeprecatedUse) -> bool:
    block, before = use.block, use.sides[0]
    if _LOG_LINE.search(before) or _BEFORE_OUTPUT.search(before):
        return True
    for mark in (mark for mark in use.marks if mark.kind in ("emphasis", "strong")):
        if _BEFORE_MARKED_OUTPUT.search(block.text[max(mark.start - 40, 0) : mark.start]):
            return True
    if block.kind == "cell":
        return use.column_header.lower() in lines("decisions", "columns of output")
    return block.kind != "heading" and _LEADS_TO_OUTPUT.search(use.lead_in[-80:]) is not None

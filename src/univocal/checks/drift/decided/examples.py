"""Text that is wrong on purpose, such as the bad examples of a style guide."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english.lists import lines

_BAD = "|".join(lines("decisions", "labels of bad examples"))
_NOUNS = "|".join(lines("decisions", "what is labelled"))
_CROSS = r"[❌✗✘✖❎⛔🚫👎]|:(?:x|-1|thumbsdown|no_entry(?:_sign)?):"
_LABEL = rf"(?:(?:{_NOUNS})s? (?:to |we )?)?(?:{_BAD})(?: (?:{_NOUNS})s?)*(?: \d+| \([^()]*\))?"
_IS_LABEL = re.compile(rf"\W*(?:{_LABEL})\W*|\W*(?:{_CROSS}).*", re.I)
_OPENS_WITH_LABEL = re.compile(rf"(?:^|[.;!?] )\W*(?:{_LABEL}) ?(?::|[-–—] )|{_CROSS}", re.I)
_ENDS_WITH_LABEL = re.compile(rf"\((?:{_BAD})\)|(?:{_CROSS})\W*\Z", re.I)
_LEADS_IN = re.compile(rf"\b(?:{_BAD})(?: (?:{_NOUNS}|these|the following)s?)*:\s*\Z", re.I)
_OPEN_TAG = re.compile(
    rf"<((?:{_BAD})(?:[-_]?examples?)?)(?: [^<>]*)?>(?:(?!</\1>).)*\Z", re.I | re.S
)
_REACH = 300
_NEARBY_BLOCKS = 3


def in_a_bad_example(use: DeprecatedUse) -> str | None:
    if _is_labelled(use) or _OPEN_TAG.search(use.source_before):
        return "it is in an example of what not to write"
    return "the same words stand nearby with the new term" if _has_twin(use) else None


def _is_labelled(use: DeprecatedUse) -> bool:
    block = use.block
    before, after = (
        block.text[max(use.start - _REACH, 0) : use.start],
        block.text[use.end : use.end + _REACH],
    )
    if _OPENS_WITH_LABEL.search(before) or _ENDS_WITH_LABEL.search(after):
        return True
    if any(
        mark.start == 0 and _IS_LABEL.fullmatch(block.text[: mark.end]) for mark in block.marks[:1]
    ):
        return True
    if block.kind == "heading":
        return False
    labels = [block.title, use.lead_in, *(h.text for h in use.document.headings(block)[-1:])]
    if block.kind == "cell":
        labels += [use.column_header, *(cell.text for cell in use.row[:1] if cell is not block)]
    return any(_IS_LABEL.fullmatch(label[:_REACH]) for label in labels) or bool(
        _LEADS_IN.search(use.lead_in[-_REACH:])
    )


def _has_twin(use: DeprecatedUse) -> bool:
    """Whether the edit would make the two halves of a contrast the same."""
    block, new = use.block, use.replacement
    if new is None or block.kind == "heading" or len(block.text) > _REACH:
        return False
    mended = _unlabelled(block.text[: use.start] + new + block.text[use.end :])
    first = max(block.number - _NEARBY_BLOCKS, 0)
    near = use.row or use.document.blocks[first : block.number + _NEARBY_BLOCKS + 1]
    others = (other for other in near if other is not block and other.kind == block.kind)
    is_in_example = new in mended and mended != new
    return is_in_example and any(_unlabelled(other.text) == mended for other in others)


def _unlabelled(text: str) -> str:
    return re.sub(r"^\W*(?:[\w' ]{1,20}: )?", "", text).strip()

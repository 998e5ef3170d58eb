"""Whether a file says what holds today, what is proposed, or what once was."""

import re
from collections.abc import Iterator
from typing import Literal

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.markdown.metadata import read_metadata
from univocal.markdown.model import Document

Status = Literal["current", "proposed", "record"]

LOOKS_AHEAD = frozenset(("plan", "tasks", "story", "delta"))
"""The roles of files that may name what is not built yet."""

_BANNER = lazy(r"\W*+(?:this \w+ (?:is|was|has been) )?(\w++)(?: by\b|\s*[.:—–]|$)", re.I)
_REPLACED = lazy(r"(?<!not )\bsuper[sc]eded,? (?:in part )?by\b(.*)", re.I)
_NO_SUCCESSOR = lazy(r"\W*(?:$|(?:null|none|nil|no|not|nothing|n/?a|false|tbd)(?![\w-]))", re.I)
# "Deprecated endpoints removed" is the status of work that goes on.
_DESCRIBES_A_NOUN = lazy(r"\W*\w+ed (?!as\b)[a-z]+s\b")
_DENIED = lazy(r"\W*\w+(?: by\b(.*)|\s*:\s*([\w/]+|[-—–])\.?$)", re.I)


def status_by_name(path: str) -> Status:
    *folders, name = re.sub(r"[-_ ]", "", path.lower()).split("/")
    names = word_set("status", "record files")
    # In `specs/`, a name such as "history" or "archive" is a feature's.
    if folders[-1:] != ["specs"]:
        names |= word_set("status", "record files outside specs")
    if folders[-2:-1] == ["specs"]:
        folders.pop()
    in_record = not word_set("status", "record folders", "record statuses").isdisjoint(folders)
    return "record" if in_record or name.partition(".")[0] in names else "current"


def stated_status(document: Document) -> Status:
    """What the file says of itself: in its status, its title or a banner."""
    fields = read_metadata(document)[0]
    status = fields["status"].value if "status" in fields else ""
    successor = fields["superseded-by"].value if "superseded-by" in fields else ""
    says_nothing = _is_denied(status) or _DESCRIBES_A_NOUN.match(status)
    opening = [] if says_nothing else re.findall(r"[^\W\d]+", status.lower())[:1]
    headed = (block for block in document.blocks[:12] if block.section)
    under = (b.text for b in headed if document.blocks[b.section[-1]].text.lower() == "status")
    replaced = map(_REPLACED.search, (status, *under))
    marks = {mark.lower() for mark in (*opening, *_marks(document))}
    successors = [successor, *(found[1] for found in replaced if found)]
    is_replaced = not all(map(_NO_SUCCESSOR.match, successors))
    if is_replaced or marks & word_set("status", "record statuses"):
        return "record"
    return "current" if word_set("status", "proposed statuses").isdisjoint(opening) else "proposed"


def _marks(document: Document) -> Iterator[str]:
    yield from re.findall(r"[(\[](\w+)[)\]]", document.title)
    opening = next((block for block in document.blocks[:3] if block.kind != "heading"), None)
    if opening and (banner := _BANNER.match(opening.text)):
        yield "" if _is_denied(opening.text[banner.start(1) :]) else banner[1]


def _is_denied(status: str) -> bool:
    """As in "Superseded by: none" and "Deprecated: no", but not "Deprecated: no longer used"."""
    found = _DENIED.match(status)
    return bool(found and _NO_SUCCESSOR.match(found[1] or found[2] or ""))

"""A line that stood in several files, and that the change altered in substance in one."""

import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.core.wording import clipped
from univocal.english.lists import word_set
from univocal.facts.edits import TOKEN, Edit, likeness
from univocal.facts.kinds.addresses import replaced_addresses
from univocal.facts.kinds.figures_stated import changed_figures
from univocal.facts.model import Gone, Leftover
from univocal.facts.peers import Peers

_MARKER = lazy(r"^[\s>#]*(?:[-*+] |\d+[.)] )?(?:\[.\] )?")
_EXACT = lazy(r"\b\w+_\w+|(?<!\S)--\w[\w-]*|(?i:\b(?:must|shall|should|may|never|not)\b)")
_FEWEST_TOKENS = 6
_LEAST_LIKENESS = 0.5
# What more files share is boilerplate.
_MOST_FILES = 3


def stale(peers: Peers) -> Iterator[Leftover]:
    by_text = {_bare(edit.old): edit for edit in peers.edits(_is_altered)}
    found: dict[str, list[Leftover]] = {}
    for document, start, line in peers.lines(by_text):
        edit = by_text.get(text := _bare(line))
        if not (edit and peers.must_agree(edit.document.path, document.path)):
            continue
        # A page that still has the line, or one that has both, tells of two things.
        if edit.old in edit.document.source.split("\n") or edit.new in document.source.split("\n"):
            continue
        around = document.source[max(start - 400, 0) : start + len(line) + 400]
        # Other pages reword freely, but every agent should be told the same, and so should a spec.
        paths = edit.document.path, document.path
        instructs = any("instructions" in peers.project.roles(path) for path in paths)
        is_bound = instructs or peers.are_close(*paths)
        matters = _is_of_substance(edit) or (instructs and _shares_more(edit, around))
        if not (is_bound and matters):
            continue
        start += line.index(text)
        if mention := peers.left_behind(document, (start, start + len(text)), line):
            gone = Gone("twin", text, _bare(edit.new), "", edit.document.path, _difference(edit))
            found.setdefault(text, []).append(Leftover(gone, mention))
    for twins in found.values():
        if len({left.mention.document.path for left in twins}) <= _MOST_FILES:
            yield from twins


def _bare(line: str) -> str:
    return _MARKER.sub("", line).strip()


def _is_altered(edit: Edit) -> bool:
    """Figures and addresses have their own findings."""
    return (
        len(TOKEN.findall(edit.old)) >= _FEWEST_TOKENS
        and likeness(edit.old, edit.new) >= _LEAST_LIKENESS
        and (_is_of_substance(edit) or _rewords(edit))
        and not (changed_figures(edit) or replaced_addresses(edit))
    )


def _words(line: str) -> set[str]:
    """A link's target differs with the folder of its page."""
    return set(TOKEN.findall(re.sub(r"\]\([^)]*\)", "", _bare(line).lower())))


def _is_of_substance(edit: Edit) -> bool:
    """It loses a number, a name or a modal, or its list grows."""
    old, new = _words(edit.old), _words(edit.new)
    exact = _words(" ".join(_EXACT.findall(edit.old))).union(filter(str.isdecimal, old))
    is_longer_list = 1 < edit.old.count(",") < edit.new.count(",") and old < new
    loses_code = any(code not in edit.new for code in re.findall(r"`([^`]+)`", edit.old))
    return bool(exact - new) or loses_code or (is_longer_list and len(new - old) < _FEWEST_TOKENS)


def _rewords(edit: Edit) -> bool:
    return len((_words(edit.old) ^ _words(edit.new)) - word_set("function-words")) > 1


def _shares_more(edit: Edit, around: str) -> bool:
    """Whether the two pages have the passage in common, and not just the line."""
    own = edit.document.source[max(edit.start - 400, 0) : edit.start + len(edit.new) + 400]
    common = set(own.split("\n")) & set(around.split("\n"))
    return sum(len(TOKEN.findall(line)) > 2 for line in common) > 1


def _difference(edit: Edit) -> str:
    """The old line from just before where the two part."""
    old, new = _bare(edit.old).split(), _bare(edit.new).split()
    same = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return clipped(" ".join(old[max(same - 3, 0) :]), 60)

"""From a word diff to the places where a few words became a few others."""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple

from univocal.english.words import FUNCTION_WORDS, lemma
from univocal.repo.history import Patch

_CONTEXT_WORDS = 3
_MOST_WORDS = 3
_LONGEST_RUN = 120
_LARGEST_FILE_DIFF = 400_000
_NEARBY = 200
# A removal and the addition after it, each of which may span a line end (`~`).
_SWAP = r"(?m)^((?:-.*\n(?:~\n)?){1,2})(?: +\n)?((?:(?:~\n)?\+.*\n){1,2})(?![+-])"
_PIECE = r"[^\W_]+(?:'[a-z]+)?|[^\s*_\[\]\"“”]"
_NOT_PROSE = r"\]\([^)]*\)?|`[^`]*`|<[^>]*>|\S+://\S+|\S*\w[_/.=]\w\S*"


class Commit(NamedTuple):
    age: int = 0
    """How many commits to Markdown came after it, counting the pending change."""
    id: str = ""
    """Empty for that change."""
    subject: str = ""


class Edit(NamedTuple):
    """All in lower case."""

    path: str
    pair: tuple[str, str]
    """`old` and `new` without their endings."""
    old: str
    new: str
    before: tuple[str, ...]
    """The words and marks on the left, the nearest last."""
    after: tuple[str, ...]
    commit: Commit = Commit()


def read_edits(patch: Patch) -> Iterator[Edit]:
    for path, hunks in patch.files:
        for hunk, size in zip(hunks, accumulate(map(len, hunks)), strict=True):
            if size <= _LARGEST_FILE_DIFF and "\n-" in f"\n{hunk}":
                yield from filter(None, (_edit(path, swap) for swap in re.finditer(_SWAP, hunk)))


def _edit(path: str, swap: re.Match[str]) -> Edit | None:
    hunk, (start, end) = swap.string, swap.span()
    if end - start > 2 * _LONGEST_RUN:
        return None
    old, new = _pieces(_text(swap[1], "-")), _pieces(_text(swap[2], "+"))
    left = _shared(old, new)
    right = _shared(old[left:][::-1], new[left:][::-1])
    old_term, new_term = (_term(side[left : len(side) - right]) for side in (old, new))
    if not old_term or not new_term or lemma(old_term) == lemma(new_term):
        return None
    above, tail = _lines_before(hunk, start), hunk[end : end + _NEARBY]
    if _text(above.rpartition("~\n")[2], " +").count("`") % 2 or _is_rewrite(above + tail):
        return None
    from univocal.english.inflection import plain_form  # Most runs read no edit.

    before = tuple(_pieces(_text(above, " +")) + new[:left])[-_CONTEXT_WORDS:]
    after = tuple(new[len(new) - right :] + _pieces(_text(tail, " +")))[:_CONTEXT_WORDS]
    return Edit(
        path, (plain_form(old_term), plain_form(new_term)), old_term, new_term, before, after
    )


def _lines_before(hunk: str, end: int) -> str:
    start = hunk.rfind("\n", 0, end - _NEARBY) + 1 if end > _NEARBY else 0
    return (
        hunk[start:end] if end - start < 10 * _NEARBY else hunk[start] + hunk[end - _NEARBY : end]
    )


def _is_rewrite(around: str) -> bool:
    """Whether most of the text around changed too, so that the words line up by chance."""
    lines = around.split("\n")
    same = sum(len(line) for line in lines if line.startswith(" "))
    return same < sum(len(line) for line in lines if line.startswith(("+", "-"))) / 2


def _text(lines: str, signs: str) -> str:
    return " ".join(line[1:] for line in lines.split("\n") if line and line[0] in signs)


def _pieces(text: str) -> list[str]:
    pieces = re.findall(_PIECE, re.sub(_NOT_PROSE, "\0", text.lower().replace("’", "'")))
    return ["a" if piece == "an" else piece.removesuffix("'s") for piece in pieces]


def _shared(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _term(pieces: list[str]) -> str:
    """The words, if they could be a term."""
    while pieces and (pieces[0] in ("a", "the") or not pieces[0].isalnum()):
        pieces = pieces[1:]
    while pieces and not pieces[-1].isalnum():
        pieces = pieces[:-1]
    words = [piece for piece in pieces if piece != "-"]
    if not 0 < len(words) <= _MOST_WORDS or not all(w.isascii() and w.isalpha() for w in words):
        return ""
    term = " ".join(pieces).replace(" - ", "-")
    ends = term.split(" ")
    return "" if ends[0] in FUNCTION_WORDS or ends[-1] in FUNCTION_WORDS or len(term) < 2 else term

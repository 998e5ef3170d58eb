"""The terms that git history shows being replaced: from word diffs to edits, and their sum."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, islice
from math import inf
from typing import Any, NamedTuple

from univocal.core.grouping import grouped
from univocal.english import lists
from univocal.english.varieties import shared_start
from univocal.english.words import FUNCTION_WORDS, lemma, readings, singular
from univocal.project.project import Project
from univocal.repo import history
from univocal.repo.git import Git, GitError
from univocal.repo.recent import recent_commits
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

_WORD_DIFF = "--word-diff=porcelain"
# In a repository of mostly code, how far back to look for each commit that touches Markdown.
_SEARCHED_FOR_EACH = 5
_FEWEST_CONTEXTS = 3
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


class Replacement(NamedTuple):
    old: str
    new: str
    edits: list[Edit]
    within: tuple[str, str] | None
    """For a phrase, the pair of words that it was widened from."""
    commit: Commit
    """The one that made the most of the edits."""
    times: int
    """How many that one made."""


def recent_edits(project: Project, *, with_pending: bool) -> list[Edit]:
    """Newest first. With no git, no commit, or objects that a partial clone lacks: fewer."""
    git, most = project.git, project.settings.drift.history_commits
    if git is None:
        return []
    edits: list[Edit] = []
    files = history.files_like(git, [""], MARKDOWN_SUFFIXES)
    with suppress(GitError):
        if with_pending and not project.revision:
            base = "--cached" if project.options.hook else project.uncommitted.span
            edits += _read_edits(history.pending_patch(git, base, files, _WORD_DIFF))
        start, searched = project.revision or "HEAD", most * _SEARCHED_FOR_EACH
        read = partial(_read, git, files)
        past = recent_commits(git, project.cache, "renames", read, start, searched)
        for age, (name, (subject, own)) in enumerate(islice(past, most), 1):
            commit = Commit(age, name, subject)
            edits += (Edit._make((*fields, commit)) for fields in own)
    wanted = set(filter(project.is_markdown, {edit.path for edit in edits}))
    return [edit for edit in edits if edit.path in wanted]


def _read(git: Git, files: list[str], commits: list[str]) -> dict[str, tuple[int, Any]]:
    # A file that is added or deleted replaces no word, and its text is most of a patch.
    options = ("--no-walk=unsorted", "--diff-filter=MR", _WORD_DIFF)
    return {
        patch.commit: (
            sum(len(hunk) for file in patch.files for hunk in file.hunks),
            (patch.subject[:200], [edit[:-1] for edit in _read_edits(patch)]),
        )
        for patch in history.patches(git, commits, files, *options)
    }


def _read_edits(patch: history.Patch) -> Iterator[Edit]:
    for path, hunks in patch.files:
        for hunk, size in zip(hunks, accumulate(map(len, hunks)), strict=True):
            if size <= _LARGEST_FILE_DIFF and "\n-" in f"\n{hunk}":
                yield from filter(None, (_edit(path, swap) for swap in re.finditer(_SWAP, hunk)))


def _edit(path: str, swap: re.Match[str]) -> Edit | None:
    hunk, (start, end) = swap.string, swap.span()
    if end - start > 2 * _LONGEST_RUN:
        return None
    old, new = _pieces(_text(swap[1], "-")), _pieces(_text(swap[2], "+"))
    left = shared_start(old, new)
    right = shared_start(old[left:][::-1], new[left:][::-1])
    old_term, new_term = (_term(side[left : len(side) - right]) for side in (old, new))
    if not old_term or not new_term or lemma(old_term) == lemma(new_term):
        return None
    above, tail = _lines_before(hunk, start), hunk[end : end + _NEARBY]
    if _text(above.rpartition("~\n")[2], " +").count("`") % 2 or _is_rewrite(above + tail):
        return None
    from univocal.english.inflection import plain_form  # Most runs read no edit.

    before = tuple(_pieces(_text(above, " +")) + new[:left])[-_CONTEXT_WORDS:]
    after = tuple(new[len(new) - right :] + _pieces(_text(tail, " +")))[:_CONTEXT_WORDS]
    pair = plain_form(old_term), plain_form(new_term)
    return Edit(path, pair, old_term, new_term, before, after)


def _lines_before(hunk: str, end: int) -> str:
    start = hunk.rfind("\n", 0, end - _NEARBY) + 1 if end > _NEARBY else 0
    is_short = end - start < 10 * _NEARBY
    return hunk[start:end] if is_short else hunk[start] + hunk[end - _NEARBY : end]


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


def find_replacements(
    every: list[Edit], is_wanted: Callable[[list[Edit]], bool]
) -> Iterator[Replacement]:
    by_pair = grouped((edit.pair, edit) for edit in every)
    destinations = Counter(edit.pair[0] for edit in every)
    for (old, new), found in sorted(by_pair.items()):
        if len(found) < _FEWEST_CONTEXTS or not is_wanted(found):
            continue
        # Only what came after the last rename the other way counts.
        reverse = Counter(edit.commit.age for edit in by_pair.get((new, old), ()))
        turn = min((age for age, n in reverse.items() if n >= _FEWEST_CONTEXTS), default=inf)
        edits = [edit for edit in found if edit.commit.age < turn]
        undone = sum(n for age, n in reverse.items() if age < turn)
        # A word that became many things was being reworded, not renamed.
        if max(3 * undone, destinations[old] / 3) <= len(edits) and _are_terms(old, new):
            phrases = _phrases(old, new, edits)
            # An ordinary word that was only replaced beside one other word is not the term.
            is_part = readings(old) and len(edits) in map(len, phrases.values())
            for pair, own in (phrases if is_part else {(old, new): edits, **phrases}).items():
                if contexts(own) >= _FEWEST_CONTEXTS:
                    chief = Counter(edit.commit for edit in own).most_common(1)[0]
                    within = None if pair == (old, new) else (old, new)
                    yield Replacement(*pair, own, within, *chief)


def contexts(edits: list[Edit]) -> int:
    """One sentence copied into many files is one piece of evidence."""
    return len({(edit.before, edit.after) for edit in edits})


def _phrases(old: str, new: str, edits: list[Edit]) -> dict[tuple[str, str], list[Edit]]:
    """`night tariff` to `evening tariff`: a diff shows one word, but the term is the phrase."""
    phrases: dict[tuple[str, str], list[Edit]] = {}
    for edit in edits:
        if edit.after and _is_content(word := singular(edit.after[0])):
            wider = edit._replace(after=edit.after[1:])
            phrases.setdefault((f"{edit.old} {word}", f"{edit.new} {word}"), []).append(wider)
        if edit.before and _is_content(word := edit.before[-1]):
            wider = edit._replace(before=edit.before[:-1])
            phrases.setdefault((f"{word} {old}", f"{word} {new}"), []).append(wider)
    return phrases


def _is_content(word: str) -> bool:
    known = readings(word)
    is_nominal = not known or "noun" in known or "adj" in known
    return word.isalpha() and len(word) > 1 and word not in FUNCTION_WORDS and is_nominal


def _are_terms(old: str, new: str) -> bool:
    """Not where the change says something else, as from "true" to "false" or "safe" to "unsafe"."""
    short, long = sorted((old, new), key=len)
    stems = {term.removesuffix("ed").removesuffix("e") for term in (old, new)}
    values = (
        {value.removesuffix("ed").removesuffix("e") for value in line.split()}
        for line in lists.lines("drift-cues", "values")
    )
    return not (
        old == new
        or any(stems <= own for own in values)
        or long.removesuffix(short) in lists.word_set("drift-cues", "negating prefixes")
        or any(set(readings(term)) == {"adv"} for term in (old, new))
    )

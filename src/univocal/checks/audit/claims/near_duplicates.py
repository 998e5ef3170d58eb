"""Requirements that are nearly the same, for a person to compare."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from univocal.checks.audit.claims.clauses import read_clauses, topic_words
from univocal.checks.audit.claims.compare import ClaimIndex, Pair
from univocal.checks.audit.claims.model import Conflict
from univocal.checks.audit.sections import IDENTIFIER
from univocal.checks.audit.statements import Statement
from univocal.documents.model import HIDDEN
from univocal.language.words import lemma
from univocal.wording import clipped, quoted

_LEAST_OVERLAP = 2 / 3
# When one only adds words to the other, it narrows or extends it, and may add more.
_LEAST_OVERLAP_IF_CONTAINED = 0.6
_FEWEST_WORDS = 4
_MOST_CANDIDATES = 50
_HIDDEN = re.compile(f"{HIDDEN}+")
_IGNORED = frozenset(
    ("a", "an", "the", "must", "shall", "should", "be", "is", "are", "of", "to", "that")
)


class _Requirement(NamedTuple):
    statement: Statement
    words: frozenset[str]


def near_duplicates(
    statements: list[Statement], index: ClaimIndex
) -> Iterator[tuple[Pair, Conflict]]:
    """Each requirement with the earlier one that is most like it."""
    distinct: dict[frozenset[str], _Requirement] = {}
    for statement in statements:
        if statement.has_modal and statement.standing != "aside":
            words = (
                frozenset(lemma(t.word) for t in statement.tokens if t.tag != "punct") - _IGNORED
            )
            if len(words) >= _FEWEST_WORDS:
                distinct.setdefault(words, _Requirement(statement, words))
    frequency = Counter(word for words in distinct for word in words)
    by_rare_word: dict[str, list[_Requirement]] = {}
    for requirement in distinct.values():
        # Two sets that overlap this much must share one of their few rarest words.
        size = len(requirement.words)
        rarest = sorted(requirement.words, key=lambda word: (frequency[word], word))
        rarest = rarest[: size - math.ceil(_LEAST_OVERLAP_IF_CONTAINED * size) + 1]
        candidates = dict.fromkeys(
            c for word in rarest for c in by_rare_word.get(word, [])[-_MOST_CANDIDATES:]
        )
        alike = [c for c in candidates if _are_alike(requirement, c)]
        alike.sort(key=lambda c: -_overlap(requirement, c))
        one = requirement.statement
        other = next(
            (c.statement for c in alike[:5] if not _is_cleared(requirement, c, index)), None
        )
        if other:
            yield frozenset((one, other)), _conflict(one, other)
        for word in rarest:
            by_rare_word.setdefault(word, []).append(requirement)


def _overlap(one: _Requirement, other: _Requirement) -> float:
    return len(one.words & other.words) / len(one.words | other.words)


def _are_alike(one: _Requirement, other: _Requirement) -> bool:
    contained = one.words < other.words or other.words < one.words
    return _overlap(one, other) >= (_LEAST_OVERLAP_IF_CONTAINED if contained else _LEAST_OVERLAP)


def _is_cleared(one: _Requirement, other: _Requirement, index: ClaimIndex) -> bool:
    """Requirements on two subjects, or for two cases, can be alike and both hold."""
    first, second = one.statement, other.statement
    if first.block is second.block or index.settles(first, second):
        return True
    if first.block.variant != second.block.variant:
        return True
    if _headings(first) != _headings(second) and _take_subject_from_heading(first, second):
        return True
    if first.block.kind == second.block.kind == "cell" and _row_name(first) != _row_name(second):
        return True
    cases = [
        {t.word for t in takewhile(lambda t: t.word != ",", s.tokens)}
        for s in (first, second)
        if s.tokens[0].tag == "sub"
    ]
    if len(cases) == 2 and cases[0] - cases[1] and cases[1] - cases[0]:
        return True
    if first.page is second.page and _HIDDEN.sub("", first.prose) == _HIDDEN.sub("", second.prose):
        return True  # One template, filled in for several names.
    clauses = [next(read_clauses(statement), None) for statement in (first, second)]
    if clauses[0] is None or clauses[1] is None:
        return False
    for part in ("subject", "condition"):
        a, b = (topic_words(getattr(clause, part)) for clause in clauses)
        if a - b and b - a:
            return True
    return False


def _headings(statement: Statement) -> list[str]:
    headings = statement.page.document.headings(statement.block)
    return [heading.text for heading in headings if not IDENTIFIER.match(heading.text)]


def _take_subject_from_heading(one: Statement, other: Statement) -> bool:
    """Whether they say `this`, or differ by a name: boilerplate, repeated for each section."""
    names = [
        {
            t.text
            for t in s.tokens[1:]
            if t.tag == "code"
            or (t.tag != "modal" and not t.text.islower() and t.text[0].isalpha())
        }
        for s in (one, other)
    ]
    points = any(token.word in ("this", "these") for token in (*one.tokens, *other.tokens))
    return points or bool(names[0] - names[1] and names[1] - names[0])


def _row_name(cell: Statement) -> str:
    name = cell.page.row(cell.block)[0].text
    return "" if IDENTIFIER.match(name) or not cell.block.column else f"{_headings(cell)} {name}"


def _conflict(one: Statement, other: Statement) -> Conflict:
    return Conflict(
        " is nearly the same as ".join(quoted(s.text.rstrip("."), 140) for s in (one, other)),
        "Compare them: merge them, or make the difference explicit.",
        (one.locate(label="this requirement"), other.locate(label="and this one")),
        " | ".join(sorted(clipped(statement.text, 300) for statement in (one, other))),
        "they may both hold",
    )

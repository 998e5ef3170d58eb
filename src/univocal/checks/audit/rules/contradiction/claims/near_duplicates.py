"""Requirements that are nearly the same, for a person to compare."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import takewhile
from typing import NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.checks.audit.rules.contradiction.claims.clauses import read_clauses
from univocal.checks.audit.rules.contradiction.claims.compare import ClaimIndex, Pair
from univocal.checks.audit.rules.contradiction.claims.model import Conflict
from univocal.checks.audit.rules.contradiction.claims.topics import topic_words
from univocal.core.wording import clipped, quoted
from univocal.english.words import lemma
from univocal.markdown.model import HIDDEN

_LEAST_OVERLAP = 2 / 3
# When one only adds words to the other, it narrows or extends it, and may add more.
_LEAST_OVERLAP_IF_CONTAINED = 0.6
_FEWEST_WORDS = 4
_MOST_CANDIDATES = 50
_MOST_TRIED = 5
_HIDDEN = re.compile(f"{HIDDEN}+")
_IGNORED = frozenset(
    ("a", "an", "the", "must", "shall", "should", "be", "is", "are", "of", "to", "that")
)


class _Requirement(NamedTuple):
    statement: Statement
    words: frozenset[str]


def near_duplicates(kb: KnowledgeBase, index: ClaimIndex) -> Iterator[tuple[Pair, Conflict]]:
    """Each requirement with the earlier one that is most like it."""
    requirements = _distinct_requirements(kb.current_pages)
    frequency = Counter(word for requirement in requirements for word in requirement.words)
    by_rare_word: dict[str, list[_Requirement]] = {}
    for requirement in kb.project.progress.through("comparing requirements", requirements):
        rarest = _rarest(requirement.words, frequency)
        candidates = (c for word in rarest for c in by_rare_word.get(word, [])[-_MOST_CANDIDATES:])
        for alike in _most_alike(requirement, dict.fromkeys(candidates)):
            if not _are_cleared(requirement.statement, alike, index):
                pair = (requirement.statement, alike)
                yield frozenset(pair), _conflict(*pair)
                break
        for word in rarest:
            by_rare_word.setdefault(word, []).append(requirement)


def _distinct_requirements(pages: list[Page]) -> list[_Requirement]:
    distinct: dict[frozenset[str], _Requirement] = {}
    for page in pages:
        for number, words in page.cached("requirements", _words_of_requirements).items():
            if len(words) >= _FEWEST_WORDS:
                distinct.setdefault(words, _Requirement(page.statements[number], words))
    return list(distinct.values())


def _words_of_requirements(page: Page) -> dict[int, frozenset[str]]:
    return {
        statement.number: frozenset(lemma(t.word) for t in statement.tokens if t.tag != "punct")
        - _IGNORED
        for statement in page.english_statements
        if not statement.claims_nothing and statement.has_modal and not statement.in_scenario
    }


def _rarest(words: frozenset[str], frequency: Counter[str]) -> list[str]:
    """Two sets that overlap enough must share one of their few rarest words."""
    fewest_shared = math.ceil(_LEAST_OVERLAP_IF_CONTAINED * len(words))
    return sorted(words, key=lambda word: (frequency[word], word))[: len(words) - fewest_shared + 1]


def _most_alike(one: _Requirement, candidates: Iterable[_Requirement]) -> list[Statement]:
    overlaps = {}
    for statement, words in candidates:
        shared = len(one.words & words)
        contained = shared in (len(one.words), len(words))
        overlap = shared / (len(one.words) + len(words) - shared)
        if overlap >= (_LEAST_OVERLAP_IF_CONTAINED if contained else _LEAST_OVERLAP):
            overlaps[statement] = overlap
    return sorted(overlaps, key=overlaps.__getitem__, reverse=True)[:_MOST_TRIED]


def _are_cleared(one: Statement, other: Statement, index: ClaimIndex) -> bool:
    """Requirements on two subjects, or for two cases, can be alike and both hold."""
    return (
        one.block is other.block
        or one.block.variant != other.block.variant
        or index.settles(one, other)
        or (_headings(one) != _headings(other) and _take_subject_from_heading(one, other))
        or (one.block.kind == other.block.kind == "cell" and _row_name(one) != _row_name(other))
        or _diverge(_case(one), _case(other))
        or _fill_one_template(one, other)
        or _differ_in_subject_or_condition(one, other)
    )


def _diverge(one: Set[str], other: Set[str]) -> bool:
    """Whether each has a word that the other lacks."""
    return bool(one - other and other - one)


def _case(statement: Statement) -> set[str]:
    """The words of an opening `If …,`."""
    tokens = statement.tokens if statement.tokens[0].tag == "sub" else []
    return {token.word for token in takewhile(lambda token: token.word != ",", tokens)}


def _fill_one_template(one: Statement, other: Statement) -> bool:
    return one.page is other.page and _HIDDEN.sub("", one.prose) == _HIDDEN.sub("", other.prose)


def _differ_in_subject_or_condition(one: Statement, other: Statement) -> bool:
    a, b = next(read_clauses(one), None), next(read_clauses(other), None)
    if a is None or b is None:
        return False
    parts = ((a.subject, b.subject), (a.condition, b.condition))
    return any(_diverge(topic_words(ours), topic_words(theirs)) for ours, theirs in parts)


def _headings(statement: Statement) -> list[str]:
    headings = statement.page.document.headings(statement.block)
    return [heading.text for heading in headings if not IDENTIFIER.match(heading.text)]


def _take_subject_from_heading(one: Statement, other: Statement) -> bool:
    """Whether they say `this`, or differ by a name: boilerplate, repeated for each section."""
    points = any(token.word in ("this", "these") for token in (*one.tokens, *other.tokens))
    return points or _diverge(_names(one), _names(other))


def _names(statement: Statement) -> set[str]:
    return {
        t.text
        for t in statement.tokens[1:]
        if t.tag == "code" or (t.tag != "modal" and not t.text.islower() and t.text[0].isalpha())
    }


def _row_name(cell: Statement) -> str:
    name = cell.page.row(cell.block)[0].text
    return "" if IDENTIFIER.match(name) or not cell.block.column else f"{_headings(cell)} {name}"


def _conflict(one: Statement, other: Statement) -> Conflict:
    return Conflict(
        " is nearly the same as ".join(quoted(s.text.rstrip("."), 140) for s in (one, other)),
        "Compare them: merge them, or make the difference explicit.",
        (one.locate(label="this requirement"), other.locate(label="and this one")),
        " | ".join(sorted(clipped(statement.text, 300) for statement in (one, other))),
        "nearly-the-same",
    )

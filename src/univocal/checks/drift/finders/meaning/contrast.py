"""Signs that the text knows two terms as two things."""

import re
from bisect import bisect_left

from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Term
from univocal.english.lists import lines, word_set

_REACH = 48
_CUES = "|".join(sorted(word_set("drift-cues", "contrast")))
_SET_AGAINST = re.compile(
    rf" ?[/,&] ?(?:an? |the )?|,? (?:[\w-]+ )?(?:{_CUES}|instead of)\.? (?:an? |the )?"
)
_DEFINES = re.compile(rf" (?:{'|'.join(lines('drift-cues', 'definition'))})\b|:| [-—–] ")
_ARTICLES = ("", "a ", "an ", "the ")


def are_set_against(first: Term, second: Term) -> bool:
    """As in "A and B", "A vs. the B", "A/B" and "A, B"."""
    rare, common = sorted((first, second), key=lambda term: len(term.uses))
    return any(_is_against(use, other) for use in rare.uses for other in _around(use, common))


def each_is_introduced(first: Term, second: Term) -> bool:
    """Whether each has a heading or a definition of its own."""
    rare_first = sorted((first, second), key=lambda term: len(term.uses))
    return all(any(map(_introduces, term.uses)) for term in rare_first)


def share_a_block(first: Term, second: Term) -> bool:
    blocks = {(use.file.path, use.block) for use in first.uses if use.end}
    return any((use.file.path, use.block) in blocks for use in second.uses if use.end)


def are_distinct(first: Term, second: Term) -> bool:
    return each_is_introduced(first, second) or are_set_against(first, second)


def _around(use: Use, term: Term) -> tuple[Use, ...]:
    """The term's last use before this one, and its first after."""
    at = bisect_left(term.uses, use.place, key=lambda other: other.place)
    return term.uses[max(at - 1, 0) : at + 1]


def _is_against(use: Use, other: Use) -> bool:
    end, start = min(use.end, other.end), max(use.start, other.start)
    return (
        use.file is other.file
        and 0 < start - end < _REACH
        and _SET_AGAINST.fullmatch(use.file.prose, end, start) is not None
    )


def _introduces(use: Use) -> bool:
    prose, start = use.file.prose, use.start
    lead = prose[max(start - 6, 0) : start].rpartition("\n")[2]
    if not use.end or lead.lower() not in _ARTICLES:
        return False
    if not use.after:
        return use.block_kind == "heading" or use.file.is_glossary
    return _DEFINES.match(prose, use.end) is not None

"""The figures of a line, each with its unit and the words around it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.edits import Edit
from univocal.facts.kinds.values_literals import unit_of

_SPELT = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = lazy(
    r"(?:(?<=@v)|(?<![\w#§.]))(?<![A-Za-z]-)(?<!\d[,:])"
    rf"(\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)*|(?:{'|'.join(_SPELT)})\b)(?![\d_]|[.:]\d)"
    r"(?:\+?[*`]*[ -]?[*`]*(%|[A-Za-zµ]+))?"
)
_NO_FIGURE = lazy(
    r"^[\s>*#|-]*(?:\[.\]\*? )?(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+(?= [A-Z]))\s"
    r"|\b20\d\d-\d\d(?:-\d\d)?"
    r"|\b20[12]\d\b|\]\([^)]*\)|://(?!localhost)\S+|\b[Rr]equirements?\W+\d[\d., -]*"
    r'|^[\s>*-]*"[^"]{30,}"\s*$'  # A sample of what someone says.
)
_WORD = lazy(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
# These labels name a thing whose number can change.
_SETTINGS = frozenset(("port", "python", "java", "node", "tls"))
# Requirements say these of any subject.
_EMPTY = frozenset(("system", "user", "given", "least", "const", "requirement", "acceptance"))
_NEAR = 4


class Figure(NamedTuple):
    number: str
    text: str
    """With the word after it."""
    start: int
    unit: str
    """Its dimension, such as time."""
    size: float
    before: str
    after: str
    near: frozenset[str]
    then: list[str]
    """The next words, of which one may be what it counts: "40 short tests"."""

    @property
    def value(self) -> str:
        is_spelt = self.number in _SPELT
        return str(_SPELT.index(self.number) + 2) if is_spelt else self.number.replace(",", "")

    @property
    def spellings(self) -> set[str]:
        """What a line that states as much is likely to hold."""
        if not self.value.isdecimal():
            return {self.number}
        number = int(self.value)
        spelt = _SPELT[number - 2 : number - 1] if number > 1 else []
        scaled = (number * self.size * by for by in (1, 1000)) if self.unit == "time" else ()
        written = {self.number, self.value, f"{number:,}", *spelt}
        return written.union(f"{amount:.0f}" for amount in scaled if amount > 9)

    def is_same(self, other: "Figure") -> bool:
        return (self.unit, self.after) == (other.unit, other.after) and self.is_as_much_as(other)

    def is_as_much_as(self, other: "Figure") -> bool:
        if self.unit and other.unit and f"{self.value}{other.value}".isdecimal():
            amounts = (float(figure.value) * figure.size for figure in (self, other))
            return self.unit == other.unit and isclose(next(amounts), next(amounts))
        # Code counts time in milliseconds, and seldom says so.
        timed, bare = (self, other) if self.unit else (other, self)
        if (timed.unit, timed.size, bare.unit) == ("time", 1, "") and len(bare.value) > 3:
            return bare.value in (timed.value, f"{timed.value}000")
        is_other_thing = timed.unit != bare.unit and bare.after and bare.after != timed.after
        return self.value == other.value and not is_other_thing


def figures_in(line: str) -> Iterator[Figure]:
    text = _NO_FIGURE.sub(lambda match: " " * len(match[0]), line)
    for match in _NUMBER.finditer(text):
        number, word = match[1], (match[2] or "").lower()
        ahead = text[max(match.start() - 200, 0) : match.start()]
        behind = text[match.end(1) : match.end(1) + 200]
        unit, size = unit_of(word)
        label = re.search(r"(\w+?)s? $", ahead.lower())
        if label and not unit and label[1] in word_set("numbers", "labels") - _SETTINGS:
            continue
        if re.search(r"\w:$", ahead) and behind[:1].isalpha() and not unit:  # An image's tag.
            continue
        before, after = _stems(ahead), _stems(behind)
        counted = "" if unit else "".join(_stems(word)[:1])
        shown = re.sub("[*`]", "", match[0]) if unit or counted else number
        near = frozenset(before[-_NEAR:] + after[:_NEAR])
        last, then = "".join(before[-1:]), after[:2] if counted else []
        if len(number) < 16:
            yield Figure(number, shown, match.start(), unit, size, last, counted, near, then)


@lru_cache(1024)
def changed_figures(edit: Edit) -> list[tuple[Figure, Figure]]:
    """Each figure that gave way to another, beside the same word or unit."""
    old, new = list(figures_in(edit.old)), list(figures_in(edit.new))
    lost = [a for a in old if not any(map(a.is_same, new))]
    come = [b for b in new if not any(map(b.is_same, old))]
    pairs = []
    for one in lost:
        for other in come:
            is_beside = one.unit or one.after or (one.before and one.before == other.before)
            if is_beside and (one.unit, one.after) == (other.unit, other.after):
                pairs.append((one, other))
                come.remove(other)
                break
    return pairs


@lru_cache(4096)
def subject_of(line: str) -> frozenset[str]:
    return frozenset(_stems(line))


def _stems(text: str) -> list[str]:
    """Of the words that tell a subject, also inside names: `maxRetries` is about a retry."""
    words = filter(_tells_a_subject, map(str.lower, _WORD.findall(text)))
    return [re.sub(r"(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$", "", word)[:6] for word in words]


def _tells_a_subject(word: str) -> bool:
    is_empty = word in word_set("function-words") or word in _EMPTY
    return not (is_empty or word in _SPELT or unit_of(word)[0])

"""A second name that the text declares, where both stay in use: "a shard (also called a slice)"."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.finders.meaning.sample import DETERMINERS
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.lists import lines, word_set
from univocal.english.naming import cues
from univocal.english.words import EVERYDAY, FUNCTION_WORDS, rank, readings, singular

_MOST_DECLARATIONS = 40
_MOST_USES = 500
_MOST_WORDS = 3
_REACH = 80
_LEAD = 24
_ATTACHING = word_set("function-words", "prepositions") | {"and", "or"}
_FORMER = lines("naming", "former name")
_CUES = lines("naming", "alias", "former name")
_NAME = r"[A-Za-z][\w-]*"
_DECLARATION = re.compile(
    rf"(?: \(|, | [-—–] | (?:is|are|was|were) | (?=aka|a\.k))(?:which (?:is|are|was|were) )?"
    rf"(?P<cue>{cues('alias', 'former name')}),? (?:an? |the )?\"?"
    rf"(?P<alias>{_NAME}(?: {_NAME}){{0,{_MOST_WORDS - 1}}}?)\"?(?=[).,;:\n]| [-—–] | or |$)"
)
_LAST_WORDS = re.compile(rf"(?:{_NAME} )*{_NAME}(?=\"?$)")


class Declaration(NamedTuple):
    file: FileWords
    start: int
    end: int
    name: str
    alias: str
    is_former: bool
    is_whole: bool
    """Whether the name is all of the noun phrase that the alias could stand for."""

    def holds(self, use: Use) -> bool:
        return use.end >= self.start - 1 and use.start < self.end


def find(inventory: Inventory) -> Iterator[Lead]:
    everywhere = (declared for file in inventory.files for declared in _declarations(file))
    # A word that is everywhere is a general class, or the end of a phrase that was misread.
    rare = (d for d in everywhere if inventory.count((d.name, d.alias)) <= _MOST_USES)
    declarations = list(islice(rare, _MOST_DECLARATIONS))
    by_file = {file: list(group) for file, group in groupby(declarations, lambda d: d.file)}
    for declared in {(d.name, d.alias): d for d in reversed(declarations)}.values():
        forms = in_any_number(declared.name) | in_any_number(declared.alias)
        yield Lead(forms, partial(_clusters, declared, by_file))


def _clusters(
    declared: Declaration, by_file: dict[FileWords, list[Declaration]], found: Found
) -> Iterator[Cluster]:
    name, alias = (
        Term.of(
            use
            for use in Term.among(found, in_any_number(term)).uses
            if not any(d.holds(use) for d in by_file.get(use.file, ()))
        )
        for term in (declared.name, declared.alias)
    )
    if min(len(name.uses), len(alias.uses)) >= FLOOR:
        yield _cluster(declared, name, alias)


def _declarations(file: FileWords) -> Iterator[Declaration]:
    # The whole pattern is slow, so it is tried only around a cue.
    for cue in _CUES:
        at = -1
        while (at := file.prose.find(cue, at + 1)) >= 0:
            match = _DECLARATION.search(file.prose, max(at - _LEAD, 0), at + _REACH)
            if (
                match
                and match.span("cue") == (at, at + len(cue))
                and (declared := _read(file, match))
            ):
                yield declared


def _read(file: FileWords, match: re.Match[str]) -> Declaration | None:
    clause = _LAST_WORDS.search(file.prose[max(match.start() - _REACH, 0) : match.start()])
    before = clause[0].lower().split()[::-1] if clause else []
    words = list(takewhile(_is_nominal, before))
    alias = match["alias"].lower().split()
    if not 0 < len(words) <= _MOST_WORDS or not FUNCTION_WORDS.isdisjoint(alias):
        return None
    name, other = (" ".join([*n[:-1], singular(n[-1])]) for n in (words[::-1], alias))
    if _is_short_for(*sorted((name, other), key=len)):
        return None
    lead = [word for word in before[len(words) :] if word not in DETERMINERS]
    is_whole = not lead or lead[0] not in _ATTACHING
    return Declaration(file, *match.span(), name, other, match["cue"] in _FORMER, is_whole)


def _is_nominal(word: str) -> bool:
    classes = readings(word)
    return word not in FUNCTION_WORDS and (not classes or "noun" in classes or "adj" in classes)


def _is_short_for(short: str, long: str) -> bool:
    """An acronym or a part of a name is introduced in order to be used."""
    letters = iter(long)
    return short in long or (short[0] == long[0] and all(letter in letters for letter in short))


def _cluster(declared: Declaration, name: Term, alias: Term) -> Cluster:
    said = "a name and its former name" if declared.is_former else "two names for one thing"
    relation = f"{said}, as {declared.file.path} says"
    return Cluster("synonym", "surface", (name, alias), relation, name.name, _doubt(declared))


def _doubt(declared: Declaration) -> str:
    if not declared.is_whole:
        return "the second name may stand for a longer phrase"
    if min(rank(declared.name), rank(declared.alias)) < EVERYDAY:
        return "one is an everyday word with other senses"
    return ""

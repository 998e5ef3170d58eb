"""Two files of one folder that say the same under two names: `lint.md` beside `check.md`."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

from univocal.checks.drift.corpus.inventory import Inventory, file_stem
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.finders.meaning.contrast import are_set_against
from univocal.checks.drift.finders.meaning.lexicon import Pair, are_siblings, are_synonyms, pairs
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_number
from univocal.english.words import FUNCTION_WORDS, readings

_FEWEST_SHARED = 4
_ALIKE = 0.45
_NEARLY_THE_SAME = 0.8
_MOST_COMPARED = 12
"""In a folder with more such names, only synonyms are compared."""
_TEMPLATE = 0.75
_MOST_PAIRS = 10
_OPENING_WORDS = 200
"""So many of the distinct words of a file are compared."""

Folder = dict[str, FileWords]


def find(inventory: Inventory) -> Iterator[Lead]:
    everywhere = ((pair, folder) for folder in _folders(inventory) for pair in _alike(folder))
    for pair, folder in islice(everywhere, _MOST_PAIRS):
        forms = in_any_number(pair[0]) | in_any_number(pair[1])
        yield Lead(forms, partial(_clusters, pair, folder))


def _clusters(pair: Pair, folder: Folder, found: Found) -> Iterator[Cluster]:
    first, second = (
        Term.of([Use(folder[name], 0, 0, name), *Term.among(found, in_any_number(name)).uses])
        for name in pair
    )
    if not are_set_against(first, second):
        doubt = "" if are_synonyms(pair) else "the files may only follow one template"
        relation = "two names for what two files describe alike"
        yield Cluster("synonym", "context", (first, second), relation, doubt=doubt)


def _folders(inventory: Inventory) -> list[Folder]:
    """The files that one word names. A skill has its folder's name."""
    folders: dict[str, Folder] = {}
    for file in inventory.files:
        folder, name = file.path.rpartition("/")[0], file_stem(file.path)
        if name == "skill":
            folder, _, name = folder.lower().rpartition("/")
        if name.isalpha():
            folders.setdefault(folder, {})[name] = file
    return [folder for folder in folders.values() if len(folder) > 1]


def _alike(folder: Folder) -> Iterator[Pair]:
    acts = sorted(name for name in folder if _names_an_act(name))
    if len(folder) <= _MOST_COMPARED:
        compared = set(filter(are_synonyms, combinations(sorted(folder), 2)))
        compared.update(combinations(acts, 2))
    else:
        compared = {p for p in pairs("same nouns", "nouns", "verbs") if folder.keys() >= set(p)}
    bodies = {name: _body(folder[name]) for name in {name for pair in compared for name in pair}}
    for pair in sorted(compared):
        first, second = (bodies[name] - set(pair) for name in pair)
        likeness = _likeness(first, second)
        if likeness < (_ALIKE if are_synonyms(pair) else _NEARLY_THE_SAME) or are_siblings(pair):
            continue
        # A third file that is as like them shows a template.
        others = (file for name, file in folder.items() if name not in pair)
        if all(
            _likeness(first, _body(f)) < likeness * _TEMPLATE
            for f in islice(others, _MOST_COMPARED)
        ):
            yield pair


def _names_an_act(name: str) -> bool:
    return readings(name).get("verb") == name or name.endswith(("er", "or"))


def _body(file: FileWords) -> set[str]:
    words = {word.lower() for word in file.vocabulary[:_OPENING_WORDS]}
    return {word.removesuffix("s") for word in words - FUNCTION_WORDS}


def _likeness(first: set[str], second: set[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared >= _FEWEST_SHARED else 0.0

"""One word spelt in two ways, or clipped. UK and US forms are one candidate, however many words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from univocal.checks.drift.candidate import CLEAR_MAJORITY, FLOOR, Candidate, Term, are_rivals
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.index import Index
from univocal.checks.drift.uses import Use
from univocal.core.grouping import grouped
from univocal.english.lists import lines
from univocal.english.varieties import OTHER, Spellings, Variety, label, spellings, variety_of
from univocal.english.words import FUNCTION_WORDS, lemma

_RELATION = "two spellings of one word"
_CLIPPED = "a word and its clipped form"
_SWAPPED = "writers often swap the two on purpose"


def find(index: Index, focus: Focus) -> Iterator[Candidate]:
    """The pairs that the variety of English does not decide. The usual spelling is second."""
    for pair in map(str.split, lines("drift-spellings", "pairs")):
        forms = [(word, f"{word}s") for word in pair]
        if all(word in index.forms for word in pair) and focus.holds(*forms[0], *forms[1]):
            terms = tuple(_term(index, own) for own in forms)
            if are_rivals(*(term.votes for term in terms)) and not spellings(pair[0]):
                is_sure = terms[0].votes < terms[1].votes and index.code.isdisjoint(pair)
                doubt = "" if is_sure else "the other spelling is the usual one, or a name in code"
                yield Candidate("spelling", terms, _RELATION, doubt=doubt)


def find_clipped(index: Index, focus: Focus) -> Iterator[Candidate]:
    for short, word in map(str.split, lines("drift-clipped")) if focus.wants_all else ():
        plural = f"{word[:-1]}ies" if word.endswith("y") else f"{word}s"
        if index.forms.keys() & {word, plural} and focus.holds(short, f"{short}s"):
            # Among other words, where it cannot be a label or a field's name.
            clipped = Term.of(use for use in index.uses([short, f"{short}s"]) if use.previous_word)
            full = Term.of(index.uses_in_any_case([word, plural]))
            if min(clipped.votes, full.votes) >= FLOOR:
                terms = (clipped, full)
                yield Candidate("abbreviation", terms, _CLIPPED, "ambiguous", full.name, _SWAPPED)


def find_mixture(
    index: Index, focus: Focus, is_settled: Callable[[str], bool]
) -> Iterator[Candidate]:
    asked = list(filter(variety_of, focus.keys))
    if not asked:
        return
    words = (word for word in filter(variety_of, index.forms) if not is_settled(word))
    counts = _without_oxford({word: index.count(*index.casings(word)) for word in words})
    votes = _votes(counts)
    totals = {v: sum(n for word, n in counts.items() if variety_of(word) == v) for v in OTHER}
    ours = max(OTHER, key=lambda variety: (votes[variety], totals[variety]))
    if all(variety_of(word) == ours or word not in counts for word in asked):
        return
    strays, models = (
        _term(index, (word for word in counts if variety_of(word) == variety))
        for variety in (OTHER[ours], ours)
    )
    if not are_rivals(strays.votes, models.votes):
        return
    (key, stray), *others = by_word(strays.uses).items()
    if not others and (model := by_word(models.uses).get(key)):
        doubt = "the other form also names something in code" if stray.name in index.code else ""
        yield Candidate("spelling", (stray, model), _RELATION, "drift", model.name, doubt)
        return
    yield Candidate(
        "spelling",
        (strays._replace(name=label(OTHER[ours])), models._replace(name=label(ours))),
        "both in use",
        "drift" if votes[ours] >= CLEAR_MAJORITY * votes[OTHER[ours]] else "likely_drift",
        preferred=label(ours),
        doubt="the other variety has more uses" if strays.votes > models.votes else "",
        variety=ours,
    )


def by_word(uses: Iterable[Use]) -> dict[str, Term]:
    """Each word with its inflections, under a key that both its spellings have."""
    groups = grouped((lemma(both_spellings(use.text).us), use) for use in uses)
    return {key: Term.of(group) for key, group in groups.items()}


def both_spellings(word: str) -> Spellings:
    both = spellings(word.lower())
    assert both
    return both


def _term(index: Index, words: Iterable[str]) -> Term:
    return Term.of(use for use in index.uses_in_any_case(words) if not _is_in_a_name(use))


def _is_in_a_name(use: Use) -> bool:
    """A name or a constant keeps its spelling: the Ministry of Defence, CANCELLED."""
    if not use.text.istitle() or not use.is_in_running_text:
        return use.text.isupper()
    beside = (word.lower() for word in (use.previous_word, use.next_word) if word[:1].isupper())
    return use.has_a_chosen_capital or not FUNCTION_WORDS.issuperset(beside)


def _votes(counts: dict[str, int]) -> Counter[Variety]:
    """A family has one vote, so that one much-used word does not decide for the project."""
    margins: Counter[str] = Counter()
    for word, count in counts.items():
        margins[both_spellings(word).family] += count if variety_of(word) == "us" else -count
    return Counter("us" if margin > 0 else "uk" for margin in margins.values() if margin)


def _without_oxford(counts: dict[str, int]) -> dict[str, int]:
    """UK English with -ize throughout is a variety of its own, and no mixture."""
    rest = {word: n for word, n in counts.items() if not both_spellings(word).may_be_oxford}
    votes = _votes(rest)
    has_ise = any(variety_of(word) == "uk" for word in counts.keys() - rest.keys())
    return rest if votes["uk"] >= max(FLOOR, votes["us"] + 1) and not has_ise else counts

"""One compound written closed, hyphenated or open: "subagent", "sub-agent", "sub agent"."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory, are_rivals
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.inflection import in_any_form, in_any_number
from univocal.english.lists import word_set
from univocal.english.words import BASIC, FUNCTION_WORDS, lemma, rank, readings, singular

_RELATION = "one compound, joined in different ways"
_HYPHEN_MAJORITY = 3
_PREFIXES = word_set("drift-word-parts", "prefixes")
_NOT_PARTS = FUNCTION_WORDS | word_set("drift-word-parts", "suffixes", "particles")
_BEFORE_A_NOUN = word_set("function-words", "determiners", "prepositions") - {"to", "that"}
_BEFORE_A_VERB = word_set("function-words", "modals", "pronouns") | {"to"}


class Compound(NamedTuple):
    head: tuple[str, ...]
    endings: frozenset[str]
    """The forms of its last part."""

    def forms(self, joint: str) -> list[str]:
        head = joint.join(self.head) + joint
        return [head + ending for ending in self.endings]


def find(inventory: Inventory) -> Iterator[Lead]:
    compounds = {c: c.forms(" ") if _can_be_open(c) else [] for c in _compounds(inventory)}
    if focus := inventory.focus:
        compounds = {
            compound: spaced
            for compound, spaced in compounds.items()
            if any(map(focus.holds, compound.forms("") + compound.forms("-") + spaced))
        }
    pair_counts = inventory.pair_counts(form for forms in compounds.values() for form in forms)
    for compound, spaced in compounds.items():
        closed, hyphenated = compound.forms(""), compound.forms("-")
        counts = (
            inventory.count(closed),
            inventory.count(hyphenated),
            sum(map(pair_counts.__getitem__, spaced)),
        )
        # Between hyphen and space, a lone use is mostly grammar.
        if are_rivals(counts) if counts[0] else min(counts[1:]) >= FLOOR:
            yield Lead(closed + hyphenated + spaced, partial(_clusters, compound, inventory))


def _compounds(inventory: Inventory) -> Iterator[Compound]:
    counts = inventory.counts
    lasts: dict[tuple[tuple[str, ...], str], set[str]] = {}
    for word in inventory.in_focus:
        for *head, last in [word.split("-")] if "-" in word else _splits(word, inventory):
            if last[0].isdigit() and (len(head[-1]) < 3 or readings(head[-1])):
                continue  # "R-1" and "step-1" are labels, unlike "UTF-8".
            if "".join((*head, last)) in FUNCTION_WORDS or (
                all(len(part) == 1 for part in head) and len(last) == 1
            ):
                continue  # "A-Z" is a range.
            lasts.setdefault((tuple(head), _base(last)), set()).update(
                in_any_number(singular(last))
            )
    false = word_set("drift-word-parts", "false compounds")
    for (parts, base), endings in lasts.items():
        closed = "".join(parts)
        # An irregular form can complete another word, as "lent" does in "relent".
        regular = (e for e in in_any_form(base) if e == base or e.endswith(("s", "ed", "ing")))
        endings |= {ending for ending in regular if closed + ending in counts}
        compound = Compound(parts, frozenset(endings))
        if "-".join((*parts, base)) not in false and (
            inventory.count(compound.forms("")) >= FLOOR
            or (inventory.count(compound.forms("-")) >= FLOOR and not _is_slug(compound, inventory))
        ):
            yield compound


def _base(word: str) -> str:
    return lemma(word) if word.endswith(("ed", "ing")) else singular(word)


def _splits(word: str, inventory: Inventory) -> list[list[str]]:
    """The ways to cut a closed word into two words that the corpus has."""
    counts = inventory.counts
    return [
        [word[:at], word[at:]]
        for at in range(2, len(word) - 2)
        if word[at:] in counts and word[:at] in counts and word[at:] not in _NOT_PARTS
    ]


def _can_be_open(compound: Compound) -> bool:
    """With a function word the open form is grammar: "set up", "in line", "may be"."""
    first = compound.head[0]
    return (
        len(first) > 1 and first not in FUNCTION_WORDS and _NOT_PARTS.isdisjoint(compound.endings)
    )


def _clusters(compound: Compound, inventory: Inventory, found: Found) -> Iterator[Cluster]:
    closed, hyphenated, spaced = (
        [use for form in compound.forms(joint) for use in found[form]]
        if joint != " " or _can_be_open(compound)
        else []
        for joint in ("", "-", " ")
    )
    camel = [use for use in closed if _is_camel_case(use.text)]
    closed = [use for use in closed if not _is_camel_case(use.text)]
    spaced = [u for u in spaced if not _is_verb_and_object(u)]
    # "AN other" is no cut of "another": an acronym is a word of its own.
    if (
        not any(use.text[:2].isupper() for use in closed)
        and closed
        and readings(closed[0].text.lower())
    ):
        spaced = [use for use in spaced if not use.text[:2].isupper() or use.text.isupper()]
    hyphenated = [use for use in hyphenated if not (_is_in_a_name(use) or _is_a_label(use))]
    closed, hyphenated, spaced = _without_odd_inflection(closed, hyphenated, spaced)
    if len(closed) >= FLOOR and _is_only_a_noun(closed):
        hyphenated = [use for use in hyphenated if not use.text.lower().endswith("ed")]
    if not _share_an_inflection(closed, hyphenated + spaced) or _is_only_a_key(closed, inventory):
        closed = []
    if (
        closed
        and all(u.text.isupper() for u in closed)
        and all(u.text.islower() for u in hyphenated)
    ):
        hyphenated = []  # A product's name in capitals, and a package named after it.
    if not any(use.next_word == "of" for use in closed) and closed:
        spaced = _unless_another_sense(spaced)
    if len(closed) >= FLOOR or (closed and _is_a_slip(closed[0], hyphenated, spaced, inventory)):
        yield from _around_closed(closed, hyphenated, spaced)
    elif len(camel) >= FLOOR and not any(use.text in inventory.code for use in camel):
        yield from _around_name(camel, spaced)
    elif not _is_slug(compound, inventory):
        yield from _around_hyphen(hyphenated, spaced)


def _around_closed(
    closed: list[Use], hyphenated: list[Use], spaced: list[Use]
) -> Iterator[Cluster]:
    term = Term.of(closed)
    doubt = "the hyphen may give another meaning" if _tells_when(hyphenated, closed) else ""
    yield Cluster("compound", "identity", (term, Term.of(hyphenated)), _RELATION, doubt=doubt)
    if len(hyphenated) > len(closed):
        spaced = list(filter(_modified, spaced))  # A hyphen is needed only before a noun.
    if spaced and sum(not use.touches_slash for use in closed) >= min(FLOOR, len(closed)):
        first, *_, last = spaced[0].text.lower().split(" ")
        if len(spaced) < FLOOR and "verb" in readings(first) and "noun" not in readings(last):
            return  # As in "they stand alone".
        is_free = "adj" in readings(first) and (rank(first) < BASIC or len(spaced) < FLOOR)
        doubt = f'"{first}" may be a plain adjective' if is_free else ""
        yield Cluster("compound", "surface", (term, Term.of(spaced)), _RELATION, doubt=doubt)


def _is_a_slip(use: Use, hyphenated: list[Use], spaced: list[Use], inventory: Inventory) -> bool:
    """Whether a lone closed form is a variant of the others, and not a name from the code."""
    is_code = use.text in inventory.code or use.touches_slash or use.block_kind == "cell"
    return not is_code and are_rivals((1, max(len(hyphenated), len(spaced))))


def _unless_another_sense(spaced: list[Use]) -> list[Use]:
    """In "the run time of a job" the last word is the head, with a meaning of its own."""
    return [] if 2 * sum(use.next_word == "of" for use in spaced) >= len(spaced) else spaced


def _tells_when(hyphenated: list[Use], closed: list[Use]) -> bool:
    """As in "the pre-fix build", where the closed form is an English noun of its own."""
    return (
        all(use.text.lower().startswith(("pre-", "post-")) for use in hyphenated)
        and 2 * sum(map(_stands_as_noun, hyphenated)) <= len(hyphenated)
        and any("noun" in readings(use.text.lower()) for use in closed)
    )


def _around_name(camel: list[Use], spaced: list[Use]) -> Iterator[Cluster]:
    """A type's name beside its words is a convention, but a name cut in two is drift."""
    names = {use.text for use in camel}
    cut = [use for use in spaced if use.text.replace(" ", "") in names and _is_running_text(use)]
    yield Cluster("compound", "surface", (Term.of(camel), Term.of(cut)), _RELATION)


def _around_hyphen(hyphenated: list[Use], spaced: list[Use]) -> Iterator[Cluster]:
    """A hyphen that comes only before a noun is grammar, so like is compared with like."""
    as_nouns = tuple(Term.of(filter(_stands_as_noun, uses)) for uses in (hyphenated, spaced))
    if all(len(term.uses) >= FLOOR for term in as_nouns):
        terms = (as_nouns[0], Term.of(use for use in spaced if not _modified(use)))
        yield Cluster("compound", "surface", terms, _RELATION)
        return
    ours, theirs = ({_modified(use) for use in uses} - {""} for uses in (hyphenated, spaced))
    terms = (Term.of(filter(_modified, hyphenated)), Term.of(filter(_modified, spaced)))
    if not terms[0].uses or not terms[1].uses:
        return
    first, *_, last = terms[1].name.lower().split(" ")
    is_noun_phrase = "noun" in readings(last) and not last.endswith("ed")
    if is_noun_phrase and "adj" not in readings(first) and first not in _PREFIXES:
        return  # Two nouns need no hyphen, and the same words are right without one elsewhere.
    # Any two words can take a hyphen before a noun; a term takes it most of the time.
    signs = [bool(ours & theirs), len(terms[0].uses) >= _HYPHEN_MAJORITY * len(terms[1].uses)]
    if any(signs):
        doubt = "" if all(signs) else "a hyphen before a noun is often only grammar"
        yield Cluster("compound", "surface", terms, _RELATION, terms[0].name, doubt, everyday=True)


def _is_only_a_noun(closed: list[Use]) -> bool:
    """Then a participle is another word: "user-named" is no form of "username"."""
    forms = {use.text.lower() for use in closed}
    return not any(form.endswith(("ed", "ing")) or "verb" in readings(form) for form in forms)


def _share_an_inflection(closed: list[Use], others: list[Use]) -> bool:
    """A participle is no variant of a bare form: "home-based" and "Homebase"."""
    ours, theirs = ({u.text.lower().endswith("ed") for u in uses} for uses in (closed, others))
    return not (ours and theirs) or not ours.isdisjoint(theirs)


def _is_only_a_key(closed: list[Use], inventory: Inventory) -> bool:
    """Whether it is a name from the code that only ever heads its own section or row."""
    return all(use.text in inventory.code and not (use.before or use.after) for use in closed)


def _is_in_a_name(use: Use) -> bool:
    """As in "owner/some-tool", or a lower-case slug alone in its cell."""
    alone = use.block_kind == "cell" and not (use.before or use.after) and use.text.islower()
    return alone or (use.before[-2:-1].isalnum() and use.before.endswith("/") and not use.next_word)


def _is_a_label(use: Use) -> bool:
    """A letter before an acronym tells its kind: "A-ID" is no "aid"."""
    return use.text[1:2] == "-" and use.text[:4].isupper()


def _without_odd_inflection(*joinings: list[Use]) -> list[list[Use]]:
    """A lone use is a slip only if the others have its ending: "builtins" is no "built-in"."""
    if all(len(uses) != 1 for uses in joinings):
        return list(joinings)
    words = Counter(_letters(use) for uses in joinings for use in uses)
    return [[] if len(uses) == 1 and words[_letters(uses[0])] == 1 else uses for uses in joinings]


def _letters(use: Use) -> str:
    return use.text.lower().replace("-", "").replace(" ", "")


def _is_camel_case(word: str) -> bool:
    return not (word[1:].islower() or word.isupper())


def _is_slug(compound: Compound, inventory: Inventory) -> bool:
    """Whether its hyphenated form is the name of a command, a key or a file."""
    return any(
        form in inventory.code or form in inventory.file_names for form in compound.forms("-")
    )


def _is_running_text(use: Use) -> bool:
    return use.block_kind in ("paragraph", "item") and use.previous_word.islower()


def _is_verb_and_object(use: Use) -> bool:
    """As in "to check lists"."""
    first = use.text.lower().partition(" ")[0]
    return first not in _PREFIXES and (
        use.role == "body-imperative"
        or (use.previous_word.lower() in _BEFORE_A_VERB and "verb" in readings(first))
    )


def _modified(use: Use) -> str:
    """The noun that the use stands before, if it does."""
    word = use.next_word.lower()
    if not word or word in FUNCTION_WORDS or singular(use.text.lower()) != use.text.lower():
        return ""
    classes = readings(word)
    return singular(word) if "noun" in classes or not classes else ""


def _stands_as_noun(use: Use) -> bool:
    last = use.text.lower().replace("-", " ").rpartition(" ")[2]
    following = use.next_word.lower()
    if "noun" not in readings(last) or last.endswith("ed") or following in ("and", "or"):
        return False
    ends_phrase = following in FUNCTION_WORDS or use.after[:1] in ".;:)?"
    if singular(last) != last:
        return use.text[1:].islower() and (ends_phrase or use.after[:1] == ",")
    return ends_phrase and use.previous_word.lower() in _BEFORE_A_NOUN

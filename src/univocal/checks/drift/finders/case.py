"""A name or an acronym written in several cases: "GitHub" and "Github", "JSON" and "json"."""

from collections.abc import Iterator
from functools import cache, partial

from univocal.checks.drift.corpus.inventory import FLOOR, Inventory, least_against
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.leads import Found, Lead
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, by_word, readings

_LONGEST_ACRONYM = 5
_NAME_MAJORITY = 2
"""How many times as often an unlisted word must be capitalised mid-sentence, to be a name."""
_RARE_SHARE = 0.05
"""Below this share, an acronym in lower case is more likely code without its backticks."""
_MOST_SUBCOMMANDS = 3
_COMMANDS = word_set("drift-names", "commands")


def find(inventory: Inventory) -> Iterator[Lead]:
    for forms in _families(inventory).values():
        if _varies(forms, inventory):
            yield Lead(forms, partial(_clusters, forms, inventory))


def _clusters(forms: list[str], inventory: Inventory, found: Found) -> Iterator[Cluster]:
    word = forms[0]
    casings: dict[str, list[Use]] = {}
    usual = _known().get(word) or max(inventory.casings[word], key=inventory.written.__getitem__)
    for use in (use for form in forms for use in found[form] if _shows_its_case(use, usual)):
        casings.setdefault(use.text[: len(word)], []).append(use)
    if word.endswith("s") and word.upper() in casings:
        casings.pop(f"{word[:-1].upper()}s", None)  # The plural of a shorter acronym.
    least = least_against(max(map(len, casings.values()), default=0))
    if len(word) <= 2 and word not in _known():
        least = FLOOR
    terms = {
        casing: Term.of(uses)
        for casing, uses in casings.items()
        # Once in capitals is a label or a variable.
        if len(uses) >= (FLOOR if casing.isupper() and casing != usual else least)
    }
    if len(terms) > 1 and (cluster := _cluster(word, terms, inventory)):
        yield cluster


@cache
def _known() -> dict[str, str]:
    listed = word_set("drift-names", "names", "acronyms", "commands")
    return {name.lower(): name for name in listed}


def _families(inventory: Inventory) -> dict[str, list[str]]:
    """Each word that may be a name, with its plural. An ordinary word's case has a reason."""
    families: dict[str, list[str]] = {}
    for word in inventory.in_focus:
        casings = inventory.casings[word]
        if len(word) < 2 or (len(casings) == 1 and casings[0] == word and word not in _known()):
            continue
        stem = word[:-1]
        is_plural = word[-1] == "s" and stem in inventory.counts and not _ends_in_capital(casings)
        base = stem if is_plural and word not in _known() else word
        if base in _known() or not is_ordinary(base):
            plural = inventory.casings.get(f"{base}s")
            with_plural = plural and not _ends_in_capital(plural) and f"{base}s" not in _known()
            families[base] = [base, f"{base}s"] if with_plural else [base]
    return families


def _ends_in_capital(casings: list[str]) -> bool:
    return any(casing[-1].isupper() for casing in casings)


@by_word
def is_ordinary(word: str) -> bool:
    stems = (word.removesuffix(suffix) for suffix in ("", "al", "ly", "able", "ness", "ing"))
    return (
        "-" in word
        or word in FUNCTION_WORDS
        or any(readings(s) for s in stems if s == word or len(s) > 5)
    )


def _varies(forms: list[str], inventory: Inventory) -> bool:
    """Whether two casings are used enough, in proportions that a name could have."""
    word = forms[0]
    counts: dict[str, int] = {}
    for form in forms:
        for casing in inventory.casings[form]:
            counts[casing[: len(word)]] = (
                counts.get(casing[: len(word)], 0) + inventory.written[casing]
            )
    least = least_against(max(counts.values()))
    common = {casing for casing, count in counts.items() if count >= least}
    if common == {word, word.capitalize()} and word not in _known():
        return counts[word.capitalize()] >= counts[word]
    return len(common) > 1


def _shows_its_case(use: Use, usual: str) -> bool:
    """Whether the writer chose this case, and its position or a command line did not."""
    word = usual.lower()
    casing = use.text[: len(word)]
    previous, following = use.previous_word, use.next_word
    in_sentence = use.block_kind not in ("heading", "cell")
    if casing.islower():
        # With an "s", two letters are as likely to be another word.
        return is_chosen_lower_case(use) and (len(word) > 2 or use.text == word)
    if casing == _known().get(word):
        return True
    if casing.isupper():
        shouted = any(
            w.isupper() and is_ordinary(w.lower()) for w in (previous, following) if w[1:]
        )
        return in_sentence and not shouted
    if casing[1:].islower():
        if not usual.isupper() and (word in _known() or _has_inner_capital(usual)):
            return True
        in_title = previous.istitle() or following.istitle()
        return in_sentence and not use.opens_sentence and not in_title
    return True


def _has_inner_capital(casing: str) -> bool:
    return not casing.isupper() and casing[1:] != casing[1:].lower()


def is_chosen_lower_case(use: Use) -> bool:
    """Whether it stands in a sentence of the writer's own, and not in a command or its output."""
    if use.block_kind in ("heading", "cell") or not (use.previous_word or use.next_word):
        return False
    line = use.file.lines[use.block]
    is_output = use.block_kind == "paragraph" and line.islower() and line[-1] not in ".?!:"
    is_quoted = line.count('"', 0, use.start - use.file.starts[use.block]) % 2
    return not (is_output or is_quoted or _is_command(use))


def _is_command(use: Use) -> bool:
    return (
        use.touches_slash
        or use.previous_word.startswith("-")
        or _follows_a_program(use)
        or use.after.startswith((" -", " \0", "#"))
        or use.previous_word.lower() in word_set("drift-names", "before a command")
        or use.next_word in word_set("drift-names", "after a command")
    )


def _follows_a_program(use: Use) -> bool:
    """Whether its block opens with a name from the code, and only bare words lead up to it."""
    words = use.before.split()
    return (
        0 < len(words) <= _MOST_SUBCOMMANDS
        and all(word.isalpha() and word.islower() for word in words)
        and FUNCTION_WORDS.isdisjoint(words)
        and not readings(words[0])
        and words[0] in use.file.tally.code
    )


def _cluster(word: str, terms: dict[str, Term], inventory: Inventory) -> Cluster | None:
    name = _known().get(word) or _learnt_name(word, terms, inventory)
    if not name:
        return None
    if name in _COMMANDS and terms.keys() == {name, word} and _only_in_longer_names(terms[name]):
        return None
    is_listed = word in _known()
    is_code = word in terms and (word in inventory.code or word in inventory.file_names)
    if is_code and not is_listed and len(terms) > 2:
        terms = {casing: term for casing, term in terms.items() if casing != word}
        is_code = False
    doubt = ""
    if is_code and (not is_listed or (name.isupper() and _is_rare(terms[word], terms))):
        doubt = "the lower-case form also names something in code"
    if name.isupper() and any(own[0].islower() and own[1:].isupper() for own in terms):
        doubt = "a small letter before capitals is seldom a slip"
    if word[1:].isdigit() and not is_listed:
        doubt = "a letter with a number is written in either case"
    may_be_meant = word in terms and (not is_listed or name in _COMMANDS)
    needed = _NAME_MAJORITY if may_be_meant or (is_code and name.isupper()) else 1 / _NAME_MAJORITY
    if name in terms and word in terms and len(terms[name].uses) < needed * len(terms[word].uses):
        doubt = doubt or "the project writes it in lower case freely"
    return Cluster(
        "case",
        "surface" if may_be_meant else "identity",
        tuple(terms.values()),
        f"one {'acronym' if name.isupper() else 'name'}, in different cases",
        preferred=terms[name].name if name in terms else "",
        doubt=doubt,
        everyday=may_be_meant and name in _COMMANDS,
    )


def _only_in_longer_names(term: Term) -> bool:
    """Those say nothing of how the project writes the word alone."""
    return all(use.next_word[:1].isupper() for use in term.uses)


def _is_rare(term: Term, terms: dict[str, Term]) -> bool:
    return len(term.uses) < _RARE_SHARE * sum(len(other.uses) for other in terms.values())


def _learnt_name(word: str, terms: dict[str, Term], inventory: Inventory) -> str:
    """The casing that the corpus treats as the name, if it treats the word as one."""
    name = max(sorted(terms.keys() - {word}), key=lambda casing: len(terms[casing].uses))
    named = len(terms[name].uses)
    plain = len(terms[word].uses) if word in terms else 0
    if name.isupper():
        return name if len(word) <= _LONGEST_ACRONYM and named >= plain else ""
    if name[1:].islower():
        return name if named >= plain * _NAME_MAJORITY else ""
    # Types and fields differ in case on purpose.
    is_identifier = any(casing in inventory.code for casing in terms if casing != word)
    if terms.keys() == {name, word.capitalize()}:
        is_identifier = word.capitalize() in inventory.code
    is_identifier |= any(
        casing[0].islower() and casing[1:] == name[1:] for casing in terms if casing != name
    )
    return "" if is_identifier or named < plain else name

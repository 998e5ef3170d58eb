"""Every form in which a deprecated term may be written, each with its replacement."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.core.grouping import grouped
from univocal.decisions.model import Decisions
from univocal.english import inflection as english
from univocal.english.inflection import PARTICIPLES, Ending, base, ending, head, with_plurals
from univocal.english.lists import word_set
from univocal.english.varieties import shared_start
from univocal.english.words import FUNCTION_WORDS, is_word, readings, singular

_SUFFIXES = "|".join(sorted(word_set("decisions", "suffixes")))
WORD_END = rf"(?![\w+#]|-(?!(?:[a-z]{{3,}}ed|{_SUFFIXES})\b)\w)"
"""Inside a longer compound a word is part of another term, but not in "term-based"."""
_NO_PLURALS = word_set("decisions", "no plurals")
_INNER_CAPITAL = re.compile("[a-z][A-Z]")
_STRAIGHT = str.maketrans("‘’“”\u2010\u2011", "''\"\"--")


class Form(NamedTuple):
    term: str
    """The deprecated term, as recorded."""
    canonical: str
    old: str
    new: str | None
    """None when the canonical term has no such form."""
    ending: Ending = ""
    """What was added to the recorded terms."""
    covers_verbs: bool = True
    """False when the decision may be about the noun alone."""
    is_implied: bool = False
    """Whether it follows from a choice of spelling."""

    @property
    def is_about_case(self) -> bool:
        return self.term.lower() == self.canonical.lower()

    @property
    def is_respelling(self) -> bool:
        return english.are_spellings(base(self.term), base(self.canonical))

    @property
    def is_about_joining(self) -> bool:
        """Whether only hyphens and spaces differ."""
        old, new = (re.sub("[ -]", "", term.lower()) for term in (self.old, self.new or ""))
        return old == new and not self.is_about_case

    @property
    def is_about_a_hyphen(self) -> bool:
        """Whether grammar chooses: an end user, an end-user guide. It does not after a prefix."""
        old, new = (term.replace("-", " ") for term in (self.term, self.canonical))
        is_prefixed = old.partition(" ")[0] in word_set("decisions", "prefixes")
        return old == new and old.islower() and not is_prefixed

    def fits(self, written: str) -> bool:
        """Whether `written`, the same but for case, is this form. "PR" is not "pr"."""
        old = straight(self.old)
        if written in (old, old[0].upper() + old[1:]):
            return True
        if self.is_about_case or _INNER_CAPITAL.search(written):  # As in an identifier.
            return False
        return old.islower() or written.isupper() or (self.is_respelling and old[1:].islower())


class Forms:
    """The forms that the decisions deprecate, and those that they approve, by lower case."""

    def __init__(self, decisions: Decisions) -> None:
        pairs = {old: decisions.canonical(old) for old in decisions.preferred}
        self._approved = {straight(f) for term in pairs.values() for f in with_plurals(term)}
        self._distinct = decisions.distinct
        recorded, derived = [], []
        for term, canonical in pairs.items():
            first, *others = _forms(Form(term, canonical, term, canonical), pairs)
            recorded.append(first._replace(is_implied=term in decisions.implied))
            derived += [] if term in decisions.implied else others
        approved = {form.lower() for form in self._approved}
        derived = [f for f in derived if f.is_about_case or straight(f.old).lower() not in approved]
        self.deprecated = grouped((straight(f.old).lower(), f) for f in recorded + derived)

    def right_beside(self, form: Form) -> Iterator[str]:
        """The terms that stay though they hold `form`: canonical ones, and those set apart."""
        yield from (term for term in self._approved if len(term) > len(form.old))
        for pair in self._distinct:
            for one, other in (pair, pair[::-1]):
                if one.lower() == form.canonical.lower():
                    yield from map(straight, with_plurals(other))


def straight(term: str) -> str:
    """As a block's text has it."""
    return term.translate(_STRAIGHT)


def _forms(form: Form, pairs: dict[str, str]) -> list[Form]:
    """The recorded form comes first."""
    term, canonical = form.term, form.canonical
    if form.is_about_case:
        return [form, *_plural_forms(form)]
    endings = {ending(term), ending(canonical)}
    if form.is_respelling and endings <= {*PARTICIPLES}:
        # A doubled consonant shows in both participles, and in no other form.
        old, new = (re.sub(r"(?:ed|ing)$", "", own) for own in (term, canonical))
        forms = [form._replace(old=old + kind, new=new + kind) for kind in PARTICIPLES]
        forms += _plural_forms(forms[-1])
    else:
        plain = form._replace(covers_verbs=_covers_verbs(form, pairs))
        forms = [plain, *_plural_forms(plain), *_verb_forms(plain)]
    forms.sort(key=lambda own: own.old != term)
    return forms if forms[0].old == term else [form]


def _covers_verbs(form: Form, pairs: dict[str, str]) -> bool:
    """Of two nouns that are also verbs, only a recorded verb form says that verbs are meant."""
    terms = (form.term, form.canonical)
    verbs = {old for kind in PARTICIPLES for old in english.verb_forms(form.term, kind)}
    is_verb = any(readings(head(t)).keys() == {"verb"} or english.is_phrasal_verb(t) for t in terms)
    return form.is_respelling or is_verb or not (verbs - {form.term}).isdisjoint(pairs)


def _plural_forms(form: Form) -> Iterator[Form]:
    if not form.new or not english.takes_plural(form.old):
        return
    new = [form.new] if ending(form.new) == "s" else english.plurals(form.new)
    olds = english.plurals(form.old)
    if olds == [form.old] and form.is_respelling:
        # The dictionary counts no "mails", but people count "e-mails".
        olds, new = [f"{form.old}s"], [f"{form.new}s"]
    for old in olds:
        word = head(old)
        is_another_word = word in FUNCTION_WORDS or (singular(word) == word and is_word(word))
        if old != form.old and not is_another_word and word not in _NO_PLURALS:
            yield _inflected(form, old, new[0] if new else None, "s")


def _verb_forms(form: Form) -> Iterator[Form]:
    # "A host named x" holds no form of "host name".
    is_phrase = " " in form.old and not english.is_phrasal_verb(form.old)
    if not form.new or ending(form.old) or is_phrase:
        return
    for kind in PARTICIPLES:
        olds, new = english.verb_forms(form.old, kind), english.verb_form(form.new, kind)
        if (form.is_respelling or form.old.islower()) and not readings(head(form.old)):
            guess = english.regular_form(form.old, kind)
            if new and form.is_about_joining and " " not in form.new:
                guess = _with_ending_of(new, form.new, form.old)
            olds = [] if readings(head(guess)) else [guess]
        # Coinages that end alike inflect alike: whitelisted, allowlisted.
        if (form.is_respelling or form.old[-3:] == form.new[-3:]) and not readings(head(form.new)):
            new = english.regular_form(form.new, kind)
        yield from (_inflected(form, old, new, kind) for old in olds if old != form.old)


def _inflected(form: Form, old: str, new: str | None, kind: Ending) -> Form:
    """Joined in another way, a word keeps the ending that its writer gave it."""
    ends_last = not any(english.split_head(term)[2] for term in (form.old, form.new or ""))
    if new and form.new and form.is_about_joining and ends_last:
        new = _with_ending_of(old, form.old, form.new)
    return form._replace(old=old, new=new, ending=kind)


def _with_ending_of(inflected: str, plain: str, term: str) -> str:
    """`term`, changed at its end as `plain` is in `inflected`."""
    kept = shared_start(plain, inflected)
    return term[: len(term) - len(plain) + kept] + inflected[kept:]

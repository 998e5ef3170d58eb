"""Every form in which a deprecated term may be written, each with its replacement."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.decisions.model import Decisions
from univocal.english import inflection as english
from univocal.english.inflection import (
    PARTICIPLES,
    Ending,
    are_spellings,
    base,
    ending,
    head,
    with_plurals,
)
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, is_word, readings, singular

_NAMES = frozenset(map(str.lower, word_set("drift-names", "names", "acronyms")))
_SAME_END = 3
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

    @property
    def is_about_case(self) -> bool:
        return self.term.lower() == self.canonical.lower()

    @property
    def is_respelling(self) -> bool:
        return are_spellings(base(self.term), base(self.canonical))

    @property
    def is_about_joining(self) -> bool:
        """Whether only hyphens and spaces differ, whatever the inflection."""
        old, new = (re.sub("[ -]", "", term.lower()) for term in (self.old, self.new or ""))
        return old == new and not self.is_about_case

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
        self.approved = {straight(f) for term in pairs.values() for f in with_plurals(term)}
        self._distinct = decisions.distinct
        self.implied = decisions.implied
        self.deprecated: dict[str, list[Form]] = {}
        derived = []
        for term, canonical in pairs.items():
            recorded, *others = _forms(term, canonical, pairs)
            self._add(recorded)
            derived += [] if term in decisions.implied else others
        approved = {form.lower() for form in self.approved}
        for form in derived:
            if form.is_about_case or straight(form.old).lower() not in approved:
                self._add(form)

    def set_apart_from(self, canonical: str) -> Iterator[str]:
        """The terms that are distinct from `canonical`, so are never replaced by it."""
        for pair in self._distinct:
            for one, other in (pair, pair[::-1]):
                if one.lower() == canonical.lower():
                    yield from map(straight, with_plurals(other))

    def _add(self, form: Form) -> None:
        self.deprecated.setdefault(straight(form.old).lower(), []).append(form)


def straight(term: str) -> str:
    """As a block's text has it."""
    return term.translate(_STRAIGHT)


def _forms(term: str, canonical: str, pairs: dict[str, str]) -> list[Form]:
    """The recorded form comes first."""
    form = Form(term, canonical, term, canonical)
    endings = {ending(term), ending(canonical)}
    if form.is_about_case:
        return [form, *_plural_forms(form)]
    if endings <= {*PARTICIPLES} and form.is_respelling and term.endswith(PARTICIPLES):
        forms = _participle_forms(form)
        forms += _plural_forms(forms[-1])
    elif len(endings) > 1 and form.is_respelling and _differ_in_form(term, canonical):
        # The two were met in different forms, such as a misspelt plural and the right singular.
        forms = _inflected(form._replace(old=base(term), new=base(canonical)))
    else:
        forms = _inflected(form._replace(covers_verbs=_covers_verbs(form, pairs)))
    return (
        sorted(forms, key=lambda f: f.old != term) if any(f.old == term for f in forms) else [form]
    )


def _differ_in_form(term: str, canonical: str) -> bool:
    """Not "nodejs" and "Node.js", where one only seems to be a plural."""
    ours, theirs = ("".join(filter(str.isalnum, own.lower())) for own in (term, canonical))
    return base(term) != base(canonical) and ours != theirs


def _covers_verbs(form: Form, pairs: dict[str, str]) -> bool:
    """Of two nouns that are also verbs, only a recorded verb form says that verbs are meant."""
    classes = [readings(head(term)) for term in (form.term, form.canonical)]
    return (
        form.is_respelling
        or any("verb" in known and "noun" not in known for known in classes)
        or any(map(english.is_phrasal_verb, (form.term, form.canonical)))
        or any(
            old in pairs and old != form.term
            for kind in PARTICIPLES
            for old in english.verb_forms(form.term, kind)
        )
    )


def _participle_forms(form: Form) -> list[Form]:
    """A doubled consonant shows in both participles, and in no other form."""
    old, new = (re.sub(r"(?:ed|ing)$", "", term) for term in (form.term, form.canonical))
    return [form._replace(old=old + kind, new=new + kind) for kind in PARTICIPLES]


def _inflected(form: Form) -> list[Form]:
    verbs = _verb_forms(form) if english.can_be_verb(form.old) else ()
    return [form, *_plural_forms(form), *verbs]


def _plural_forms(form: Form) -> Iterator[Form]:
    assert form.new
    if not english.takes_plural(form.old):
        return
    new = [form.new] if ending(form.new) == "s" else english.plurals(form.new)
    olds = english.plurals(form.old)
    if olds == [form.old] and form.is_respelling:
        # The dictionary counts no "mails", but people count "e-mails".
        olds, new = [f"{form.old}s"], [f"{form.new}s"]
    for old in olds:
        word = head(old)
        is_another_word = word in FUNCTION_WORDS or word in _NAMES or singular(word) == word
        if old != form.old and not (is_another_word and is_word(word)) and word not in _NAMES:
            yield _inflected_as(form, old, new[0] if new else None, "s")


def _verb_forms(form: Form) -> Iterator[Form]:
    assert form.new
    for kind in PARTICIPLES:
        olds, new = english.verb_forms(form.old, kind), english.verb_form(form.new, kind)
        if (form.is_respelling or form.old.islower()) and not readings(head(form.old)):
            guess = english.regular_form(form.old, kind)
            if new and _differ_only_in_joints(form):
                guess = _with_ending_of(new, form.new, form.old)
            olds = [] if readings(head(guess)) else [guess]
        # Coinages that end alike inflect alike: whitelisted, allowlisted.
        inflects_alike = form.is_respelling or form.old[-_SAME_END:] == form.new[-_SAME_END:]
        if inflects_alike and not readings(head(form.new)):
            new = english.regular_form(form.new, kind)
        for old in olds:
            if old != form.old:
                yield _inflected_as(form, old, new, kind)


def _inflected_as(form: Form, old: str, new: str | None, kind: Ending) -> Form:
    """Joined in another way, a word keeps the ending that its writer gave it."""
    if new and form.new and _differ_only_in_joints(form):
        new = _with_ending_of(old, form.old, form.new)
    return form._replace(old=old, new=new, ending=kind)


def _differ_only_in_joints(form: Form) -> bool:
    """And both take their endings at the end, unlike "log in"."""
    terms = (form.old, form.new or "")
    return form.is_about_joining and not any(english.split_head(term)[2] for term in terms)


def _with_ending_of(inflected: str, plain: str, term: str) -> str:
    """`term`, changed at its end as `plain` is in `inflected`."""
    kept = max(at for at in range(len(plain) + 1) if inflected.startswith(plain[:at]))
    return term[: len(term) - len(plain) + kept] + inflected[kept:]

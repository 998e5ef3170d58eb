"""Why the new term may not fit the sentence where the old one stands."""

from __future__ import annotations

from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.core.wording import quoted
from univocal.decisions.commands import command
from univocal.english import inflection as english
from univocal.english.lists import word_set
from univocal.english.words import FAMILIAR, FUNCTION_WORDS, rank, readings, singular

_DETERMINERS = word_set("function-words", "determiners") - {"that"}
_BE = ("be", "is", "are", "was", "were", "been", "being")
_SUBJECTS = ("i", "we", "you", "they", "please", "don't", "doesn't", "didn't")
_OBJECTS = ("it", "them", "a", "an", "the", "your", "their", "its", "our", "these", "those")
_AFTER_AN_ORDER = word_set("function-words", "prepositions") - {"of"}


def in_grammar(use: DeprecatedUse) -> str | None:
    form = use.form
    if form.new is None:
        missing = "plural" if form.ending == "s" else f"sure -{form.ending} form"
        return f"{quoted(form.canonical)} has no {missing}"
    if form.is_about_case:
        return _as_a_common_word(use)
    if reason := _as_separate_words(use):
        return reason
    if form.is_respelling:
        return _in_a_phrasal_verb(use)
    return (
        _in_an_idiom(use)
        or _in_word_class(use)
        or _in_number(use, form.new)
        or _doubles_a_word(use, form.new)
    )


def is_verb(use: DeprecatedUse) -> bool:
    """By its place alone, since writers make verbs that no dictionary has."""
    previous = next((token for token in reversed(use.tokens_before) if token.tag != "adv"), None)
    following = next(iter(use.tokens_after), None)
    if previous and (previous.tag == "modal" or previous.word in _SUBJECTS):
        return not (following and following.tag == "aux")  # As in "Can repos be shared?"
    if previous and previous.tag in ("det", "adj", "verb"):
        return False
    if previous and previous.word == "to":
        asks_for_verb = any(
            t.word in word_set("decisions", "before an infinitive")
            for t in use.tokens_before[-3:-1]
        )
        if asks_for_verb and not use.form.ending:
            return True
    elif previous and previous.tag == "prep":
        return False
    return bool(following and following.word in _OBJECTS)


def _as_a_common_word(use: DeprecatedUse) -> str | None:
    """A name may be an English word too: Go, Make, Swift, Windows, REST."""
    known = readings(use.written) if use.written.islower() else {}
    if not known or use.form.canonical in word_set("drift-names", "names", "acronyms"):
        return None
    previous = use.tokens_before[-1] if use.tokens_before else None
    before_a_noun = any(token.tag == "noun" for token in use.tokens_after[:1])
    is_common = is_verb(use) or (previous and previous.tag == "det" and not before_a_noun)
    if known.keys() != {"noun"} and rank(use.written) < FAMILIAR:
        follows_preposition = previous and previous.tag == "prep" and previous.word != "to"
        is_common = is_common or not follows_preposition or _tag(use) != "noun"
    is_common = is_common and rank(use.written) < FAMILIAR
    return "it may be the ordinary word here" if is_common else None


def _as_separate_words(use: DeprecatedUse) -> str | None:
    """Words may meet by chance: "the logs in the folder", "the host names each file"."""
    words = use.written.lower().split()
    if len(words) < 2:
        return None
    following = next(iter(use.tokens_after), None)
    if english.is_phrasal_verb(use.form.term):
        is_noun = any(
            t.tag in ("det", "adj", "prep", "verb") and t.word not in ("to", "that")
            for t in use.tokens_before[-1:]
        )
        has_object = following and following.tag in ("det", "code", "pron", "num")
        governs = has_object or (
            following and words[-1] in ("in", "on") and following.tag in ("noun", "adj")
        )
        is_apart = is_noun and bool(governs)
    elif (
        use.form.is_respelling
        and FUNCTION_WORDS.issuperset(words[:1])
        and words[0] not in english.PARTICLES
    ):
        is_apart = (
            " " not in use.form.canonical
            and "-" not in use.form.canonical
            and words != ["can", "not"]
        )
    else:
        has_object = following and following.tag == "det" and following.word != "that"
        ends_in_verb = has_object and "verb" in readings(words[-1]) and use.form.ending == "s"
        may_take_object = "verb" in readings(words[0]) and "noun" in readings(words[-1])
        is_apart = bool(ends_in_verb or (may_take_object and (is_verb(use) or _is_an_order(use))))
    return "its words may not belong together here" if is_apart else None


def _is_an_order(use: DeprecatedUse) -> bool:
    """As in "check lists for gaps": closed up, the clause would lose its verb."""
    first = use.written.lower().partition(" ")[0]
    return (
        use.form.is_about_joining
        and use.use.opens_sentence
        and readings(first).get("verb") == first
        and use.use.next_word in _AFTER_AN_ORDER | {"as"}
    )


def _doubles_a_word(use: DeprecatedUse, new: str) -> str | None:
    words = [singular(word) for word in new.lower().split()]
    beside = (singular(word.lower()) for word in (use.use.previous_word, use.use.next_word))
    if any(map(str.__eq__, beside, (words[0], words[-1]))):
        return f"{quoted(new)} would repeat the word beside it"
    return None


def _in_a_phrasal_verb(use: DeprecatedUse) -> str | None:
    """The verb is "set up" and the noun is "setup", whichever of them was preferred."""
    form = use.form
    was_phrasal, is_phrasal = map(english.is_phrasal_verb, (form.term, form.canonical))
    is_noun = any(
        token.tag in ("det", "adj") and token.word != "that" for token in use.tokens_before[-1:]
    )
    has_particle = any(
        english.is_phrasal_verb(t.replace("-", " ")) for t in (form.term, form.canonical)
    )
    is_order = use.place.opens_sentence and use.use.next_word.lower() in _AFTER_AN_ORDER
    may_be_verb = has_particle and (is_verb(use) or (is_order and not form.ending))
    if not is_phrasal and (not is_noun if was_phrasal else may_be_verb):
        return f"it may be a verb here, and {quoted(form.canonical)} is none"
    if is_phrasal and not was_phrasal and not is_verb(use):
        return f"it may be a noun here, and {quoted(form.canonical)} is none"
    return None


def _in_an_idiom(use: DeprecatedUse) -> str | None:
    """In "make sure" and "shows up" the verb has no sense of its own."""
    term, following = use.form.term.lower(), use.use.next_word
    is_light = term in word_set("decisions", "light verbs") and _tag(use) != "noun"
    has_particle = following in ("up", "out", "off", "down", "away") and "verb" in readings(term)
    if is_light or (has_particle and not use.use.after.startswith(" out of")):
        return "it may be part of an idiom"
    return None


def _in_word_class(use: DeprecatedUse) -> str | None:
    form = use.form
    old, new = (readings(english.head(term)) for term in (form.term, form.canonical))
    if "verb" not in old or not english.can_be_verb(form.term):
        if not english.is_phrasal_verb(form.term) and "verb" not in new and is_verb(use):
            return f"it may be a verb here, and {quoted(form.canonical)} is none"
        return None
    tag = "verb" if is_verb(use) else _tag(use)
    # An irregular participle, as in "is offset by", looks like the noun.
    is_own_past = form.old in english.verb_forms(form.old, "ed")
    if is_own_past and use.use.previous_word.lower() in _BE:
        return "it is a verb here, in a form that is also the noun's"
    if (form.ending in ("ed", "ing") or tag == "verb") and not form.covers_verbs:
        pasts = [english.verb_form(term, "ing") for term in (form.canonical, form.term)]
        if pasts[0] and pasts[1]:
            return (
                f"it is a verb here; to change verbs too: {command('prefer', pasts[0], pasts[1])}"
            )
        return f"it is a verb here, and {quoted(form.canonical)} is none"
    if form.ending == "ing" and use.use.previous_word.lower() in _DETERMINERS:
        return "it is no verb here"
    is_noun = tag == "noun" and form.ending in ("", "s") and "noun" in old
    if is_noun and "verb" in new and "noun" not in new:
        return f"it is a noun here, and {quoted(form.canonical)} is none"
    return None


def _in_number(use: DeprecatedUse, new: str) -> str | None:
    """Whether the words beside it agree with the old term, and would not with the new."""
    was_plural, is_plural = (english.ending(term) == "s" for term in (use.form.old, new))
    previous, following = use.use.previous_word.lower(), use.use.next_word.lower()
    number = "plural" if was_plural else "singular"
    agrees = previous in word_set("decisions", f"before a {number}") or following in word_set(
        "decisions", f"after a {number}"
    )
    if agrees and was_plural != is_plural:
        return f"the words beside it would not agree with {quoted(new)}"
    is_head = not following or following in FUNCTION_WORDS
    if previous in ("a", "an") and is_head and english.head(new) in english.MASS_NOUNS:
        return f"{quoted(new)} takes no {quoted(previous)}"
    return None


def _tag(use: DeprecatedUse) -> str:
    at = use.start + len(english.split_head(use.written)[0])
    return next((token.tag for token in use.tokens if token.end > at), "noun")

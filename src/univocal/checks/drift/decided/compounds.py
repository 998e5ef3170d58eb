"""Where grammar decides how a compound is joined: as a noun, as a modifier or as a verb."""

from __future__ import annotations

import re

from univocal.checks.drift.decided.grammar import is_verb
from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english import inflection as english
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, readings

_PREFIXES = word_set("decisions", "prefixes")


def compound_is_right(use: DeprecatedUse) -> str | None:
    old, new = use.form.term.lower(), use.form.canonical.lower()
    if use.form.is_about_case or re.sub("[ -]", "", old) != re.sub("[ -]", "", new):
        return None
    if (
        re.split("[ -]", max(old, new, key=len))[0] in _PREFIXES
        or not use.form.canonical[1:].islower()
    ):
        return None  # A prefix, or a name, is joined in one way everywhere.
    if " " in new and " " not in old and not english.is_phrasal_verb(new):
        return _stays_joined(use)
    if " " in old and " " not in new and "-" in new and not english.is_phrasal_verb(old):
        return None if _surely_modifies(use) else "a hyphen is needed only before a noun"
    return None


def _stays_joined(use: DeprecatedUse) -> str | None:
    """To prefer "end user" says nothing against "end-user guide", or a verb."""
    if use.form.ending in english.PARTICIPLES or is_verb(use):
        return "as a verb it is written in one piece"
    if use.use.after.startswith("-"):
        return "it is part of a longer compound"
    if "-" in use.written and not use.form.ending and _may_modify(use):
        return "the hyphen is right before a noun"
    return None


def _may_modify(use: DeprecatedUse) -> bool:
    """Other modifiers may come between: "end-user and admin guides", "real-time, safe edits"."""
    first, second, third = [*use.tokens_after, None, None, None][:3]
    if first is None:
        return False
    if first.tag == "and" or first.word == ",":
        is_modifier = second and (second.tag == "adj" or (third and third.tag == "noun"))
        return bool(is_modifier and second and second.tag in ("adj", "noun"))
    if first.word in FUNCTION_WORDS or first.tag == "punct":
        return False
    return first.tag in ("noun", "adj", "code") or (
        "noun" in readings(first.word) and not (second and second.tag == "det")
    )


def _surely_modifies(use: DeprecatedUse) -> bool:
    following = use.tokens_after
    if use.form.ending == "s" or not following or is_verb(use):
        return False
    first = following[0]
    is_noun = first.tag == "noun" or (
        first.tag == "adj" and [t.tag for t in following[1:2]] == ["noun"]
    )
    known = readings(first.word)
    if english.ending(use.form.old) == "ed":
        is_predicate = any(token.tag == "aux" for token in use.tokens_before[-1:])
        return (
            (is_noun or "noun" in known) and first.word not in FUNCTION_WORDS and not is_predicate
        )
    if not is_noun or known.get("verb", first.word) == first.word or not first.word.endswith("s"):
        return is_noun
    # In "when the cargo manifest changes" the next word is the verb.
    has_own_verb = any(token.tag in ("aux", "modal") for token in following[1:2])
    is_bare = not any(token.tag == "det" for token in use.tokens_before[-2:])
    return has_own_verb or use.block.kind == "heading" or (is_bare and bool(use.tokens_before))

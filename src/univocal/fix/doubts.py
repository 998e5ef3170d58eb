"""Why replacing a use could change what the text says."""

from __future__ import annotations

import re

from univocal.core.wording import quoted
from univocal.corpus.deprecated.uses import DeprecatedUse
from univocal.language import inflection as english
from univocal.language.lists import word_set
from univocal.language.tagging import tag_sentence
from univocal.language.words import FUNCTION_WORDS, readings, singular
from univocal.project.decisions.commands import command

_CALLOUTS = word_set("decisions", "callouts")
_DETERMINERS = word_set("function-words", "determiners") - {"that"}
_BEFORE_A_COMMAND = word_set("drift-names", "before a command")
_AFTER_A_COMMAND = word_set("drift-names", "after a command")
_COMMANDS = frozenset(map(str.lower, word_set("drift-names", "commands")))
_ARGUMENT = re.compile(r" (?:--?[a-z]|\.{0,2}/\w|[\w/-]+\.[a-z]{1,4}\b)")
_OPEN_HTML_LINK = re.compile(r"<a\s[^>]*href[^>]*>(?:(?!</a>|\n\n).)*\Z", re.S | re.I)
_OPEN_QUOTE = re.compile(r"""(?<![^\s(\[])(?:"(?=\S)[^"]*|'(?=\w)(?:[^']|\b'\b)*)\Z""")
_BE = ("be", "is", "are", "was", "were", "been", "being")
_REACH = 600


def doubt(use: DeprecatedUse) -> str | None:
    return _in_borrowed_words(use) or _in_code(use) or _in_a_name(use) or _in_grammar(use)


def name_around(use: DeprecatedUse) -> str | None:
    """The capitalised use with a capitalised neighbour, if it has one."""
    if use.form.is_about_case or not use.written[0].isupper() or not use.form.old[0].islower():
        return None
    previous, following = use.use.previous_word, use.use.next_word
    if _is_capitalised(previous):
        return f"{previous} {use.written}"
    return f"{use.written} {following}" if _is_capitalised(following) else None


def is_in_link(use: DeprecatedUse, start: int, end: int) -> bool:
    if any(m.kind in ("link", "wikilink") for m in use.document.marks_over(use.block, start, end)):
        return True
    at = use.document.span(use.block, start, end)[0]
    return _OPEN_HTML_LINK.search(use.document.source[max(at - _REACH, 0) : at]) is not None


def _in_borrowed_words(use: DeprecatedUse) -> str | None:
    block = use.block
    if is_in_link(use, use.start, use.end):
        return "it is in the text of a link"
    if use.use.before.endswith("[") and use.use.after.startswith("]"):
        return "it may be a link or a placeholder"
    opening = re.search(r"\w+", block.text[:40].lower())
    if block.quoted and not (opening and opening[0] in _CALLOUTS):
        return "it is in a block quote"
    quote = _OPEN_QUOTE.search(block.prose[max(use.start - _REACH, 0) : use.end])
    if quote and re.search(rf"{quote[0][0]}(?!\w)", block.prose[use.end : use.end + _REACH]):
        return "it is in a quotation"
    return None


def _in_code(use: DeprecatedUse) -> str | None:
    words = use.use
    touching = words.before.rpartition(" ")[2] + words.after.partition(" ")[0]
    if touching.count("/") > 1 or (words.touches_slash and use.written.islower()):
        return "it may be part of a path"
    if re.search(r"\w\(\Z", words.before):
        return "it may be the argument of a call"
    if not use.written.islower():
        return None
    if use.form.is_about_case and _stands_alone(use):
        return "alone and in lower case, it may be a name in code"
    is_program = use.form.is_about_case and (
        words.previous_word.lower() in _BEFORE_A_COMMAND or words.next_word in _AFTER_A_COMMAND
    )
    is_subcommand = words.previous_word in _COMMANDS and use.written in _AFTER_A_COMMAND
    if is_program or is_subcommand or (use.form.is_about_case and _ARGUMENT.match(words.after)):
        return "it may be part of a command line"
    return None


def _stands_alone(use: DeprecatedUse) -> bool:
    """Whether it is all of a cell, or of an emphasis."""
    is_cell = use.block.kind == "cell" and use.block.text.strip() == use.written
    marks = use.document.marks_over(use.block, use.start, use.end)
    return is_cell or any((m.start, m.end) == (use.start, use.end) for m in marks)


def _in_a_name(use: DeprecatedUse) -> str | None:
    name = name_around(use)
    if name and not use.place.in_title and use.block.kind != "heading":
        # In "Open Repo" the first word's capital is no sign of a name, but the second's is.
        return f"it may be part of the name {quoted(name)}"
    return None


def _in_grammar(use: DeprecatedUse) -> str | None:
    form = use.form
    if form.new is None:
        missing = "plural" if form.ending == "s" else f"sure -{form.ending} form"
        return f"{quoted(form.canonical)} has no {missing}"
    if form.is_about_case:
        return None
    if form.is_respelling:
        return _in_a_phrasal_verb(use)
    return _in_word_class(use) or _in_number(use, form.new) or _doubles_a_word(use, form.new)


def _doubles_a_word(use: DeprecatedUse, new: str) -> str | None:
    words = [singular(word) for word in new.lower().split()]
    beside = (singular(word.lower()) for word in (use.use.previous_word, use.use.next_word))
    if any(map(str.__eq__, beside, (words[0], words[-1]))):
        return f"{quoted(new)} would repeat the word beside it"
    return None


def _in_a_phrasal_verb(use: DeprecatedUse) -> str | None:
    """The verb is "set up" and the noun is "setup", whichever of them was preferred."""
    was_verb, is_verb = map(english.is_phrasal_verb, (use.form.term, use.form.canonical))
    is_noun = use.use.previous_word.lower() in _DETERMINERS
    if was_verb and not is_verb and not is_noun:
        return f"it may be a verb here, and {quoted(use.form.canonical)} is none"
    if is_verb and not was_verb and _tag(use) != "verb" and use.use.previous_word != "to":
        return f"it may be a noun here, and {quoted(use.form.canonical)} is none"
    return None


def _in_word_class(use: DeprecatedUse) -> str | None:
    form = use.form
    old, new = (readings(english.head(term)) for term in (form.term, form.canonical))
    if "verb" not in old or not english.can_be_verb(form.term):
        return None
    tag = _tag(use)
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
    tokens = tag_sentence(use.block.text, use.block.prose, *use.sentence)
    at = use.start + len(english.split_head(use.written)[0])
    return next((token.tag for token in tokens if token.end > at), "noun")


def _is_capitalised(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in FUNCTION_WORDS

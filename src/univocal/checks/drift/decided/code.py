"""Commands, paths and names from code that were written without backticks."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from univocal.checks.drift.corpus.tally import TOKEN
from univocal.checks.drift.decided.uses import DeprecatedUse
from univocal.english.inflection import article
from univocal.english.lists import word_set
from univocal.english.words import FUNCTION_WORDS, readings
from univocal.markdown.model import Document

_DETERMINERS = word_set("function-words", "determiners")
_BEFORE_A_COMMAND = word_set("drift-names", "before a command")
_SUBCOMMANDS = word_set("drift-names", "after a command") | word_set("decisions", "subcommands")
_PROGRAMS = word_set("decisions", "programs") | {
    *map(str.lower, word_set("drift-names", "commands"))
}
_BEFORE_A_PROGRAM = FUNCTION_WORDS | {"use", "using", "call", "type", "try"}
_NAMED_IN_CODE = word_set("decisions", "named in code")
_FLAG = re.compile(r"(?: [a-z][\w-]*)? --?[a-z]")
_FILE = re.compile(r" (?:\.{0,2}/\w|[\w/-]+\.[a-z]{1,4}\b)")
_VALUE = re.compile(r" ?= ?\w|: (?:true|false|null|\d+)\b")
_SHELL_SYNTAX = re.compile(r" (?:--?[a-z]|&& |\| )")
_IDENTIFIER = re.compile(
    r"(?:(?<=\w\.)|(?<= --))\w[\w-]*"  # A member or a flag.
    r'|(?<![\w-])\w[\w-]*(?=[(=]|":|::)'  # A call, an argument, a JSON key or a namespace.
    r"|(?<![\w-])(?<!\w )[a-z][\w-]*(?=:| =)"  # A YAML or TOML key.
)
_BEFORE_A_VALUE = (
    r"\b(?i:(?:default|values?|choices|one of):|defaults to) (?:[\w\0-]+(?:,|,? or) )*"
)
_AFTER_A_VALUE = r"(?:[,.;)]| or |\Z)"
_ARTICLES = ("a", "an", "the", "each", "every")
_PROMPT = re.compile(r"(?:\$|%|PS>|>>>) ")
_COMMAND_LINE = re.compile(r"^[ \t]*(?:[$>%] )?([a-z][\w.-]*(?: [a-z][\w-]*){1,2})", re.M)


def in_code(use: DeprecatedUse) -> str | None:
    """What is surely no prose."""
    words = use.use
    touching = words.before.rpartition(" ")[2] + words.after.partition(" ")[0]
    if touching.count("/") > 1 or (words.touches_slash and use.written.islower()):
        return "it may be part of a path"
    if re.search(r"\w\(\Z", words.before):
        return "it may be the argument of a call"
    sentence = "".join(use.sides)
    is_shell = sentence.partition(" ")[0] in _PROGRAMS and _SHELL_SYNTAX.search(sentence)
    if is_shell or _PROMPT.match(use.block.text) or (use.written.islower() and _is_in_command(use)):
        return "it may be part of a command line"
    return None


def like_code(use: DeprecatedUse) -> str | None:
    """What may be either."""
    if _is_spelt_as_in_code(use):
        return "code in this file spells it this way"
    if not use.written.islower() or " " in use.written:
        return None
    if _stands_alone(use):
        return "alone and in lower case, it may be a name in code"
    if re.search(rf"{_BEFORE_A_VALUE}{re.escape(use.written)}{_AFTER_A_VALUE}", use.block.prose):
        return "it may be the value of a setting"
    if _is_told_from_the_name(use):
        return "the name stands beside it, so this may be the value that the file's code has"
    if _is_in_code_beside(use):
        return "the code beside it has the same word"
    kind = use.use.next_word
    if kind in _NAMED_IN_CODE and not (use.form.ending or use.use.previous_word in ("a", "an")):
        return f"it may be the name of {article(kind)} {kind}"
    previous = use.use.previous_word.lower()
    is_set = (previous, kind) in (("set", "to"), ("pass", "as")) or _VALUE.match(use.use.after)
    is_definite = previous == "the" or (use.form.is_about_joining and previous not in ("a", "an"))
    may_be_named = is_definite and kind in word_set("decisions", "perhaps named in code")
    if not use.form.ending and (is_set or (may_be_named and not use.form.is_about_case)):
        return "it may be a name in code"
    if use.use.previous_word in _NAMED_IN_CODE and (not kind or kind in FUNCTION_WORDS):
        return "it may be a name in code"
    return None


def _is_spelt_as_in_code(use: DeprecatedUse) -> bool:
    """A respelling would part it from the API. With an article, a lower-case word is a noun."""
    form, written = use.form, use.written
    if form.is_about_case:  # Commands and packages are lower case whatever the name is.
        return not written.islower() and written in _identifiers(use.document)
    if not form.is_respelling or (written.islower() and use.use.previous_word.lower() in _ARTICLES):
        return False
    return not _identifiers(use.document).isdisjoint((written, written.lower()))


def _is_told_from_the_name(use: DeprecatedUse) -> bool:
    """Who writes both cases in one paragraph, and the lower one as code too, may mean both."""
    return (
        use.form.is_about_case
        and use.form.canonical in TOKEN.findall(use.block.prose)
        and use.written in _identifiers(use.document)
    )


@lru_cache(maxsize=1)
def _identifiers(document: Document) -> set[str]:
    """Code blocks hold comments and strings too, so only keys, calls, members and flags count."""
    spans, fences = _spans_and_fences(document)
    return {*TOKEN.findall(" ".join(spans)), *_IDENTIFIER.findall("\n".join(fences))}


def _spans_and_fences(document: Document) -> tuple[list[str], list[str]]:
    spans = [b.text[m.start : m.end] for b in document.blocks for m in b.marked("code")]
    return spans, [document.source[start:end] for start, end in document.fences]


def _is_in_command(use: DeprecatedUse) -> bool:
    words, word = use.use, use.written
    previous, following = words.previous_word, words.next_word
    if previous.lower() in _DETERMINERS and not use.form.is_about_case:
        return False
    after = use.block.text[use.end : use.end + 60]
    if _FLAG.match(after) or _is_shown_as_command(use):
        return True
    is_program = use.form.is_about_case or word in _PROGRAMS
    if (is_program or not (readings(word) or use.form.ending or " " in word)) and (
        previous.lower() in _BEFORE_A_COMMAND
        or (is_program and (following in _SUBCOMMANDS or _FILE.match(after)))
        or (
            following in _SUBCOMMANDS
            and (use.place.opens_sentence or previous.lower() in _BEFORE_A_PROGRAM)
        )
    ):
        return True
    if previous.lower() in _PROGRAMS:
        return word in _SUBCOMMANDS or following in _SUBCOMMANDS
    return word in _SUBCOMMANDS and _may_follow_a_program(use)


def _may_follow_a_program(use: DeprecatedUse) -> bool:
    """One that is in no list shows by what stands around it and its subcommand."""
    previous = use.use.previous_word
    before = [token.word for token in use.tokens_before[-3:]]
    if not previous or previous.lower() in FUNCTION_WORDS or not _DETERMINERS.isdisjoint(before):
        return False
    if not previous.islower():
        return use.use.after.startswith(" \0")
    return use.use.next_word in _SUBCOMMANDS or not _BEFORE_A_COMMAND.isdisjoint(before)


def _is_in_code_beside(use: DeprecatedUse) -> bool:
    """A bare word that its sentence also has as code. With an article it is a noun."""
    if any(token.tag == "det" for token in use.tokens_before[-2:]):
        return False
    spans = (token.text for token in use.tokens if token.tag == "code")
    return any(use.written in re.split(r"[^\w./-]+", span) for span in spans)


def _is_shown_as_command(use: DeprecatedUse) -> bool:
    """Whether the file has it in code too, with the same word beside it."""
    words = use.use
    pairs = {(words.previous_word, use.written), (use.written, words.next_word)}
    shown = _command_words(use.document)
    return any(pair in shown and FUNCTION_WORDS.isdisjoint(pair) for pair in pairs)


@lru_cache(maxsize=1)
def _command_words(document: Document) -> set[tuple[str, str]]:
    spans, fences = _spans_and_fences(document)
    commands = [line.split() for line in _COMMAND_LINE.findall("\n".join([*spans, *fences]))]
    return {pair for words in commands for pair in pairwise(words)}


def _stands_alone(use: DeprecatedUse) -> bool:
    """Whether it is all of a cell or an emphasis, opens a heading or an entry, or is listed."""
    block, words = use.block, use.use
    before, after = block.text[: use.start], block.text[use.end :]
    if not before and (block.kind == "heading" or re.match(r":|\s[-–—=]\s|\s*\Z", after)):
        return True
    if block.kind == "heading" and words.previous_word.islower() and before.islower():
        return words.previous_word not in FUNCTION_WORDS
    is_listed = re.search(r"[(,:] ?\Z", words.before) and re.match(
        r", [\w\0-]+[,)]|\)", words.after
    )
    is_emphasis = any((m.start, m.end) == (use.start, use.end) for m in use.marks)
    return use.form.is_about_case and bool(is_emphasis or is_listed)

"""Entries that stop Vale, and patterns that plainly do not say what was meant."""

import re

from univocal.checks.vocab.pattern import Pattern, blanked

_ESCAPE = re.compile(r"\\(.)")
_KNOWN_ESCAPES = "ABDGPSWZabcdefknprstuvwxz0123456789"
_CLASS_OF_LETTERS = re.compile(r"\[([A-Za-z|]{3,})\](?![*+{])")
_CASE_PAIR = re.compile(r"(?<![^\s-])(?:[({]([A-Za-z]{2})[)}]|([A-Za-z]{2})\])(?=[a-z])")

Mistake = tuple[str, str]
"""The problem and the remedy."""


def find_mistake(pattern: Pattern) -> Mistake | None:
    return refusal(pattern) or _slip(pattern.text)


def refusal(pattern: Pattern) -> Mistake | None:
    text, cause = pattern.text, pattern.error
    remedy = "Correct the pattern. If you mean the character itself, put \\ before it."
    escapes = [c for c in _ESCAPE.findall(text) if c.isalnum() or c == "_"]
    if unknown := [c for c in escapes if c not in _KNOWN_ESCAPES]:
        cause, remedy = f"\\{unknown[0]} is no escape", "Delete the backslash, or double it."
    elif "p" in escapes or "P" in escapes or "(?P<" in blanked(text):
        cause = "Vale puts it in lower case, which breaks \\p{…} and (?P<…>)"
        remedy = "Use a class such as [A-Z], or a plain group."
    return (f"is not a valid pattern and stops Vale ({cause})", remedy) if cause else None


def _slip(text: str) -> Mistake | None:
    bare = blanked(text)
    if comment := re.search(r"\s+#\s", bare):
        remedy = f"Write {text[: comment.start()]} and put the comment on a line of its own."
        return "has a comment after it, which Vale reads as part of the pattern", remedy
    if bare.startswith("|") or bare.endswith("|") or "||" in re.sub(r"\(.*\)", "_", bare):
        return "has a | with nothing on one side, so Vale accepts every word", "Delete that |."
    if flag := re.match(r"\(i\??\)", bare):
        return f"starts with {flag[0]}, which is not a flag", f"Write (?i){text[flag.end() :]}"
    pair = _CASE_PAIR.search(bare)
    if pair and _is_case_pair(letters := pair[1] or pair[2]):
        remedy = f"Write {text[: pair.start()]}[{letters}]{text[pair.end() :]}"
        return f"has {pair[0]}, which is not a choice of two letters", remedy
    classes = _CLASS_OF_LETTERS.finditer(_ESCAPE.sub("__", text))
    wrong = [found for found in classes if _as_meant(found[1])]
    for found in reversed(wrong):
        text = text[: found.start()] + _as_meant(found[1]) + text[found.end() :]
    return (f"has {wrong[0][0]}, which matches one character", f"Write {text}") if wrong else None


def _as_meant(members: str) -> str:
    """What was meant by a class that holds words; nothing for a true class."""
    if "|" in members:
        # `[A|a]` is a slip too, but it does what was meant.
        is_words = any(len(part) > 1 and not _is_case_pair(part) for part in members.split("|"))
        return f"({members})" if is_words else ""
    if _is_case_pair(members[:2]) and members[2:].islower() and len(members) > 3:
        return f"[{members[:2]}]{members[2:]}"
    return ""


def _is_case_pair(letters: str) -> bool:
    return len(letters) == 2 and letters[0] == letters[1].swapcase()
